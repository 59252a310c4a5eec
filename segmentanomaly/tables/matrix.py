"""A table's columns as numbers on one scale."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from segmentanomaly import limits
from segmentanomaly.detectors.points import Floats
from segmentanomaly.errors import InputError
from segmentanomaly.readers.table import Table
from segmentanomaly.text.streams import Indices, numbered

_MOST_CATEGORIES = 50
_IDENTIFIER = re.compile(r"(?i:(.*[ _])?(id|index|row|no\.?|key|uuid))|.*[a-z]I[dD]|column 1|Unnamed: 0")
_SAMPLE_ROWS = 100
_NUMBER = re.compile(r"-?\d+(\.\d+)?([eE][-+]?\d+)?")
_CATEGORY = 1.5  # another category is as far as two standard deviations


@dataclass(frozen=True, eq=False)
class Column:
    """A column of the table, which fills `span` of the matrix. `values` has NaN where one is missing."""

    name: str
    span: slice
    values: Floats
    categories: list[str]


@dataclass(frozen=True, eq=False)
class Matrix:
    rows: Floats
    columns: list[Column]
    identifier: int | None
    notes: list[str]


def _values(table: Table, place: int) -> tuple[Floats, list[str]] | None:
    """Numbers, or the codes of categories with their names, or nothing for free text."""
    expression = table.number(place)
    values = table.values(expression)
    if numbers := int(np.isfinite(values).sum()):
        if numbers == len(table):
            return values, []
        if numbers >= 0.7 * table.one(f"count_if({table.present(place)})")[0]:
            table.check(place, expression, "a number like the rest")
            return values, []
    names, codes = numbered(table.labels(place))
    is_categorical = 1 < len(names) <= min(_MOST_CATEGORIES, max(2, len(table) // 2))
    return (codes.astype(float), names) if is_categorical else None


def _surely_compared(table: Table, places: Sequence[int]) -> int:
    """How many columns a sample shows to be numbers, so that too many are refused before they are read."""
    sample = table.records(range(0, len(table), len(table) // _SAMPLE_ROWS + 1))
    return sum(
        not _IDENTIFIER.fullmatch(table.names[place])
        and all(_NUMBER.fullmatch(row[place] or "") for row in sample)
        for place in places
    )


def _check_cells(table: Table, width: int) -> None:
    limits.check(len(table) * width, limits.MATRIX_CELLS, f"cells in {table.name}")


def matrix_of(table: Table, chosen: Sequence[str], ignored: Sequence[int], *, scale: bool) -> Matrix:
    places = [table.named(name) for name in chosen] or [
        place for place in range(len(table.names)) if place not in ignored
    ]
    if len(table) * len(places) > limits.MATRIX_CELLS:
        _check_cells(table, _surely_compared(table, places))
    columns = []
    left_out = []
    identifier = None
    width = 0
    for place in table.visiting(places):
        name = table.names[place]
        found = _values(table, place)
        named_so = _IDENTIFIER.fullmatch(name) and (
            found is None or name != "column 1" or (np.diff(found[0]) == 1).all()
        )
        if found is None or (not chosen and named_so and len(np.unique(found[0])) > 0.9 * len(table)):
            if chosen:
                raise InputError(f"The column {name!r} holds neither numbers nor a few categories.")
            identifier = (
                place
                if identifier is None and table.one(f"count(DISTINCT c{place})")[0] > 0.9 * len(table)
                else identifier
            )
            left_out += [name] if table.one(f"count(c{place})")[0] else []
        else:
            columns.append(Column(name, slice(width, width := width + max(1, len(found[1]))), *found))
            _check_cells(table, width)
    if not columns:
        raise InputError(f"{table.name} has no column of numbers or categories to compare rows by.")
    rows = np.empty((len(table), width))
    for column in columns:
        rows[:, column.span] = _encoded(column, scale)
    gaps = [
        f"{column.name} ({count:,})" for column in columns if (count := int(np.isnan(column.values).sum()))
    ]
    notes = (
        [f"Not compared, being identifiers, free text or all alike: {', '.join(left_out)}."]
        if left_out
        else []
    )
    notes += [f"Missing values count as the column's median: {', '.join(gaps)}."] if gaps else []
    return Matrix(rows, columns, identifier, notes)


def _encoded(column: Column, scale: bool) -> Floats:
    if column.categories:
        return _CATEGORY * (column.values[:, None] == np.arange(len(column.categories)))
    values = column.values
    missing = np.isnan(values)
    values = np.where(missing, np.nanmedian(values), values) if missing.any() else values
    if scale and (largest := np.abs(values).max()):
        values = values / largest
        values = (values - values.mean()) / (values.std() or 1)
    return values[:, None]


def figure(value: float) -> str:
    return f"{value:,.0f}" if 1_000 <= abs(value) < 1e15 else f"{value:.4g}"


def odd_columns(matrix: Matrix, row: int, neighbours: Indices) -> tuple[str, ...]:
    """The columns that most part a row from its nearest rows."""
    squares = ((matrix.rows[neighbours] - matrix.rows[row]) ** 2).mean(axis=0)
    gaps = np.array([squares[column.span].sum() for column in matrix.columns])
    reasons = []
    for place in np.argsort(-gaps, kind="stable")[:3]:
        column = matrix.columns[place]
        own = column.values[row]
        theirs = column.values[neighbours]
        if gaps[place] > 0.25 * gaps.max() and not np.isnan(own) and not np.isnan(theirs).all():
            if column.categories:
                alike = int((theirs == own).sum())
                reasons.append(
                    f"{column.name} is {column.categories[int(own)]!r}, as in {alike} of its "
                    f"{len(theirs)} nearest rows"
                )
            else:
                reasons.append(
                    f"{column.name} is {figure(own)}, where its nearest rows have about "
                    f"{figure(np.nanmedian(theirs))}"
                )
    return tuple(reasons)
