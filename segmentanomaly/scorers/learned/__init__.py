"""Scorers whose weights were learned from passages planted in other people's writing."""

from segmentanomaly.scorers.learned.scorer import LEARNED, LearnedScorer

__all__ = ["LEARNED", "LearnedScorer"]
