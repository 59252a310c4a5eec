"""The steps of the build. Each is cached in a working folder, so a build can resume."""

import multiprocessing
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import joblib
import numpy as np
import torch

from scripts.detector import examples, training
from scripts.detector.examples import Example
from scripts.detector.levels import Honest
from scripts.detector.planting import Planter
from scripts.detector.tables import fit_background
from scripts.detector.works import FOLDS, Work, development_works, training_works
from segmentanomaly.parallel import all_cores
from segmentanomaly.scorers.learned.background import Background
from segmentanomaly.scorers.learned.network import Question, Weights, ensemble, forward

EXAMPLES = {"ranker": 12_000, "verdict": 14_000, "reference": 8_000}  # in each fold
EPOCHS = {"ranker": 6, "verdict": 5, "reference": 5}
HONEST = {  # documents in each fold
    "verdict": {"thesis": 1_200, "novel": 1_200, "foreign": 600, "learner": 300}
    | dict.fromkeys(("fact", "opinion", "human_essay", "human_news", "human_creative", "answers"), 200),
    "reference": {"thesis": 500, "novel": 500, "human_news": 400, "forum": 300, "answers": 400},
}
_inherited: list[Callable[[int], Any]] = []


def _call_inherited(fold: int) -> Any:
    torch.set_num_threads(1)
    return _inherited[-1](fold)


def for_each_fold(work: Callable[[int], Any]) -> list[Any]:
    """In forked processes, which share the texts and examples without a copy."""
    _inherited.append(work)
    with multiprocessing.get_context("fork").Pool(min(all_cores(), FOLDS)) as pool:
        _inherited.clear()
        return pool.map(_call_inherited, range(FOLDS), 1)


def logits_of(weights: Weights, example: Example) -> np.ndarray:
    return forward(
        weights, Question(**{name: values.astype(np.float32) for name, values in example.arrays.items()})
    )


class Build:
    """Fold `k` is always judged with tables and networks fitted on the other folds."""

    def __init__(self, folder: Path, *, english: bool) -> None:
        self.folder = folder / ("english" if english else "any_language")
        self.english = english
        self.folder.mkdir(parents=True, exist_ok=True)

    def _cached(self, name: str, make: Callable[[], Any]) -> Any:
        path = self.folder / f"{name}.joblib"
        if path.exists():
            return joblib.load(path)
        made = make()
        joblib.dump(made, path)
        return made

    @cached_property
    def works(self) -> list[Work]:
        return self._cached("works", lambda: training_works(self.english))

    def background(self, fold: int | None) -> Background | None:
        """Fitted without this fold."""
        if not self.english:
            return None
        return self._cached(
            f"background{fold}", lambda: fit_background([w for w in self.works if w.fold != fold])
        )

    def examples(self, name: str) -> list[list[Example]]:
        def of_fold(fold: int) -> list[Example]:
            planter = Planter([w for w in works if w.fold == fold], fold)
            background = self.background(fold)
            made = []
            draw = examples.verdict_document if name == "verdict" else examples.with_known_writing
            while len(made) < EXAMPLES[name] // (1 if self.english else 2):
                if name == "ranker":
                    made += filter(None, [examples.ranker_example(planter, background)])
                elif planted := draw(planter):
                    made.append(examples.verdict_example(planted, background, ensemble([rankers[fold]])))
            return made

        works = self.works
        rankers = [] if name == "ranker" else self.networks("ranker")
        return self._cached(f"{name}_examples", lambda: for_each_fold(of_fold))

    def train(self, name: str, folds: list[list[Example]], without: Sequence[int] = ()) -> list[Weights]:
        loss, heads = (training.ranker_loss, 2) if name == "ranker" else (training.verdict_loss, 1)

        def member(fold: int) -> Weights:
            others = [example for other in range(FOLDS) if other != fold for example in folds[other]]
            return training.fit(others, loss, heads, epochs=EPOCHS[name], seed=fold, without=without)

        return for_each_fold(member)

    def networks(self, name: str) -> list[Weights]:
        return self._cached(name, lambda: self.train(name, self.examples(name)))

    def honest_examples(self, name: str) -> list[list[Example]]:
        def of_fold(fold: int) -> list[Example]:
            planter = Planter([w for w in works if w.fold == fold], 100 + fold)
            background = self.background(fold)
            draw = examples.clean_document if name == "verdict" else examples.with_known_writing
            families = [
                family
                for family, count in HONEST[name].items()
                if family in planter.families
                for _ in range(count)
            ]
            documents = filter(None, (draw(planter, family) for family in families))
            return [
                examples.verdict_example(planted, background, ensemble([rankers[fold]]))
                for planted in documents
            ]

        works = self.works + development_works(self.english)
        rankers = self.networks("ranker")
        return self._cached(f"{name}_honest", lambda: for_each_fold(of_fold))

    def honest(self, name: str) -> list[Honest]:
        """The statistics of "verdict", "reference" or "subject" on honest documents."""
        source = "verdict" if name == "subject" else name
        return [
            Honest(
                e.family,
                e.author,
                e.words,
                e.kinds,
                e.subject if name == "subject" else statistic(weights, e),
            )
            for weights, fold in zip(self.networks(source), self.honest_examples(source), strict=True)
            for e in fold
        ]


def statistic(weights: Weights, example: Example) -> float:
    return float(np.logaddexp.reduce(logits_of(weights, example)[:, 0]))
