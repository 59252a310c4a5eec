"""Biased reviewers."""

from collections.abc import Iterable

from segmentanomaly.opinions.cube.bias import Finding, scope_text
from segmentanomaly.reports.tabular import Grid

HEADERS = ("Reviewer", "On", "Facts", "Mean", "Peers' mean", "Own mean elsewhere", "z²", "Rule")


def figure(value: float | None) -> str:
    return "–" if value is None else f"{value:.2f}"


def cells(found: Finding) -> tuple[object, ...]:
    return (
        found.user,
        scope_text(found.scope),
        found.n,
        *map(figure, (found.mean, found.peer_mean, found.own_other, found.z2)),
        found.rule,
    )


def grids(findings: Iterable[Finding]) -> list[Grid]:
    rows = list(map(cells, findings))
    return [
        Grid("Reviewers who look biased: hints, not proof", HEADERS, rows)
        if rows
        else Grid("No reviewer looks biased.")
    ]
