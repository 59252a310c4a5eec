"""All that `reviews` shows at once."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from segmentanomaly.opinions.cube.bias import Finding, Findings
from segmentanomaly.opinions.cube.cells import Cell
from segmentanomaly.opinions.cube.cube import Cube
from segmentanomaly.results import Result


@dataclass(frozen=True)
class Overview(Result):
    """`cells` drill `total` down `by` one dimension.

    Its table is those cells or, if none was asked for, the findings.
    """

    kind: ClassVar[str] = "reviews"

    name: str
    measure: str
    total: Cell
    by: str | None
    cells: list[Cell]
    findings: tuple[Finding, ...]
    exclusions: list[tuple[str, dict[str, str]]]
    notes: tuple[str, ...]

    def columns(self) -> list[str]:
        return super().columns() if self.by else Findings(self.findings).columns()

    def rows(self) -> list[dict[str, Any]]:
        if not self.by:
            return Findings(self.findings).rows()
        return [
            {self.by: cell.name}
            | {
                f"{name}{suffix}": value
                for suffix, figures in (("", cell.before), ("_after", cell.after))
                for name, value in vars(figures).items()
            }
            for cell in self.cells
        ]


def overview(
    cube: Cube,
    findings: Findings,
    measure: str | None,
    by: str | None,
    where: Mapping[str, Any],
    top: int | None,
) -> Overview:
    measure = measure or ("opinion" if by == "aspect" or "aspect" in where else cube.measure)
    cells = cube.drill(by, measure, top=top, **where) if by else []
    return Overview(
        cube.name,
        measure,
        cube.cell(measure, **where),
        by,
        cells,
        findings.findings,
        cube.exclusions,
        cube.notes,
    )
