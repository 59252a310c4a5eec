"""From a file or a data frame to a Table. No row is dropped without a word."""

import csv
import io
import json
import re
import sys
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import duckdb

from segmentanomaly import limits
from segmentanomaly.errors import InputError
from segmentanomaly.readers.archives import Archive
from segmentanomaly.readers.decoding import decode
from segmentanomaly.readers.json_lines import parse_json, unzipped
from segmentanomaly.readers.table.dialect import Dialect, dialect_of
from segmentanomaly.readers.table.table import Table, connect

_LONGEST_ROW = 16 * limits.MB


def table_bytes(path: Path) -> bytes:
    return (
        sys.stdin.buffer.read(limits.TABLE_BYTES) if str(path) == "-" else unzipped(path, limits.TABLE_BYTES)
    )


def read_table(source: Any, *, lenient: bool = False, content: bytes | None = None) -> Table:
    """`source` is a path, a DataFrame or a list of dicts.

    With `lenient`, a malformed line is noted and passed.
    """
    if isinstance(source, Table):
        return source
    if hasattr(source, "columns") and hasattr(source, "to_csv"):
        names = list(map(str, source.columns))
        return _delimited(
            source.to_csv(index=False, header=False, lineterminator="\n"),
            "the table",
            Dialect(",", names, 0, 0, ""),
        )
    if isinstance(source, Sequence) and not isinstance(source, str | bytes):
        return from_records(source, "the table")
    if not isinstance(source, str) and not hasattr(source, "__fspath__"):
        raise InputError(
            f"Give a table as a path, a DataFrame or a list of dicts, not as {type(source).__name__}."
        )
    name, content = str(source), table_bytes(Path(source)) if content is None else content
    if content.startswith(b"PAR1"):
        return _parquet(content, name)
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _workbook(content, name)
    text = decode(content, name)
    text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    if re.match(r'\s*(\[\s*)?\{\s*"', text):
        return _json(text, name, lenient)
    return _delimited(text, name, dialect_of(text, name), lenient)


def _spelled(value: Any) -> Any:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return int(value)
    return str(value).lower() if isinstance(value, bool) else value


def _as_csv(rows: Iterable[Iterable[Any]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_ALL).writerows(map(_spelled, row) for row in rows)
    return out.getvalue()


def check_records(records: Sequence[Any], name: str) -> None:
    if not records or not all(isinstance(record, Mapping) for record in records):
        raise InputError(f"{name} must hold one object for each row, and at least one.")


def from_records(records: Sequence[Any], name: str) -> Table:
    check_records(records, name)
    names = list(dict.fromkeys(key for record in records for key in record))
    limits.check(len(names), limits.TABLE_COLUMNS, f"columns in {name}")
    return _delimited(
        _as_csv(map(record.get, names) for record in records),
        name,
        Dialect(",", list(map(str, names)), 0, 0, ""),
    )


def _json(text: str, name: str, lenient: bool) -> Table:
    if text.lstrip().startswith("["):
        return from_records(parse_json(text, name), name)
    records, faults = list[Any](), list[int]()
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
    return _with_faults(from_records(records, name), faults)


def _with_faults(table: Table, lines: list[int]) -> Table:
    if lines:
        table.notes.append(
            f"Malformed lines were passed over: {len(lines):,}, the first being line {lines[0]:,}."
        )
    return table


def _workbook(content: bytes, name: str) -> Table:
    from python_calamine import CalamineError, CalamineWorkbook

    if content.startswith(b"PK"):
        Archive(content, name)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [
            sheet
            for sheet in (
                book.get_sheet_by_name(title, load_merged_cells=False) for title in book.sheet_names
            )
            if sheet.height
        ]
    except CalamineError as error:
        raise InputError(f"{name} is not a spreadsheet that can be read: {error}.") from error
    if not sheets:
        raise InputError(f"{name} is empty.")
    sheet = max(sheets, key=lambda sheet: sheet.height * sheet.width)
    text = _as_csv(sheet.to_python())
    table = _delimited(text, name, dialect_of(text, name, ","))
    if len(sheets) > 1:
        table.notes.append(f"Of the {len(sheets)} sheets, only the largest was read: {sheet.name}.")
    return table


def _parquet(content: bytes, name: str) -> Table:
    database = connect()
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "table")).write_bytes(content)
        try:
            found = database.read_parquet(str(path))
            limits.check(found.shape[0], limits.TABLE_ROWS, f"rows in {name}")
            limits.check(found.shape[1], limits.TABLE_COLUMNS, f"columns in {name}")
            found.project(", ".join(f"#{i + 1}::VARCHAR AS c{i}" for i in range(len(found.columns)))).create(
                "cells"
            )
        except duckdb.Error as error:
            raise InputError(f"{name} is a damaged or truncated Parquet file.") from error
        return Table(name, found.columns, database)


def _delimited(text: str, name: str, dialect: Dialect, lenient: bool = False) -> Table:
    database, columns = connect(), {f"c{i}": "VARCHAR" for i in range(len(dialect.names))}
    if not columns:
        raise InputError(f"{name} has no columns.")
    filled = " OR ".join(f"trim({column}) <> ''" for column in columns)
    quote = (
        '"'
        if dialect.separator != "\t" or not re.search(r'(?m)(?:^|\t)"[^"\t\n]*+"[^"\t\n]', text[:2_000_000])
        else ""
    )
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "table")).write_bytes(text[dialect.start :].encode(errors="replace"))
        try:
            database.execute(
                f"""CREATE TABLE cells AS FROM read_csv(?, auto_detect = false, header = false, delim = ?,
                quote = ?, escape = ?,
                new_line = '\\n', columns = {columns}, store_rejects = true, max_line_size = {_LONGEST_ROW})
                WHERE {filled}""",
                [str(path), dialect.separator, quote, quote],
            )
        except duckdb.Error as error:
            raise InputError(f"{name} cannot be read as a table: {str(error).splitlines()[0]}") from error
    rejects = database.execute(
        "SELECT line, min(error_type::VARCHAR), any_value(csv_line) FROM reject_errors GROUP BY line "
        "ORDER BY line"
    ).fetchall()
    faults = [
        (line + dialect.lines, kind, row)
        for line, kind, row in rejects
        if row.strip(dialect.separator + ' \n\t"')
    ]
    if faults and (not lenient or len(faults) > database.table("cells").shape[0]):
        line, kind, row = faults[0]
        fault = (
            f"does not have the header's {len(columns)} cells"
            if "COLUMNS" in kind
            else "has a quotation mark that is stray or never closed"
        )
        raise InputError(f"Line {line:,} of {name} is ragged: it {fault}. It begins: {row.strip()[:60]}")
    table = Table(name, dialect.names, database, decimal_comma=dialect.separator == ";")
    if dialect.above:
        table.notes.append(f"A title or a row of units was passed over: {dialect.above[:80]}")
    return _with_faults(table, [line for line, _, _ in faults])
