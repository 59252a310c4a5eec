"""The choices that a scan offers."""

from collections.abc import Sequence
from dataclasses import dataclass

from segmentanomaly.errors import check_alpha
from segmentanomaly.readers.kinds import kept_kinds
from segmentanomaly.scorers.base import Scorer, Settings
from segmentanomaly.scorers.registry import make_scorer
from segmentanomaly.text.languages.recognise import recognise

FEWEST_KNOWN = 400  # words of known writing


@dataclass(frozen=True, kw_only=True)
class Options:
    """`alpha`, `keep` and `language` bear on the verdict. The others shape the segments and their scores."""

    alpha: float = 0.05
    keep: Sequence[str] = ()
    language: str | None = None
    method: str = "auto"
    words: int | None = None
    by_paragraph: bool = False
    distance: str = "cityblock"
    scale: bool = True
    groups: Sequence[str] | None = None
    model: str | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        check_alpha(self.alpha)
        kept_kinds(self.keep)
        recognise("", self.language or "en")
        self.scorer()

    def scorer(self) -> Scorer:
        return make_scorer(self.method, Settings(self.distance, self.scale, self.groups, self.seed))
