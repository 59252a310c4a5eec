"""Results as JSON, and as CSV that is safe to open in a spreadsheet."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from segmentanomaly.errors import InputError
from segmentanomaly.results import Result

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?([eE][+-]?\d+)?")


def json_line(result: Result) -> str:
    return json.dumps(result.to_dict(), allow_nan=False) + "\n"


def inert(cell: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    is_formula = isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell)
    return f"'{cell}" if is_formula else cell


def _csv(rows: Iterable[Iterable[Any]]) -> str:
    out = io.StringIO()
    # Quoted text cannot break into a new cell where a spreadsheet splits at semicolons.
    csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC).writerows(
        map(inert, row) for row in rows
    )
    return out.getvalue()


def csv_text(columns: Sequence[str], rows: Iterable[Mapping[str, Any]], *, header: bool = True) -> str:
    return _csv([columns] * header) + _csv(map(row.get, columns) for row in rows)


def records_text(header: Sequence[str], rows: Iterable[Sequence[Any]], path: Path) -> str:
    """Rows of a user's table, in the format that the ending of `path` names.

    JSON Lines keeps every cell exactly.
    """
    ending = path.suffix.lower()
    if ending == ".jsonl":
        return "".join(
            json.dumps(dict(zip(header, row, strict=True)), ensure_ascii=False) + "\n" for row in rows
        )
    if ending != ".csv":
        raise InputError(f"Rows can be written as .csv or .jsonl, but not as {path.name}.")
    return _csv([header, *rows])
