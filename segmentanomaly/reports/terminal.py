"""Terminal output in which users' text stays text."""

import os
import re
from collections.abc import Iterable, Sequence
from typing import IO, Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

# Control characters, direction overrides and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def console(file: IO[str] | None = None, *, stderr: bool = False) -> Console:
    """A console that reads no markup or emoji codes. Style with `rich.text.Text` or `style=`."""
    made = Console(file=file, stderr=stderr, markup=False, emoji=False, highlight=False)
    if not made.is_terminal and "COLUMNS" not in os.environ:
        made.width = 140  # a file or a pipe has no width to fit
    return made


def plain(value: object, width: int | None = None) -> str:
    """One harmless line, cut to `width` characters."""
    line = _UNPRINTABLE.sub("\ufffd", " ".join(str(value).split()))
    return line if width is None or len(line) <= width else line[: width - 1].rstrip() + "…"


def table(headers: Sequence[str], rows: Iterable[Sequence[Any]], *, numeric: Sequence[str] = ()) -> Table:
    """A table in the house style. The columns named in `numeric` align right."""
    grid = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for header in headers:
        grid.add_column(
            Text(plain(header)), justify="right" if header in numeric else "left", overflow="fold"
        )
    for row in rows:
        grid.add_row(*(Text("" if cell is None else plain(cell)) for cell in row))
    return grid
