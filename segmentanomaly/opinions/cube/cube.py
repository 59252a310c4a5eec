"""The cube's public face."""

import math
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from segmentanomaly import files
from segmentanomaly.errors import InputError, choose
from segmentanomaly.opinions.cube import building, exclusions, schema
from segmentanomaly.opinions.cube.bias import Finding, Findings, find_biased
from segmentanomaly.opinions.cube.cells import Cell, Figures
from segmentanomaly.opinions.cube.exclusions import Exclusion
from segmentanomaly.opinions.cube.rules import DEFAULT_RULES
from segmentanomaly.opinions.cube.schema import MEASURES
from segmentanomaly.opinions.cube.selection import PERIODS, condition, dimension_of, grouping, label_of
from segmentanomaly.readers.table import read_table


class Cube:
    """Facts from a table of reviews, a DataFrame, or a file that `save` wrote.

    The measure "rating" is the stars.
    "opinion" is each judgement on an aspect, and "overall" each review's sentiment; both are -1, 0 or 1.
    `columns` name the user, product, brand, rating, time, place or text.
    `synonyms` maps other names to the usual one. `lexicon` maps (aspect or "", word) to a signed value.
    """

    def __init__(
        self,
        reviews: Any,
        *,
        synonyms: Mapping[str, str] | None = None,
        lexicon: Mapping[tuple[str, str], float] | None = None,
        **columns: str | None,
    ) -> None:
        self._synonyms = {other.lower(): usual for other, usual in (synonyms or {}).items()}
        self._lexicon = lexicon or {}
        for role in columns:
            choose("column", role, building.NAMES)
        is_saved = schema.is_cube(reviews)
        self._inputs = [reviews] if isinstance(reviews, str | Path) and not is_saved else []
        if is_saved:
            self._database = schema.load(Path(reviews))
            self._unmined = False
        else:
            table = read_table(reviews)
            self._database = table.database
            self._unmined = building.build(table, columns, self._synonyms)
        self.name: str = self._rows("SELECT name FROM about")[0][0]
        self.measure = (
            "rating" if self._rows(f"FROM facts WHERE measure = {MEASURES['rating']} LIMIT 1") else "overall"
        )

    def _rows(self, query: str, *values: Any) -> list[Any]:
        return self._database.execute(query, values).fetchall()

    def _mine(self) -> None:
        """The text is read only when something asks for it."""
        if self._unmined:
            from segmentanomaly.opinions.cube.mining import mine

            mine(self._database, self._synonyms, self._lexicon)
            self._unmined = False
            exclusions.cover(self._database, self.exclusions)

    def _where(self, measure: str | None, where: Mapping[str, object], by: Sequence[str] = ()) -> str:
        measure = measure or (
            "opinion" if where.get("aspect") is not None or "aspect" in by else self.measure
        )
        if choose("measure", measure, MEASURES) != MEASURES["rating"]:
            self._mine()
        return f"measure = {MEASURES[measure]} AND {condition(self._database, where)}"

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(self._rows("SELECT notes FROM about")[0][0])

    @property
    def dimensions(self) -> list[str]:
        """Those that the reviews have."""
        present = [
            name
            for name in schema.NAMED
            if self._rows("FROM names WHERE dimension = ? LIMIT 1", name)
            or (name == "aspect" and self._unmined)
        ]
        return present + (list(PERIODS) if self._rows("FROM facts WHERE day NOTNULL LIMIT 1") else [])

    def cell(self, measure: str | None = None, **where: object) -> Cell:
        """`cube.cell(brand="Acme", user=Not("Uma"))`. A dimension that is left out is ALL."""
        test = self._where(measure, where)
        before, gone = (
            Counter(dict(self._rows(f"SELECT value, count(*) FROM {name} WHERE {test} GROUP BY value")))
            for name in ("facts", "excluded")
        )
        name = ", ".join(f"{dimension} {value}" for dimension, value in where.items() if value is not None)
        return Cell(name or "ALL", Figures.of(before), Figures.of(before - gone))

    def drill(
        self, by: str, measure: str | None = None, *, top: int | None = None, **where: object
    ) -> list[Cell]:
        """One cell for each value of `by`: periods in order, and others from the largest.

        `top` keeps the latest or largest.
        """
        by = dimension_of(by)
        if top is not None and top < 0:
            raise InputError(f"top must be 0 or more, not {top}.")
        test = self._where(measure, where, [by])
        is_time = by in PERIODS
        label = label_of(by, "key")
        rows = self._rows(
            f"""
            WITH own AS MATERIALIZED (
                SELECT {grouping(by)} AS key, value, count(*) AS n FROM facts WHERE {test} GROUP BY ALL
            ), gone AS (
                SELECT {grouping(by)} AS other, value AS worth, count(*) AS less
                FROM excluded WHERE {test} GROUP BY ALL
            ), kept AS (
                SELECT key AS chosen, sum(n) AS size FROM own GROUP BY key
                ORDER BY {"key DESC" if is_time else "size DESC, key"} LIMIT ?
            )
            SELECT coalesce({label}, '(none)'), value, n, coalesce(less, 0)
            FROM own JOIN kept ON key IS NOT DISTINCT FROM chosen
            LEFT JOIN gone ON key IS NOT DISTINCT FROM other AND value = worth
            ORDER BY {"key" if is_time else "size DESC, key"}
            """,
            top and min(top, sys.maxsize),
        )
        histograms: dict[str, tuple[dict[float, int], dict[float, int]]] = defaultdict(lambda: ({}, {}))
        for name, value, count, gone in rows:
            histograms[name][0][value] = count
            histograms[name][1][value] = count - gone
        return [Cell(name, *map(Figures.of, pair)) for name, pair in histograms.items()]

    def sentences(self, *, top: int = 5, **where: object) -> list[tuple[int, str, str]]:
        """The clearest sentences for and against, as (sentiment, reviewer, sentence).

        Excluded ones are left out.
        """
        return self._rows(
            f"""
            SELECT value::INTEGER, coalesce(name, ''), sentence
            FROM facts ANTI JOIN excluded USING (id) JOIN quotes USING (id)
            LEFT JOIN names ON dimension = 'user' AND code = user
            WHERE {self._where("opinion", where)} AND value <> 0
            QUALIFY row_number() OVER (PARTITION BY value ORDER BY abs(score) DESC, id) <= ?
            ORDER BY value DESC, abs(score) DESC, id
            """,
            top,
        )

    def biased(
        self,
        rule: str | None = None,
        *,
        also: Iterable[str] = (),
        measure: str | None = None,
        by: Sequence[str] = ("brand", "product", "aspect"),
        skew: float = 1,
        with_excluded: bool = False,
    ) -> Findings:
        """`rule` replaces the default rules, and `also` adds to them.

        By default, excluded facts play no part.
        """
        if not (math.isfinite(skew) and skew >= 0):
            raise InputError(f"The skew must be 0 or more, not {skew}.")
        measure = measure or self.measure
        rules = ({rule: rule} if rule else DEFAULT_RULES) | {each: each for each in also}
        remaining = (
            "ANTI JOIN excluded USING (id)"
            if self._rows("FROM excluded LIMIT 1") and not with_excluded
            else ""
        )
        source = f"(FROM facts {remaining} WHERE {self._where(measure, {})})"
        dimensions = [
            d
            for d in map(dimension_of, by)
            if d in self.dimensions and (d != "aspect" or measure == "opinion")
        ]
        lowest, highest = building.scale_of(self._database, measure)
        return find_biased(self._database, source, dimensions, rules, float(highest - lowest), float(skew))

    def suspect_counts(
        self, findings: Findings, measure: str | None = None, **where: object
    ) -> dict[float, int]:
        """The histogram of a cell's facts that belong to these findings and are not yet excluded."""
        covered = exclusions.covered_facts(
            self._database, [(finding.user, finding.scope) for finding in findings]
        )
        return dict(
            self._rows(
                f"SELECT value, count(*) FROM ({covered}) ANTI JOIN excluded USING (id) WHERE "
                f"{self._where(measure, where)} GROUP BY value"
            )
        )

    @property
    def exclusions(self) -> list[Exclusion]:
        return exclusions.listed(self._database)

    def exclude(self, who: str | Finding | Iterable[Finding], **scope: str) -> None:
        """Leave out a reviewer's facts, all or within `scope`, or those of findings. No fact is deleted."""
        exclusions.replace(self._database, [*self.exclusions, *self._named(who, scope)])

    def restore(self, who: str | Finding | Iterable[Finding] | None = None, **scope: str) -> None:
        """Undo an exclusion, all of one reviewer's or, with no argument, all."""
        undone = self.exclusions if who is None else self._named(who, scope)
        is_whole = isinstance(who, str) and not scope
        kept = [
            each for each in self.exclusions if not (each[0] == undone[0][0] if is_whole else each in undone)
        ]
        exclusions.replace(self._database, kept)

    def _named(self, who: str | Finding | Iterable[Finding], scope: Mapping[str, str]) -> list[Exclusion]:
        if not isinstance(who, str):
            return [(finding.user, finding.scope) for finding in ([who] if isinstance(who, Finding) else who)]
        self._where(None, scope)
        users = "SELECT code AS user, name FROM names WHERE dimension = 'user'"
        if not (
            spelled := self._rows(
                f"SELECT name FROM ({users}) WHERE {condition(self._database, {'user': who})}"
            )
        ):
            raise InputError(f"{self.name} has no reviewer {who!r}.")
        return [(spelled[0][0], {dimension_of(name): str(value) for name, value in scope.items()})]

    def save(self, path: files.PathLike) -> None:
        """With its opinions and exclusions, as a DuckDB file that `Cube(path)` opens."""
        files.protect([path], self._inputs)
        self._mine()
        schema.save(self._database, path)
