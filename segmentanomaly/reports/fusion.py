"""The fusion analysis."""

from itertools import combinations, product
from typing import Any

import numpy as np

from segmentanomaly.opinions.fusion.analysis import Analysis, Fusion, System
from segmentanomaly.opinions.fusion.combining import WAYS, WEIGHTS
from segmentanomaly.opinions.vectors import WEIGHTINGS
from segmentanomaly.reports import charts
from segmentanomaly.reports.tabular import Grid

_MOST_CLASSES = 6  # drawn


def _named(system: System) -> str:
    return " + ".join(system.members)


def _by_key(each: Analysis) -> dict[tuple[tuple[str, ...], str, str], System]:
    return {(system.members, system.way, system.weights): system for system in each.systems}


def _details(result: Fusion, each: Analysis) -> list[Grid]:
    title = WEIGHTINGS[each.weighting]
    systems = _by_key(each)
    ways = list(product(WAYS, WEIGHTS))
    subsets = dict.fromkeys(system.members for system in each.systems if system.way != "single")
    pairs = combinations(enumerate(each.members), 2)
    return [
        Grid(
            f"{title}: cognitive diversity",
            ("Pair", *result.classes),
            [(f"{a} + {b}", *map("{:.3f}".format, each.diversity[i, j])) for (i, a), (j, b) in pairs],
        ),
        Grid(
            f"{title}: macro-F1 of every combination",
            ("Members", *(f"By {way}, {weights}" for way, weights in ways)),
            [
                (" + ".join(subset), *(f"{systems[subset, *way].macro_f1:.3f}" for way in ways))
                for subset in subsets
            ],
        ),
    ]


def grids(result: Fusion, brief: bool = False) -> list[Grid]:
    best = result.analyses[0]
    gain, low, high = best.gain
    found = [
        Grid(
            f"{result.name}: macro-F1 {best.chosen.macro_f1:.3f} and accuracy {best.accuracy:.1%} on "
            f"{result.test_rows:,} untouched rows."
        ),
        Grid(
            f"Chosen out of fold on the other {result.training_rows:,}: {WEIGHTINGS[best.weighting]}; "
            f"{_named(best.chosen)}; by {best.chosen.way}; {best.chosen.weights} weights."
        ),
        Grid(
            f"Gain over the best single member, {_named(best.best_single)}: {gain:+.3f} (95% interval "
            f"{low:+.3f} to {high:+.3f})."
        ),
    ]
    for each in result.analyses:
        rows = [
            (_named(s), f"{s.macro_f1:.3f}", *map("{:.3f}".format, s.precision))
            for s in (*each.systems[: len(each.members)], each.chosen)
        ]
        found.append(
            Grid(
                f"{WEIGHTINGS[each.weighting]}: the members, and the chosen combination",
                ("System", "Macro-F1", *(f"Precision: {name}" for name in result.classes)),
                rows,
            )
        )
        found += [] if brief else _details(result, each)
    return [*found, *map(Grid, result.notes)]


def _curves(each: Analysis, classes: list[str]) -> Any:
    drawing, panels = charts.figure(1, len(classes), size=(10, 3.2))
    for code, (panel, name) in enumerate(zip(panels, classes, strict=True)):
        for place, member in enumerate(each.members):
            panel.plot(
                np.linspace(0, 100, each.curves.shape[1]),
                each.curves[place, :, code],
                label=charts.label(member),
                linestyle=("-", "--", ":", "-.")[place % 4],
            )
        panel.set(title=name, xlabel="Rank, in percent", ylabel="Scaled score")
    panels[0].legend(frameon=False)
    return drawing


def _subsets(each: Analysis, classes: list[str]) -> Any:
    drawing, panels = charts.figure(len(classes), 1, size=(10, 2.7 * len(classes)))
    systems = _by_key(each)
    letters = dict(zip(each.members, "LBPFSXYZ", strict=False))
    for code, (panel, name) in enumerate(zip(panels, classes, strict=True)):
        shown = sorted(
            (s for s in each.systems if s.way != "rank" and s.weights == "plain"),
            key=lambda s: (len(s.members), s.precision[code]),
        )
        labels = ["".join(map(letters.__getitem__, s.members)) for s in shown]
        count = len(each.members)
        panel.plot(labels[:count], [s.precision[code] for s in shown[:count]], "D", label="single")
        for way, marker in zip(WAYS, "o^", strict=True):
            panel.plot(
                labels[count:],
                [systems[s.members, way, "plain"].precision[code] for s in shown[count:]],
                marker,
                label=f"by {way}",
                fillstyle="none",
            )
        panel.axhline(shown[count - 1].precision[code], color="grey", linewidth=0.6)
        panel.set(title=name, ylabel="Precision")
        panel.tick_params(axis="x", labelrotation=60, labelsize=8)
    panels[0].legend(frameon=False, loc="lower right")
    panels[-1].set_xlabel(charts.label(", ".join(f"{letter} {member}" for member, letter in letters.items())))
    return drawing


def _pairs(each: Analysis, classes: list[str]) -> Any:
    drawing, (panel,) = charts.figure()
    systems, points = _by_key(each), []
    for (i, j), code, way in product(combinations(range(len(each.members)), 2), range(len(classes)), WAYS):
        worse, better = sorted(each.systems[member].precision[code] for member in (i, j))
        beats = systems[(each.members[i], each.members[j]), way, "plain"].precision[code] > better
        points.append((worse / (better or 1), each.diversity[i, j, code], beats))
    table = np.array(points)
    places = (table[:, :2] - table[:, :2].min(axis=0)) / (np.ptp(table[:, :2], axis=0) + 1e-12)
    panel.plot(*places[table[:, 2] == 1].T, "o", fillstyle="none", label="beats its better member")
    panel.plot(*places[table[:, 2] == 0].T, "x", label="does not")
    panel.set(xlabel="Performance ratio, scaled", ylabel="Cognitive diversity, scaled")
    panel.legend(frameon=False)
    return drawing


def plots(result: Fusion) -> dict[str, Any]:
    drawings = {}
    classes = [charts.label(name) for name in result.classes[:_MOST_CLASSES]]
    kinds = {"rank-score curves": _curves, "precision of each subset": _subsets, "when a pair helps": _pairs}
    for each, (kind, draw) in product(result.analyses, kinds.items()):
        title = f"{WEIGHTINGS[each.weighting]}: {kind}"
        drawings[title] = draw(each, classes)
        drawings[title].suptitle(title)
    return drawings
