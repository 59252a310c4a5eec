"""Titled tables, which the terminal and the default page both show."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from rich.console import Console

from segmentanomaly.reports import terminal

_NUMBER = re.compile(r"[-+−<]?[\d.,]+(e[-+]\d+)?%?( \(.*\))?|–|None|")


@dataclass(frozen=True)
class Grid:
    """A grid without headers is a line of text. One with headers and no rows is left out."""

    title: str
    headers: Sequence[str] = ()
    rows: Sequence[Sequence[Any]] = ()

    @property
    def shown(self) -> bool:
        return bool(self.rows or not self.headers)

    @property
    def numeric(self) -> list[str]:
        columns = zip(self.headers, zip(*self.rows[:200], strict=True), strict=False)
        return [header for header, cells in columns if all(_NUMBER.fullmatch(str(cell)) for cell in cells)]


def percent(share: float | None, digits: int = 0) -> str:
    return "–" if share is None else f"{share:.{digits}%}"


def show_grids(grids: Iterable[Grid], console: Console) -> None:
    for place, grid in enumerate(grid for grid in grids if grid.shown):
        if grid.headers:
            console.print(("\n" if place else "") + terminal.plain(grid.title), style="bold")
            console.print(terminal.table(grid.headers, grid.rows, numeric=grid.numeric))
        else:
            console.print(terminal.plain(grid.title))
