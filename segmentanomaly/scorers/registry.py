"""Scorers by name."""

from segmentanomaly.detectors.names import DETECTORS
from segmentanomaly.errors import choose
from segmentanomaly.scorers.base import Scorer, Settings
from segmentanomaly.scorers.guthrie import RULES, FeatureScorer
from segmentanomaly.scorers.learned import LEARNED, LearnedScorer

METHODS = tuple(dict.fromkeys((*LEARNED, *RULES, *DETECTORS)))


def make_scorer(method: str, settings: Settings) -> Scorer:
    name = str(method).lower()
    choose("method", name, dict.fromkeys(METHODS))
    return LearnedScorer(name) if name in LEARNED else FeatureScorer(name, settings)
