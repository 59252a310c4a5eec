"""Biased reviewers, each at the lowest dimension at which they stand out (Yeon 2012)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, ClassVar

from segmentanomaly.opinions.cube.rules import DEFAULT_RULES, to_sql
from segmentanomaly.opinions.cube.selection import PERIODS, grouping, label_of
from segmentanomaly.results import Result

_COARSE_FIRST = ("brand", "product", "aspect", "place", "year", "month", "day")
_FIGURES = ("n", "peers", "mean", "peer_mean", "own_other", "peer_gap", "own_gap", "z2")


@dataclass(frozen=True)
class Finding:
    """A hint with its figures, not proof. `scope` is the cell, such as {"brand": "Acme"}."""

    user: str
    scope: dict[str, str]
    rule: str
    n: int
    peers: int
    mean: float
    peer_mean: float | None
    own_other: float | None
    peer_gap: float | None
    own_gap: float | None
    z2: float | None


@dataclass(frozen=True)
class Findings(Result):
    """A sequence of findings, the strongest first."""

    kind: ClassVar[str] = "findings"

    findings: tuple[Finding, ...]

    def __iter__(self) -> Iterator[Finding]:
        return iter(self.findings)

    def __len__(self) -> int:
        return len(self.findings)

    def __getitem__(self, place: int) -> Finding:
        return self.findings[place]

    def columns(self) -> list[str]:
        return ["user", "scope", "rule", *_FIGURES]

    def rows(self) -> list[dict[str, Any]]:
        return [vars(finding) | {"scope": scope_text(finding.scope)} for finding in self.findings]


def scope_text(scope: Mapping[str, str]) -> str:
    return ", ".join(f"{dimension} {value}" for dimension, value in scope.items()) or "everything"


def levels_of(dimensions: Sequence[str]) -> list[tuple[str, ...]]:
    """From the fewest fixed dimensions upward. A product fixes its brand too."""
    ordered = [name for name in _COARSE_FIRST if name in dimensions]
    levels = [
        level
        for size in (1, 2)
        for level in combinations(ordered, size)
        if level != ("brand", "product") and not (size == 2 and level[0] in PERIODS)
    ]
    return sorted(levels, key=lambda level: len(level) + ("product" in level))


def _flag(
    database: Any,
    source: str,
    level: tuple[str, ...],
    rules: Mapping[str, str],
    scale: float,
    skew: float,
    earlier: Sequence[tuple[str, ...]],
) -> None:
    """Make the table `flagged_<n>` for this level."""
    keys = ", ".join(f"k{place}" for place in range(len(level)))
    keyed = ", ".join(f"{grouping(dimension)} AS k{place}" for place, dimension in enumerate(level))
    cases = " ".join(f"WHEN {to_sql(rule)} THEN {place}" for place, rule in enumerate(rules.values()))
    tau = 0.375 * scale
    # The default rules need two facts, which most cells lack, so those go before the costly joins.
    fewest = 2 if set(rules.values()) <= set(DEFAULT_RULES.values()) else 1
    known = " AND ".join(f"k{place} NOTNULL" for place in range(len(level)))
    covered = " OR ".join(
        f"EXISTS (FROM flagged_{number} e WHERE e.user = f.user AND "
        + " AND ".join(f"e.k{place} = {grouping(d)}" for place, d in enumerate(own))
        + ")"
        for number, own in enumerate(earlier)
    )
    database.execute(
        f"""
        CREATE OR REPLACE TEMP TABLE flagged_{len(earlier)} AS
        WITH f AS NOT MATERIALIZED (SELECT *, {keyed} FROM {source}),
        whole AS (
            SELECT {keys}, count(*) AS gn, sum(value) AS gs, sum(value * value) AS gq FROM f GROUP BY ALL
        ), own AS MATERIALIZED (
            SELECT user, {keys}, count(*) AS n, sum(value) AS s, sum(value * value) AS q
            FROM f WHERE user NOTNULL AND {known} GROUP BY ALL HAVING n >= {fewest}
        ), apart AS MATERIALIZED (
            SELECT *, gn - n AS peers, s / n AS mean, (gs - s) / nullif(peers, 0) AS peer_mean,
                mean - peer_mean AS peer_gap,
                (gq - q - peers * peer_mean ^ 2) / nullif(peers - 1, 0) AS variance
            FROM own JOIN whole USING ({keys}) WHERE {fewest} = 1 OR abs(peer_gap) >= {tau} - 1e-9
        ), everywhere AS (
            SELECT user, count(*) AS un, sum(value) AS us FROM f SEMI JOIN apart USING (user) GROUP BY ALL
        ), figures AS (
            SELECT user, {keys}, n::DOUBLE AS n, peers::DOUBLE AS peers, mean, peer_mean,
                gs / gn AS all_mean, us / un AS own_all, (us - s) / nullif(un - n, 0) AS own_other,
                round(peer_gap, 9) AS peer_gap, round(mean - own_other, 9) AS own_gap,
                peer_gap ^ 2 / (greatest(variance, {(scale / 8) ** 2}) * (1 / n + 1 / peers)) AS z2,
                {tau}::DOUBLE AS tau, {skew}::DOUBLE AS skew, {scale}::DOUBLE AS "range"
            FROM apart JOIN everywhere USING (user)
        ), hits AS MATERIALIZED (
            SELECT *, CASE {cases} END AS rule FROM figures WHERE rule NOTNULL
        ), uncovered AS (
            SELECT user, {keys} FROM (FROM f SEMI JOIN hits USING (user)) f
            GROUP BY ALL HAVING NOT bool_and({covered or "false"})
        )
        FROM hits SEMI JOIN uncovered USING (user, {keys})
        """
    )


def find_biased(
    database: Any, source: str, dimensions: Sequence[str], rules: Mapping[str, str], scale: float, skew: float
) -> Findings:
    """`source` is the SQL of the facts. A cell inside one already flagged is passed over."""
    levels = levels_of(dimensions)
    names = list(rules)
    found = []
    for number, level in enumerate(levels):
        _flag(database, source, level, rules, scale, skew, levels[:number])
        shown = ", ".join(label_of(dimension, f"k{place}") for place, dimension in enumerate(level))
        query = (
            f"SELECT u.name, [{shown}], rule, {', '.join(_FIGURES)} FROM flagged_{number} f JOIN names u "
            "ON u.dimension = 'user' AND u.code = f.user"
        )
        for user, values, rule, n, peers, *figures in database.execute(query).fetchall():
            found.append(
                Finding(
                    user, dict(zip(level, values, strict=True)), names[rule], int(n), int(peers), *figures
                )
            )
    return Findings(
        tuple(
            sorted(found, key=lambda finding: (-(finding.z2 or 0), finding.user, scope_text(finding.scope)))
        )
    )
