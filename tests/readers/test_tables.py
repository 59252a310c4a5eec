import gzip
import json

import duckdb
import numpy as np
import openpyxl
import pandas as pd
import pytest

from segmentanomaly import InputError
from segmentanomaly.readers.table import read_table

CLEAN = 'name,price,day\n"Lee, Jo",1234.5,2024-03-25\nZoë,2,2024-04-01\n'
SAVED = {
    "semicolons": "name;price;day\r\nLee, Jo;1.234,5;25.03.2024\r\nZoë;2;01.04.2024\r\n".encode("cp1252"),
    "tabs": "name\tprice\tday\rLee, Jo\t$1,234.50\t3/25/2024\rZoë\t2\t4/1/2024".encode("utf-16"),
    "title": ("\ufeffPrices\n\n,,\n" + CLEAN.replace("\nZ", "\n,,\n\nZ") + "\n\n").encode(),
    "total": (CLEAN + "Total,1236.5,\n").encode(),
    "units": CLEAN.replace("day\n", "day\n,(EUR),-\n").encode(),
    "stated": ("sep=,\n" + CLEAN).encode(),
    "gzip": gzip.compress(CLEAN.encode()),
    "json lines": "\n".join(
        json.dumps({"name": n, "price": p, "day": d})
        for n, p, d in (("Lee, Jo", 1234.5, 1711324800), ("Zoë", 2, 1711929600))
    ).encode(),
}


def cells(source):
    table = read_table(source)
    days = table.one(f"list(({table.time(2)})::DATE::VARCHAR)")[0]
    return table.names, table.texts(0), table.values(table.number(1)).tolist(), days


EXPECTED = ["name", "price", "day"], ["Lee, Jo", "Zoë"], [1234.5, 2], ["2024-03-25", "2024-04-01"]


@pytest.mark.parametrize("form", SAVED)
def test_a_table_as_people_save_it(form, tmp_path):
    (path := tmp_path / "t[1].csv").write_bytes(SAVED[form])

    assert cells(path) == EXPECTED


def test_excel_parquet_and_frames(tmp_path):
    frame = pd.DataFrame({"name": EXPECTED[1], "price": EXPECTED[2], "day": pd.to_datetime(EXPECTED[3])})
    duckdb.from_df(frame).write_parquet(str(tmp_path / "t.parquet"))
    book = openpyxl.Workbook()
    for row in (["Prices"], [], list(frame), *frame.values.tolist()):
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")

    assert cells(frame) == cells(tmp_path / "t.parquet") == cells(tmp_path / "t.xlsx") == EXPECTED


def test_a_table_without_a_header_loses_no_row(tmp_path):
    (path := tmp_path / "t.csv").write_text("1.5,2\n3,4\n")

    assert np.array_equal(read_table(path).values("c0"), [1.5, 3])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "Al,3\n", "Line 4 .* ragged"),
        (CLEAN + "Al,3,2024-01-01,9\n", "Line 4 .* ragged"),
        (CLEAN + '"Al,3,2024-01-01\nBo,3,2024-01-01\n', "Line 4 "),
        ("name,price,day\nAl,1,03/04/2024\n", "ambiguous"),
        ("name,price,day\n", "no rows"),
        ("", "empty"),
    ],
)
def test_a_fault_is_named(content, message, tmp_path):
    (path := tmp_path / "t.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        cells(path)
