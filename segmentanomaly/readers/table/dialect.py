"""How a delimited file is laid out: its separator, and which row is the header."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from statistics import mode

from segmentanomaly.errors import InputError

_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 1_000_000
_UNIT = re.compile(r"\s*(-|%|[(\[][^\d()\[\]]{1,12}[)\]])?\s*")
_NUMBER = re.compile(r"\s*[-+]?[\d.,]*\d([eE][-+]?\d+)?\s*")


@dataclass(frozen=True)
class Dialect:
    """The data starts at the offset `start`, after `lines` lines. `above` is any title, or row of units."""

    separator: str
    names: list[str]
    start: int = 0
    lines: int = 0
    above: str = ""


def _rows(sample: str, separator: str) -> list[tuple[list[str], int]]:
    """The rows that hold something, each with the offset of its end."""
    stream = io.StringIO(sample)
    csv.field_size_limit(max(csv.field_size_limit(), _SAMPLE_CHARACTERS))
    rows = csv.reader(iter(stream.readline, ""), delimiter=separator)
    return list(islice(((row, stream.tell()) for row in rows if "".join(row).strip()), _SAMPLE_ROWS))


def _is_header(row: list[str], width: int) -> bool:
    filled = sum(bool(cell.strip()) for cell in row)
    return len(row) >= width and (2 * filled > width or (width == 2 and not row[0]))


def dialect_of(text: str, name: str, separator: str | None = None) -> Dialect:
    sample = text[:_SAMPLE_CHARACTERS]
    if stated := re.match(r"sep=(.)\n", sample):
        separator = stated[1]
        sample = "\n" * 6 + sample[6:]
    options = []
    for candidate in separator or "\t;|,":
        if not (rows := _rows(sample, candidate)):
            raise InputError(f"{name} is empty.")
        widths = Counter(len(row) for row, _ in rows)
        width = max(widths, key=lambda w: (widths[w], w))
        options.append(((widths[width] / len(rows) - 0.4 * (width == 1), width > 1), candidate, rows, width))
    _, separator, rows, width = max(options, key=lambda option: option[0])
    if width == 1:  # no separator, so a comma is part of the text
        separator = "," if len(_rows(sample, ",")[0][0]) > 1 else separator
        rows = _rows(sample, separator)
        width = len(rows[0][0])
    # A sheet may be wider than its table.
    used = mode(max(i for i, cell in enumerate(row) if cell.strip()) + 1 for row, _ in rows)
    place = next(
        (i for i, (row, _) in enumerate(rows[:30]) if len(row) >= width and _is_header(row, used)), 0
    )
    names, start = rows[place]
    passed = rows[:place]
    if all(_NUMBER.fullmatch(cell) for cell in names) and names != list(map(str, range(len(names)))):
        names = [""] * len(names)
        start = rows[place - 1][1] if place else 0
    elif (
        place
        and len(rows[place - 1][0]) > max(1, width / 2)
        and all(rows[place - 1][0])
        and any(map(_NUMBER.fullmatch, names))
    ):
        raise InputError(
            f"{name} is ragged: its header has {len(rows[place - 1][0])} cells, and its rows have {width}."
        )
    units = rows[place + 1] if place + 2 < len(rows) and any(names) else None
    if units and len(names) > 1 and all(map(_UNIT.fullmatch, units[0])):
        start = units[1]
        passed.append(units)
    above = " ".join(cell for row, _ in passed for cell in row if cell.strip())
    return Dialect(separator, [cell.strip() for cell in names], start, text.count("\n", 0, start), above)
