"""From a file or a data frame to a Table. No row is dropped without a word."""

import csv
import re
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from segmentanomaly import limits
from segmentanomaly.errors import InputError
from segmentanomaly.readers.decoding import decode
from segmentanomaly.readers.json_lines import parse_json, unzipped
from segmentanomaly.readers.table.delimited import as_csv, malformed_note, read_delimited
from segmentanomaly.readers.table.dialect import Dialect, dialect_of
from segmentanomaly.readers.table.parquet import read_parquet
from segmentanomaly.readers.table.table import Table

# JSON below a comment or a code fence is still JSON, and gets JSON's error.
_JSON = re.compile(r'\s*+((#|//|```).*\n\s*+)*(\[\s*)?\{\s*"')
_PARQUET = re.compile(rb"PAR1[^ -~\t\r\n]")  # and not a header that begins so


def table_bytes(path: Path) -> bytes:
    if str(path) != "-":
        return unzipped(path, limits.TABLE_BYTES)
    content = sys.stdin.buffer.read(limits.TABLE_BYTES + 1)
    limits.check(len(content), limits.TABLE_BYTES, "bytes on standard input")
    return content


def read_table(source: Any, *, lenient: bool = False, content: bytes | None = None) -> Table:
    """`source` is a path, a DataFrame or a list of dicts.

    With `lenient`, a malformed line is noted and passed.
    """
    if isinstance(source, Table):
        return source
    if hasattr(source, "columns") and hasattr(source, "to_csv"):
        return _from_frame(source, "the table")
    if isinstance(source, Sequence) and not isinstance(source, str | bytes):
        return from_records(source, "the table")
    if not isinstance(source, str) and not hasattr(source, "__fspath__"):
        raise InputError(
            f"Give a table as a path, a DataFrame or a list of dicts, not as {type(source).__name__}."
        )
    name = str(source)
    content = table_bytes(Path(source)) if content is None else content
    if _PARQUET.match(content):
        return read_parquet(content, name)
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from segmentanomaly.readers.table.workbooks import read_workbook

        return read_workbook(content, name)
    text = decode(content, name)
    del content  # it may be gigabytes
    text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    if not _JSON.match(text):
        return read_delimited(text, name, dialect_of(text, name), lenient)
    if re.match(r"\s*\[", text):
        return from_records(parse_json(text, name), name)
    return _from_json_lines(text, name, lenient)


def _from_frame(frame: Any, name: str) -> Table:
    written = partial(frame.to_csv, index=False, header=False, lineterminator="\n")
    text = written()
    if "\r" in text:  # pandas leaves it unquoted, and DuckDB takes it for the end of a line
        text = written(quoting=csv.QUOTE_ALL)
    return read_delimited(text, name, Dialect(",", list(map(str, frame.columns))))


def check_records(records: Sequence[Any], name: str) -> None:
    if not records or not all(isinstance(record, Mapping) for record in records):
        raise InputError(f"{name} must hold one object for each row, and at least one.")


def from_records(records: Sequence[Any], name: str) -> Table:
    limits.check(len(records), limits.TABLE_ROWS, f"rows in {name}")
    check_records(records, name)
    names = list(dict.fromkeys(key for record in records for key in record))
    limits.check(len(names), limits.TABLE_COLUMNS, f"columns in {name}")
    text = as_csv(map(record.get, names) for record in records)
    return read_delimited(text, name, Dialect(",", list(map(str, names))))


def _from_json_lines(text: str, name: str, lenient: bool) -> Table:
    limits.check(text.startswith("{") + text.count("\n{"), limits.TABLE_ROWS, f"rows in {name}")
    records: list[Any] = []
    faults: list[int] = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            records += [parse_json(line, f"Line {number} of {name}")] if line.strip() else []
        except InputError:
            if (
                not lenient
                or line.strip() == "{"
                or len(faults) > 100 + len(records)
                or "\n" not in text.strip()
            ):
                raise
            faults.append(number)
    table = from_records(records, name)
    if faults:
        table.notes.append(malformed_note(len(faults), faults[0]))
    return table
