"""What an experiment returns."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from segmentanomaly import __version__
from segmentanomaly.errors import InputError
from segmentanomaly.evaluation.metrics import TOP, Threshold, sign_test
from segmentanomaly.evaluation.provenance import Options, Source
from segmentanomaly.features.base import Floats
from segmentanomaly.results import Result, plain_data

SIGNIFICANCE = 0.05


@dataclass(frozen=True, eq=False)
class Outcome:
    """One scorer on one task and size. `top`, `intervals` and `chance` are shares, by k."""

    task: str
    words: int
    method: str
    top: dict[int, float]
    intervals: dict[int, tuple[float, float]] = field(repr=False)
    chance: dict[int, float] = field(repr=False)
    ranks: Floats = field(repr=False)  # of the planted segment in each trial: 1 is first, and ties share
    hosts: tuple[str, ...] = field(repr=False)
    threshold: Threshold | None = field(repr=False)
    curve: list[tuple[float, float]] = field(repr=False)  # (recall, precision)
    seconds: float = field(repr=False)
    control: bool = field(repr=False)  # if so, lower is better
    whole_posts: bool = field(repr=False)  # if so, `words` played no part

    @property
    def setting(self) -> str:
        """The task and size, in words."""
        return self.task if self.whole_posts else f"{self.task}, {self.words} words"

    @property
    def title(self) -> str:
        return f"{self.setting} (a control: lower is better)" if self.control else self.setting


@dataclass(frozen=True)
class Comparison:
    """A sign test on the same trials.

    `wins` are the trials in which `first` ranks the planted segment higher, which in a control is worse.
    `better` allows for that: it is the scorer that the test favours, or None unless p is below 0.05.
    """

    task: str
    words: int
    first: str
    second: str
    wins: int
    losses: int
    p_value: float
    control: bool
    better: str | None


def compare(first: Outcome, second: Outcome) -> Comparison:
    wins, losses, p_value = sign_test(first.ranks, second.ranks)
    higher, lower = (first, second) if wins > losses else (second, first)
    favoured = lower if first.control else higher
    better = favoured.method if p_value < SIGNIFICANCE else None
    return Comparison(
        first.task, first.words, first.method, second.method, wins, losses, p_value, first.control, better
    )


@dataclass(frozen=True, eq=False)
class Evaluation(Result):
    """`result["auto"]` is an outcome, and so is `result["auto", "novels", 100]` among several tasks.

    `comparisons` set the first scorer against each other one.
    `features` rank the style features for each task, and "overall" for the tasks that are not controls.
    """

    kind: ClassVar[str] = "evaluation"

    seed: int
    outcomes: tuple[Outcome, ...]
    comparisons: tuple[Comparison, ...] = field(repr=False)
    features: dict[str, dict[str, float]] = field(repr=False)
    corpora: tuple[Source, ...] = field(repr=False)
    options: Options = field(repr=False)
    package_version: str = field(default=__version__, repr=False)

    def __getitem__(self, key: str | tuple[str | int, ...]) -> Outcome:
        wanted = set(key) if isinstance(key, tuple) else {key}
        found = [o for o in self.outcomes if wanted <= {o.method, o.task, o.words}]
        if len(found) != 1:
            raise InputError(
                f"{len(found)} outcomes match {key!r}. Give a method, and a task and size if need be."
            )
        return found[0]

    @property
    def ranks(self) -> dict[str, Floats]:
        """For each method, the rank in every trial."""
        methods = dict.fromkeys(outcome.method for outcome in self.outcomes)
        return {m: np.concatenate([o.ranks for o in self.outcomes if o.method == m]) for m in methods}

    def compare(self, first: str, second: str, *where: str | int) -> Comparison:
        return compare(self[first, *where], self[second, *where])

    def rows(self) -> list[dict[str, Any]]:
        tests = {(test.task, test.words, test.second): test for test in self.comparisons}
        rows = []
        for o in self.outcomes:
            row: dict[str, Any] = {
                "task": o.task,
                "words": o.words,
                "method": o.method,
                "trials": len(o.ranks),
            }
            for k in TOP:
                low, high = o.intervals[k]
                row |= {
                    f"top_{k}": o.top[k],
                    f"top_{k}_low": low,
                    f"top_{k}_high": high,
                    f"chance_{k}": o.chance[k],
                }
            row |= {f"threshold_{name}": value for name, value in (plain_data(o.threshold) or {}).items()}
            row |= {"seconds": o.seconds, "control": o.control, "whole_posts": o.whole_posts}
            rows.append(row | _sign_columns(tests.get((o.task, o.words, o.method))))
        return rows

    def __str__(self) -> str:
        return "\n".join(
            f"{o.title}, {o.method}: " + ", ".join(f"top {k} {o.top[k]:.1%}" for k in TOP)
            for o in self.outcomes
        )


def _sign_columns(test: Comparison | None) -> dict[str, Any]:
    """The test as the second scorer sees it, since it goes in that scorer's row."""
    return {
        "sign_against": test and test.first,
        "sign_higher": test and test.losses,
        "sign_lower": test and test.wins,
        "sign_p_value": test and test.p_value,
        "sign_better": test and test.better,
    }
