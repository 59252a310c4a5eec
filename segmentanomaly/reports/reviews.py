"""The review cube's overview."""

from typing import Any

from segmentanomaly.opinions.cube.bias import scope_text
from segmentanomaly.opinions.cube.cells import Cell, Figures
from segmentanomaly.opinions.cube.overview import Overview
from segmentanomaly.reports import charts, findings
from segmentanomaly.reports.findings import figure
from segmentanomaly.reports.tabular import Grid

_HEADERS = ("Count", "Sum", "Min", "Max", "Mean", "Median", "Mode", "Distribution")


def _figures(own: Figures) -> list[str]:
    plain = [
        "–" if value is None else f"{value:,.10g}"
        for value in (own.count, own.sum, own.min, own.max, own.median, own.mode)
    ]
    return [
        *plain[:4],
        figure(own.mean),
        *plain[4:],
        ", ".join(f"{value:g}: {count:,}" for value, count in list(own.distribution.items())[:11]),
    ]


def _rows(cells: list[Cell]) -> list[list[str]]:
    return [
        row
        for cell in cells
        for row in (
            [cell.name, *_figures(cell.before)],
            *([["… after exclusions", *_figures(cell.after)]] if cell.after != cell.before else []),
        )
    ]


def grids(result: Overview, top: int | None = None) -> list[Grid]:
    more = len(result.findings) - (top or len(result.findings))
    excluded = "; ".join(f"{user} on {scope_text(scope)}" for user, scope in result.exclusions[:10])
    return [
        Grid(f"{result.name}: {result.measure}", ("Cell", *_HEADERS), _rows([result.total])),
        Grid(f"By {result.by}", (str(result.by).capitalize(), *_HEADERS), _rows(result.cells)),
        *findings.grids(result.findings[:top]),
        *([Grid(f"And {more:,} more.")] if more > 0 else []),
        *([Grid(f"Excluded ({len(result.exclusions):,}): {excluded}.")] if excluded else []),
        *map(Grid, result.notes),
    ]


def plots(result: Overview) -> dict[str, Any]:
    drawing, (panel,) = charts.figure()
    values = list(result.total.before.distribution)[:50]
    for shift, name, own in (
        (-0.2, "all", result.total.before),
        (0.2, "after exclusions", result.total.after),
    ):
        panel.bar(
            [place + shift for place in range(len(values))],
            [own.distribution.get(value, 0) for value in values],
            0.4,
            label=name,
        )
    panel.set_xticks(range(len(values)), [f"{value:g}" for value in values])
    panel.set(title="Distribution", xlabel=result.measure, ylabel="Facts")
    panel.legend(frameon=False)
    return {"Distribution": drawing}
