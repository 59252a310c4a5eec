"""Delimited text to a Table. Every format but Parquet passes through here."""

import csv
import io
import json
import re
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb

from segmentanomaly import limits
from segmentanomaly.errors import InputError
from segmentanomaly.readers.table.database import connect, explained, row_count
from segmentanomaly.readers.table.dialect import Dialect
from segmentanomaly.readers.table.table import Table

_WRITTEN_AT_ONCE = 2**22  # characters
_MOST_REJECTED_CELLS = 100_000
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


def _fault(kind: str, width: int) -> str:
    if "COLUMNS" in kind:
        return f"is ragged: it does not have the header's {width} cells"
    if "SIZE" in kind:
        return (
            f"is longer than {limits.ROW_BYTES // limits.MB} MB, or has a quotation mark that is never closed"
        )
    return "is ragged: it has a quotation mark that is stray or never closed"


@dataclass(frozen=True)
class _Reader:
    """Makes the table `cells` from the rows in `path`, which has no header."""

    database: Any
    path: Path
    name: str
    dialect: Dialect
    quote: str
    lenient: bool

    def _query(self, opening: str, options: str, spare_columns: int = 0) -> Any:
        """Finish the statement `opening` with the rows that hold something."""
        dialect = self.dialect
        columns = {f"c{place}": "VARCHAR" for place in range(len(dialect.names) + spare_columns)}
        filled = " OR ".join(f"trim({column}) <> ''" for column in columns)
        # DuckDB would take a folder named like key=value in the path for a column.
        return self.database.execute(
            f"""{opening} FROM read_csv(
                ?, delim = ?, quote = ?, escape = ?, new_line = '\\n', columns = {columns},
                auto_detect = false, header = false, hive_partitioning = false,
                max_line_size = {limits.ROW_BYTES}, {options}
            ) WHERE {filled}""",
            [str(self.path), dialect.separator, self.quote, self.quote],
        )

    def count(self) -> int:
        return self._query("SELECT count(*)", "ignore_errors = true").fetchone()[0]

    def load(self) -> list[str]:
        """The notes on what was passed over."""
        try:
            self._query("CREATE TABLE cells AS", "strict_mode = true")
        except duckdb.InvalidInputException:
            self._refuse_many_ragged_rows()
            self._query("CREATE TABLE cells AS", "store_rejects = true")
            return self._notes_on_rejects()
        return []

    def _refuse_many_ragged_rows(self) -> None:
        """DuckDB would keep a kilobyte for each cell that it rejects, whatever `rejects_limit` says."""
        width = len(self.dialect.names)
        # With a null string that never occurs, only the padding is null.
        ragged = self._query(
            f"SELECT c{width - 1} ISNULL OR coalesce(c{width} <> '', false) AS ragged",
            "null_padding = true, nullstr = chr(1), strict_mode = false, ignore_errors = true, "
            "parallel = false",
            spare_columns=1,
        ).fetchnumpy()["ragged"]
        count = int(ragged.sum())
        if count * width > _MOST_REJECTED_CELLS and self._are_too_many(count, len(ragged) - count):
            raise InputError(
                f"Row {ragged.argmax() + 1:,} of {self.name} {_fault('COLUMNS', width)}. "
                f"In all, {count:,} rows do not."
            )

    def _are_too_many(self, faulty_rows: int, sound_rows: int) -> bool:
        return not self.lenient or faulty_rows > sound_rows

    def _notes_on_rejects(self) -> list[str]:
        first_reject = self.database.execute(
            """
            SELECT count(*) OVER (), min(line_byte_position), min(error_type::VARCHAR), any_value(csv_line)
            FROM reject_errors WHERE trim(csv_line, ?) <> '' GROUP BY line ORDER BY line LIMIT 1
            """,
            [self.dialect.separator + ' \r\n\t"'],
        ).fetchone()
        if not first_reject:
            return []
        count, position, kind, row = first_reject
        line = self._line_at(position)
        if self._are_too_many(count, row_count(self.database, "cells")):
            fault = _fault(kind, len(self.dialect.names))
            opening = row.strip().partition("\n")[0][:60]
            raise InputError(f"Line {line:,} of {self.name} {fault}. It begins: {opening}")
        return [malformed_note(count, line)]

    def _line_at(self, position: int) -> int:
        """DuckDB's own line numbers leave out the line breaks within quotes."""
        with self.path.open("rb") as file:
            line = self.dialect.lines + 1 + file.read(max(position - 1, 0)).count(b"\n")
            while file.read(1) == b"\n":  # its position is that of any empty lines before
                line += 1
        return line


def read_delimited(text: str, name: str, dialect: Dialect, lenient: bool = False) -> Table:
    if not dialect.names:
        raise InputError(f"{name} has no columns.")
    limits.check(len(dialect.names), limits.TABLE_COLUMNS, f"columns in {name}")
    quote = "" if dialect.separator == "\t" and _QUOTE_WITHIN_A_CELL.search(text, 0, 2_000_000) else '"'
    notes = [f"A title or a row of units was passed over: {dialect.above[:80]}"] if dialect.above else []
    with tempfile.TemporaryDirectory() as folder, explained(f"{name} cannot be read as a table"):
        reader = _Reader(connect(), Path(folder, "table"), name, dialect, quote, lenient)
        with reader.path.open("wb") as file:
            for start in range(dialect.start, len(text), _WRITTEN_AT_ONCE):
                file.write(text[start : start + _WRITTEN_AT_ONCE].encode(errors="replace"))
        if text.count("\n", dialect.start) > limits.TABLE_ROWS:  # counting takes no memory
            limits.check(reader.count(), limits.TABLE_ROWS, f"rows in {name}")
        notes += reader.load()
    return Table(name, dialect.names, reader.database, decimal_comma=dialect.separator == ";", notes=notes)
