"""A score for each segment: Guthrie's five methods, the learned scorers and any detector."""

from segmentanomaly.scorers.ranking import Ranking, rank
from segmentanomaly.scorers.registry import METHODS

__all__ = ["METHODS", "Ranking", "rank"]
