"""The whole analysis. Choices are made on the training rows, and figures come from untouched ones."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar

import numpy as np
from sklearn.base import clone

from segmentanomaly import files
from segmentanomaly.detectors.points import Floats
from segmentanomaly.opinions.fusion import combining
from segmentanomaly.opinions.fusion.classifier import FusionClassifier
from segmentanomaly.opinions.labelled import confusions, encoded, folds, macro_f1, read_labelled
from segmentanomaly.opinions.vectors import WEIGHTINGS
from segmentanomaly.parallel import map_jobs
from segmentanomaly.results import Result
from segmentanomaly.text.streams import Indices

_PARTS, _RESAMPLES, _CURVE_POINTS = 5, 1_000, 200


@dataclass(frozen=True)
class System:
    """A member alone, with the way "single", or a combination. `precision` is by class."""

    members: tuple[str, ...]
    way: str
    weights: str
    precision: list[float]
    macro_f1: float


@dataclass(frozen=True, eq=False)
class Analysis:
    """For one weighting. `gain` is in macro-F1, of `chosen` over `best_single`, with its 95% interval.

    `diversity` has shape (members, members, classes), and `curves` (members, points, classes).
    """

    weighting: str
    members: list[str]
    chosen: System
    best_single: System
    out_of_fold_f1: float
    accuracy: float
    gain: tuple[float, float, float]
    systems: tuple[System, ...] = field(repr=False)
    diversity: Floats = field(repr=False)
    curves: Floats = field(repr=False)


@dataclass(frozen=True, eq=False)
class Fusion(Result):
    """`analyses` has the weighting that did best out of fold first."""

    kind: ClassVar[str] = "fusion"

    name: str
    classes: list[str]
    training_rows: int
    test_rows: int
    analyses: tuple[Analysis, ...]
    notes: tuple[str, ...]

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "weighting": each.weighting,
                "members": "+".join(system.members),
                "way": system.way,
                "weights": system.weights,
                "macro_f1": system.macro_f1,
            }
            | {f"precision_{name}": value for name, value in zip(self.classes, system.precision, strict=True)}
            for each in self.analyses
            for system in each.systems
        ]


def _gain(truth: Indices, fused: Indices, single: Indices, classes: int) -> tuple[float, float, float]:
    """By the paired bootstrap."""

    def difference(rows: Any) -> float:
        return macro_f1(confusions(truth[rows], fused[rows], classes)) - macro_f1(
            confusions(truth[rows], single[rows], classes)
        )

    random = np.random.default_rng(0)
    low, high = np.quantile(
        [difference(random.integers(len(truth), size=len(truth))) for _ in range(_RESAMPLES)], [0.025, 0.975]
    )
    return difference(slice(None)), float(low), float(high)


def _analyse(
    texts: list[str],
    codes: Indices,
    groups: list[str] | None,
    split: tuple[Indices, Indices],
    model: FusionClassifier,
) -> Analysis:
    (train, test), classes = split, codes.max() + 1
    model.fit([texts[i] for i in train], codes[train], groups and [groups[i] for i in train])
    confidences = model.member_confidences([texts[i] for i in test])
    truth = codes[test]
    names = list(model.members_)
    standard = model.standard_
    places = standard.places(confidences)
    orders = {"score": combining.scaled(confidences), "rank": -combining.ranks(confidences)}

    def system(members: Any, way: str, weights: str, order: Floats, guesses: Indices) -> System:
        return System(
            tuple(names[i] for i in members),
            way,
            weights,
            combining.precision(order, truth).tolist(),
            macro_f1(confusions(truth, guesses, classes)),
        )

    alone = [
        (own * tilt).argmax(axis=1) for own, (_, tilt) in zip(confidences, model.member_tilts_, strict=True)
    ]
    singles = [system([i], "single", "plain", confidences[i], guesses) for i, guesses in enumerate(alone)]
    together = {
        each: (standard.fused(confidences, places, each) * model.tilt_).argmax(axis=1)
        for each in combining.every_combination(len(names))
    }
    combined = {
        each: system(each.members, each.way, each.weights, standard.mean(orders[each.way], each), guesses)
        for each, guesses in together.items()
    }
    best = int(np.argmax([f1 for f1, _ in model.member_tilts_]))
    fused = together[model.combination_]
    return Analysis(
        weighting=model.weighting,
        members=names,
        chosen=combined[model.combination_],
        best_single=singles[best],
        out_of_fold_f1=model.out_of_fold_f1_,
        accuracy=float((fused == truth).mean()),
        gain=_gain(truth, fused, alone[best], classes),
        systems=(*singles, *combined.values()),
        diversity=combining.diversity(confidences),
        curves=combining.curves(confidences)[
            :, np.linspace(0, len(truth) - 1, _CURVE_POINTS).astype(np.intp)
        ],
    )


def fuse(
    table: Any,
    *,
    text: str | None = None,
    label: str | None = None,
    group: str | None = None,
    words: int = 2,
    characters: int = 4,
    resampling: str = "smote",
    extra: Mapping[str, Any] | None = None,
    save: files.PathLike | None = None,
    seed: int = 0,
    workers: int | None = None,
) -> Fusion:
    """Train on four fifths of a labelled table, and test on the rest. `save` refits the best on all of it."""
    source = read_labelled(table, text, label)
    classes, codes = encoded(source.labels, len(source.texts), fewest=_PARTS)
    groups = (
        None
        if group is None
        else np.array(source.table.texts(source.table.named(group)), object)[source.places].tolist()
    )
    split = folds(codes, _PARTS, seed, groups or source.texts)[0]
    template = FusionClassifier(
        words=words, characters=characters, resampling=resampling, extra=extra, random_state=seed
    )
    models = [clone(template).set_params(weighting=weighting) for weighting in WEIGHTINGS]
    analyses = sorted(
        map_jobs(partial(_analyse, source.texts, codes, groups, split), models, workers=workers),
        key=lambda each: -each.out_of_fold_f1,
    )
    if save is not None:
        template.set_params(weighting=analyses[0].weighting, n_jobs=workers or -1).fit(
            source.texts, source.labels, groups
        ).save(save)
    return Fusion(
        source.table.name, classes.tolist(), len(split[0]), len(split[1]), tuple(analyses), source.notes
    )
