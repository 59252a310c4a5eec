"""A cell's address: each dimension is a value, ALL, or everything but a value."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from segmentanomaly.errors import InputError, choose
from segmentanomaly.opinions.cube.schema import NAMED
from segmentanomaly.readers.table.database import storable

ALL = None
PERIODS = {"year": "%Y", "month": "%Y-%m", "day": "%Y-%m-%d"}
_DIMENSIONS = {name: name for name in (*NAMED, *PERIODS)} | {"reviewer": "user", "time": "month"}


@dataclass(frozen=True)
class Not:
    """Everything but this value."""

    value: object

    def __str__(self) -> str:
        return f"not {self.value}"


def dimension_of(name: str) -> str:
    return choose("dimension", name.lower(), _DIMENSIONS)


def grouping(dimension: str) -> str:
    return f"date_trunc('{dimension}', day)::DATE" if dimension in PERIODS else dimension


def label_of(dimension: str, key: str) -> str:
    """The SQL that names a `key` of `grouping`."""
    if dimension in PERIODS:
        return f"strftime({key}, '{PERIODS[dimension]}')"
    return f"(SELECT name FROM names WHERE dimension = '{dimension}' AND code = {key})"


def _equality(database: Any, dimension: str, value: str) -> str:
    if dimension in PERIODS:
        parts = re.fullmatch(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?", value)
        try:
            start = date(*(int(part or 1) for part in parts.groups())) if parts else None
        except ValueError:
            start = None
        if not (parts and start):
            raise InputError(
                f"The time {value!r} must be a year, a month or a day, such as 2024, 2024-03 or 2024-03-09."
            )
        return (
            f"(day >= DATE '{start}' AND day < (DATE '{start}' + INTERVAL 1 "
            f"{list(PERIODS)[value.count('-')]})::DATE)"
        )
    for test in ("name = ?", "lower(name) = lower(?)"):
        query = f"SELECT code FROM names WHERE dimension = ? AND {test}"
        codes = database.execute(query, [dimension, storable(value)]).fetchall()
        if len(codes) == 1:
            return f"{dimension} = {codes[0][0]}"
    return "false"


def condition(database: Any, where: Mapping[str, object]) -> str:
    """SQL over the facts. A user's text is only ever looked up, and never enters it."""
    tests = ["true"]
    for name, value in where.items():
        if isinstance(value, Not):
            tests.append(f"({_equality(database, dimension_of(name), str(value.value))}) IS NOT TRUE")
        elif value is not ALL:
            tests.append(_equality(database, dimension_of(name), str(value)))
    return " AND ".join(tests)
