"""The injection experiment: plant a segment among fifty, and see where a scorer ranks it."""

from segmentanomaly.evaluation.experiment import evaluate
from segmentanomaly.evaluation.outcomes import Evaluation, Outcome
from segmentanomaly.evaluation.tasks import TASKS

__all__ = ["TASKS", "Evaluation", "Outcome", "evaluate"]
