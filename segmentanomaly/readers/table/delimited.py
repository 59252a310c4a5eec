"""Delimited text to a Table. Every format but Parquet passes through here."""

import csv
import io
import json
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from segmentanomaly import limits
from segmentanomaly.errors import InputError
from segmentanomaly.readers.table.database import connect, explained
from segmentanomaly.readers.table.dialect import Dialect
from segmentanomaly.readers.table.table import Table

_LONGEST_ROW = 16 * limits.MB
_WRITTEN_AT_ONCE = 2**22  # characters
_EXACT_INTEGERS = 2**53
_QUOTE_WITHIN_A_CELL = re.compile(r'(?m)(?:^|\t)"[^"\t\n]*+"[^"\t\n]')


def _spelled(value: Any) -> Any:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, float) and value.is_integer() and abs(value) <= _EXACT_INTEGERS:
        return int(value)
    return str(value).lower() if isinstance(value, bool) else value


def as_csv(rows: Iterable[Iterable[Any]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_ALL).writerows(map(_spelled, row) for row in rows)
    return out.getvalue()


def malformed_note(count: int, first_line: int) -> str:
    return f"Malformed lines were passed over: {count:,}, the first being line {first_line:,}."


def _load(database: Any, path: Path, text: str, name: str, dialect: Dialect) -> None:
    """Write the rows to `path`, and make the tables `cells` and `reject_errors` of them."""
    with path.open("wb") as file:
        for start in range(dialect.start, len(text), _WRITTEN_AT_ONCE):
            file.write(text[start : start + _WRITTEN_AT_ONCE].encode(errors="replace"))
    columns = {f"c{place}": "VARCHAR" for place in range(len(dialect.names))}
    filled = " OR ".join(f"trim({column}) <> ''" for column in columns)
    quote = "" if dialect.separator == "\t" and _QUOTE_WITHIN_A_CELL.search(text, 0, 2_000_000) else '"'
    # DuckDB would take a folder named like key=value in the path for a column.
    rows = f"""
        read_csv(
            ?, delim = ?, quote = ?, escape = ?, new_line = {dialect.newline!r}, columns = {columns},
            auto_detect = false, header = false, hive_partitioning = false, store_rejects = true,
            max_line_size = {_LONGEST_ROW}
        ) WHERE {filled}"""
    values = [str(path), dialect.separator, quote, quote]
    with explained(f"{name} cannot be read as a table"):
        if text.count("\n", dialect.start) > limits.TABLE_ROWS:  # counting takes no memory
            (count,) = database.execute(f"SELECT count(*) FROM {rows}", values).fetchone()
            limits.check(count, limits.TABLE_ROWS, f"rows in {name}")
        database.execute(f"CREATE TABLE cells AS FROM {rows}", values)


def _line_at(path: Path, position: int) -> int:
    """DuckDB's own line numbers leave out the line breaks within quotes."""
    with path.open("rb") as file:
        line = 1 + file.read(max(position - 1, 0)).count(b"\n")
        while file.read(1) == b"\n":  # its position is that of any empty lines before
            line += 1
    return line


def _fault(kind: str, width: int) -> str:
    if "COLUMNS" in kind:
        return f"is ragged: it does not have the header's {width} cells"
    if "SIZE" in kind:
        return f"is longer than {_LONGEST_ROW // limits.MB} MB, or has a quotation mark that is never closed"
    return "is ragged: it has a quotation mark that is stray or never closed"


def read_delimited(text: str, name: str, dialect: Dialect, lenient: bool = False) -> Table:
    if not dialect.names:
        raise InputError(f"{name} has no columns.")
    limits.check(len(dialect.names), limits.TABLE_COLUMNS, f"columns in {name}")
    database = connect()
    notes = [f"A title or a row of units was passed over: {dialect.above[:80]}"] if dialect.above else []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table")
        _load(database, path, text, name, dialect)
        first_reject = database.execute(
            """
            SELECT count(*) OVER (), min(line_byte_position), min(error_type::VARCHAR), any_value(csv_line)
            FROM reject_errors WHERE trim(csv_line, ?) <> '' GROUP BY line ORDER BY line LIMIT 1
            """,
            [dialect.separator + ' \r\n\t"'],
        ).fetchone()
        if first_reject:
            count, position, kind, row = first_reject
            line = dialect.lines + _line_at(path, position)
            if not lenient or count > database.table("cells").shape[0]:
                opening = row.strip().partition("\n")[0][:60]
                raise InputError(
                    f"Line {line:,} of {name} {_fault(kind, len(dialect.names))}. It begins: {opening}"
                )
            notes.append(malformed_note(count, line))
    return Table(name, dialect.names, database, decimal_comma=dialect.separator == ";", notes=notes)
