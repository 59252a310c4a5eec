import gzip
import io
import json
import tempfile

import duckdb
import numpy as np
import openpyxl
import pandas as pd
import pytest

from segmentanomaly import InputError, limits
from segmentanomaly.readers.table import read_table
from segmentanomaly.readers.table.database import connect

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


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('a,b\n1,"x\ny\nz"\n2,y\n\n3\n4,5\n', "Line 7 .* ragged"),
        ("a,b\n" + "1,x\n" * 300 + "1," + "x" * 17_000_000 + "\n", "Line 302 .* longer than 16 MB"),
    ],
    ids=["after a cell of several lines", "too long"],
)
def test_a_faulty_line_has_its_number_in_the_file(content, message, tmp_path):
    (path := tmp_path / "t.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        read_table(path)


def test_the_name_of_the_temporary_folder_adds_no_column(tmp_path, monkeypatch):
    (folder := tmp_path / "job=7").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))

    assert read_table([{"a": 1, "b": 2}]).records() == [("1", "2")]


def test_the_database_neither_downloads_nor_spills():
    names = ("autoinstall_known_extensions", "autoload_known_extensions", "temp_directory")
    settings = ", ".join(f"current_setting('{name}')" for name in names)

    assert connect().execute(f"SELECT {settings}").fetchone() == (False, False, "")


def test_a_frame_keeps_its_line_breaks():
    texts = ["x\ry", "x\r\ny", "x\ny"]

    assert read_table(pd.DataFrame({"text": texts, "n": 1})).texts(0) == texts


def test_a_header_that_begins_like_parquet(tmp_path):
    (path := tmp_path / "t.csv").write_text("PAR1,PAR2\n1,2\n")

    assert read_table(path).names == ["PAR1", "PAR2"]


def test_parquet_keeps_its_names_and_its_text_stored_as_bytes(tmp_path):
    path = tmp_path / "t.parquet"
    duckdb.sql(r"SELECT encode('Zoë') AS name, '\xFF'::BLOB AS nome").write_parquet(str(path))
    table = read_table(path, content=path.read_bytes().replace(b"nome", b"NAME"))

    assert table.names == ["name", "NAME"]
    assert table.records() == [("Zoë", r"\xFF")]


def test_a_lack_of_memory_is_not_called_damage(tmp_path, monkeypatch):
    path = tmp_path / "t.parquet"
    duckdb.sql("FROM range(1000000)").write_parquet(str(path))
    small = duckdb.connect(config={"memory_limit": "2MB", "temp_directory": ""})
    monkeypatch.setattr("segmentanomaly.readers.table.parquet.connect", lambda: small)

    with pytest.raises(duckdb.OutOfMemoryException):
        read_table(path)


def test_a_code_with_an_underscore_is_no_number():
    table = read_table([{"batch": "2024_01"}, {"batch": "7"}])

    np.testing.assert_equal(table.values(table.number(0)), [np.nan, 7])


@pytest.mark.parametrize(
    ("written", "day"),
    [
        ("25 Mar 24", "2024-03-25"),
        ("25-03-24", "2024-03-25"),
        ("25.03.24", "2024-03-25"),
        ("20240325", "2024-03-25"),
        ("2024-03-25T23:30:00-05:00", "2024-03-25"),
        ("infinity", None),
        ("epoch", None),
    ],
)
def test_the_day_of_a_date(written, day):
    table = read_table([{"day": written}])

    assert table.one(f"({table.time(0)})::DATE::VARCHAR") == (day,)


def test_a_workbook_notes_its_errors_and_keeps_long_integers(tmp_path):
    book = openpyxl.Workbook()
    for row in (["card", "share"], [1234567890123456, "#DIV/0!"], [2, 0.5]):
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    table = read_table(tmp_path / "t.xlsx")

    assert table.records() == [("1234567890123456", None), ("2", "0.5")]
    assert table.notes == ["Cells with an error such as #DIV/0! count as empty: 1."]


def test_a_workbook_with_an_impossible_duration_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = 1e30
    book.active["A1"].number_format = "[h]:mm"
    book.save(tmp_path / "t.xlsx")

    with pytest.raises(InputError, match="not a spreadsheet that can be read"):
        read_table(tmp_path / "t.xlsx")


def test_standard_input_past_the_limit_is_not_cut_short(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_BYTES", 8)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"a,b\n1,2\n3,4\n")))

    with pytest.raises(InputError, match="Too many bytes on standard input"):
        read_table("-")


def test_json_lines_are_counted_before_they_are_parsed(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_ROWS", 2)

    with pytest.raises(InputError, match=r"Too many rows in t\.jsonl: 3,"):
        read_table("t.jsonl", content=b'{"a": 1}\n{"a": 2}\n{"a": \n')


def test_the_limit_counts_rows_and_not_lines(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_ROWS", 2)
    content = b'a,b\n1,"x\ny"\n\n2,z\n'

    assert len(read_table("t.csv", content=content)) == 2
    with pytest.raises(InputError, match=r"Too many rows in t\.csv: 3,"):
        read_table("t.csv", content=content + b"3,w\n")


def test_a_frame_has_the_limit_on_columns(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_COLUMNS", 2)

    with pytest.raises(InputError, match="Too many columns in the table: 3,"):
        read_table(pd.DataFrame(np.ones((2, 3))))


@pytest.mark.parametrize("ragged", [b"1\n", b"1,2,3,4,5\n"])
@pytest.mark.parametrize("lenient", [False, True])
def test_a_great_many_ragged_rows_are_counted_and_not_kept(ragged, lenient):
    content = b"a,b,c\n" + b'1,"x\ny",\n' * 300 + ragged * 40_000

    with pytest.raises(InputError, match=r"Row 301 .* ragged.* 40,000 rows"):
        read_table("t.csv", content=content, lenient=lenient)


def test_a_lenient_reader_notes_what_it_passes_over():
    table = read_table("t.csv", content=b'a,b\n1,"x\ny"\n3\n4,5\n', lenient=True)

    assert table.texts(0) == ["1", "4"]
    assert table.notes == ["Malformed lines were passed over: 1, the first being line 4."]


def test_json_lines_below_a_comment_get_the_error_of_json():
    with pytest.raises(InputError, match=r"Line 1 of t\.jsonl is not valid JSON"):
        read_table("t.jsonl", content=b'# exported\n{"a": 1, "b": 2}\n{"a": 3, "b": 4}\n')


def test_white_space_around_a_label_makes_no_new_class():
    rows = [{"label": label} for label in ("good", "good\t", "\u00a0good\r\n", "bad ")]

    assert read_table(rows).labels(0) == ["good", "good", "good", "bad"]
