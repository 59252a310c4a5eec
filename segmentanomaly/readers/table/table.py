"""A table held in DuckDB as text, with its columns found by name and read as numbers or times."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from segmentanomaly import limits
from segmentanomaly.errors import InputError
from segmentanomaly.readers.table.database import row_count

_SPACES = " \t\r\n\u00a0\u2009\u202f\u3000"
_MISSING = "('', 'na', 'n/a', '#n/a', 'nan', 'null', 'none', '-', '–', '?')"
_POINT = r"[-+]?(\d{1,3}(,\d{3})+|\d*)(\.\d*)?([eE][-+]?\d+)?"
_COMMA = r"[-+]?(\d{1,3}(\.\d{3})+|\d*)(,\d+)?([eE][-+]?\d+)?"
_TOTAL = re.compile(r"(?i)(grand )?totals?:?|(sum|summe|gesamt|average|mean):?")
_CLOCKS = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p", ", %H:%M", ", %I:%M %p")
_YEAR_FIRST = ("%Y%m%d", "%Y.%m.%d", "%Y-%m")
_YEAR_LAST = ("%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%d-%b-%Y", "%A, %d %B %Y", "%d.%m.%Y")
_DAY_FIRST = ("%d/%m/%Y", "%d-%m-%Y")
_MONTH_FIRST = ("%m/%d/%Y", "%m-%d-%Y", "%m %d, %Y")
_NARROW = 200  # columns


def _parsed_date(cell: str, order: Sequence[str]) -> str:
    """DuckDB's %Y would take 24 for the year 24, and any format takes "infinity" and "epoch"."""
    long_years = [day + clock for day in (*order, *_YEAR_LAST, *_YEAR_FIRST) for clock in _CLOCKS]
    short_years = [day.replace("%Y", "%y") + clock for day in (*order, *_YEAR_LAST) for clock in _CLOCKS]
    return rf"""CASE
        WHEN regexp_matches({cell}, '\b(\d{{4}}|\d{{8}})\b') THEN try_strptime({cell}, {long_years})
        WHEN regexp_matches({cell}, '\d') THEN try_strptime({cell}, {short_years}) END"""


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.lower())


@dataclass
class Table:
    """The cells are in `database` as the table `cells`, in the columns `c0`, `c1` and so on.

    Rows count from 1.
    """

    name: str
    names: list[str]
    database: Any
    decimal_comma: bool = False
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.rows: int = row_count(self.database, "cells")
        self.names = [name or f"column {place}" for place, name in enumerate(self.names, 1)]
        limits.check(self.rows, limits.TABLE_ROWS, f"rows in {self.name}")
        if not self.rows:
            raise InputError(f"{self.name} has no rows.")
        last = [cell.strip() for cell in self.records([self.rows - 1])[0] if cell and cell.strip()]
        if (
            self.rows > 2
            and last
            and _TOTAL.fullmatch(last[0])
            and not any(letter.isalpha() for letter in "".join(last[1:]))
        ):
            self.rows -= 1
            self.database.execute("DELETE FROM cells WHERE rowid = ?", [self.rows])
            self.notes.append(f"The last row, {last[0]!r}, sums up the others, and was passed over.")

    def __len__(self) -> int:
        return self.rows

    def one(self, expression: str) -> Any:
        return self.database.execute(f"SELECT {expression} FROM cells").fetchone()

    def visiting(self, columns: Sequence[int]) -> Iterator[int]:
        """These columns in turn. Until the last has passed, only the current one may be queried.

        DuckDB plans a query in a time that grows with the table's width, so narrow copies hide a wide table.
        """
        if len(self.names) <= 2 * _NARROW:
            yield from columns
            return
        for start in range(0, len(columns), _NARROW):
            batch = columns[start : start + _NARROW]
            listed = ", ".join(f"c{column}" for column in set(batch))
            self.database.execute(f"CREATE OR REPLACE TEMP TABLE cells AS SELECT {listed} FROM memory.cells")
            yield from batch
        self.database.execute("DROP TABLE IF EXISTS temp.main.cells")

    def named(self, name: str) -> int:
        """Letter case and punctuation matter only if they must."""
        exact = [place for place, own in enumerate(self.names) if own == name]
        found = exact or [place for place, own in enumerate(self.names) if _key(own) == _key(name)]
        if len(found) > 1:
            raise InputError(
                f"The column {name!r} is ambiguous: {self.name} has {len(found)} of that name. Rename one."
            )
        if not found:
            raise InputError(f"{self.name} has no column {name!r}. It has: {', '.join(self.names[:30])}.")
        return found[0]

    def find(self, role: str, given: str | None, usual: Sequence[str]) -> int | None:
        """The column that the user named, or the first with a usual name.

        Names joined by a space rank equally.
        """
        if given is not None:
            return self.named(given)
        for names in usual:
            found = [place for place, own in enumerate(self.names) if _key(own) in names.split()]
            if len(found) > 1:
                listed = " or ".join(repr(self.names[place]) for place in found)
                raise InputError(
                    f"The {role} column of {self.name} is ambiguous: {listed}. Name it with --{role}."
                )
            if found:
                return found[0]
        return None

    def need(self, role: str, given: str | None, usual: Sequence[str]) -> int:
        if (found := self.find(role, given, usual)) is None:
            raise InputError(
                f"{self.name} has no {role} column. Name it with --{role}. It has: "
                f"{', '.join(self.names[:30])}."
            )
        return found

    def texts(self, column: int) -> list[str]:
        return (
            self.database.execute(f"SELECT coalesce(c{column}, '') AS t FROM cells")
            .fetchnumpy()["t"]
            .tolist()
        )

    def labels(self, column: int) -> list[str]:
        """Trimmed, with spellings that differ only in letter case given the commonest one."""
        return (
            self.database.execute(
                "SELECT mode(t) OVER (PARTITION BY lower(t)) AS t FROM (SELECT rowid AS r, "
                f"trim(coalesce(c{column}, ''), ?) AS t FROM cells) ORDER BY r",
                [_SPACES],
            )
            .fetchnumpy()["t"]
            .tolist()
        )

    def values(self, expression: str) -> NDArray[np.float64]:
        return np.ma.filled(
            self.database.execute(f"SELECT ({expression})::DOUBLE AS v FROM cells").fetchnumpy()["v"], np.nan
        )

    def present(self, column: int) -> str:
        return f"coalesce(lower(trim(c{column})) NOT IN {_MISSING}, false)"

    def number(self, column: int) -> str:
        """An expression for the column as finite numbers, in whichever spelling fits more of its cells."""
        plain = f"TRY_CAST(c{column} AS DOUBLE)"
        # A cast would read the code 2024_01 as 202401.
        misfits = f"count(c{column}) - count({plain}) FILTER (NOT contains(c{column}, '_'))"
        if not self.decimal_comma and not self.one(misfits)[0]:
            return f"CASE WHEN isfinite({plain}) THEN {plain} END"
        bare = (
            f"replace(regexp_replace(regexp_replace(c{column}, '[\\s\u00a0\u202f''$€£%]', '', 'g'), "
            "'^\\((.*)\\)$', '-\\1'), '−', '-')"
        )
        point = (
            f"CASE WHEN regexp_full_match({bare}, '{_POINT}') THEN TRY_CAST(replace({bare}, ',', '') AS "
            "DOUBLE) END"
        )
        comma = (
            f"CASE WHEN regexp_full_match({bare}, '{_COMMA}') THEN TRY_CAST(replace(replace({bare}, '.', "
            "''), ',', '.') AS DOUBLE) END"
        )
        points, commas, with_comma = self.database.execute(
            f"SELECT count({point}), count({comma}), count_if(contains(c{column}, ',')) FROM (SELECT "
            f"DISTINCT c{column} FROM cells LIMIT 20000)"
        ).fetchone()
        chosen = (
            comma if commas > points or (commas == points and self.decimal_comma and with_comma) else point
        )
        return f"CASE WHEN isfinite({chosen}) THEN {chosen} END"

    def time(self, column: int) -> str:
        """An expression for the column as timestamps, each in the time zone in which it is written."""
        cell = f"trim(c{column})"
        known = f"""CASE WHEN regexp_matches({cell}, '^\\d{{4}}[-/]\\d+[-/]') THEN TRY_CAST({cell} AS
        TIMESTAMP)
            WHEN regexp_full_match({cell}, '\\d{{9,10}}(\\.\\d*)?') THEN epoch_ms(({cell}::DOUBLE *
            1000)::BIGINT)
            WHEN regexp_full_match({cell}, '\\d{{12,13}}') THEN epoch_ms({cell}::BIGINT)
            WHEN regexp_full_match({cell}, '\\d{{5}}(\\.\\d*)?') THEN epoch_ms((({cell}::DOUBLE - 25569) *
            86400000)::BIGINT) END"""
        if not self.one(f"count_if({self.present(column)} AND {known} IS NULL)")[0]:
            return known
        day_first, month_first = (
            f"coalesce({known}, {_parsed_date(cell, order)})" for order in (_DAY_FIRST, _MONTH_FIRST)
        )
        days, months, example = self.database.execute(
            f"SELECT count(d), count(m), min(c) FILTER (d <> m) FROM (SELECT {day_first} AS d, "
            f"{month_first} AS m, c{column} AS c FROM (SELECT DISTINCT c{column} FROM cells))"
        ).fetchone()
        if days == months and example:
            raise InputError(
                f"The dates in {self.names[column]!r} are ambiguous: {example} may have the day or the "
                "month first. Write them as 2024-12-31."
            )
        return day_first if days >= months else month_first

    def check(self, column: int, expression: str, what: str) -> None:
        """Name the first cell that holds something, but not `what`."""
        query = (
            f"SELECT rowid + 1, c{column} FROM cells WHERE ({expression}) IS NULL AND "
            f"{self.present(column)} ORDER BY rowid LIMIT 1"
        )
        if fault := self.database.execute(query).fetchone():
            raise InputError(
                f"Row {fault[0]:,} of {self.name} has {fault[1][:40]!r} in the column "
                f"{self.names[column]!r}, which is not {what}."
            )

    def records(self, rows: Sequence[int] | None = None) -> list[tuple[str | None, ...]]:
        """The cells of all rows, or of those at these places."""
        if rows is None:
            return self.database.execute("FROM cells").fetchall()
        found = self.database.execute(
            "SELECT rowid, * FROM cells WHERE rowid IN (SELECT unnest(?::BIGINT[]))", [list(rows)]
        ).fetchall()
        by_place = {row[0]: row[1:] for row in found}
        return [by_place[row] for row in rows]
