"""Which columns of the evidence come from what, for blinding `style` and for the ablation."""

from collections.abc import Collection

import numpy as np

from segmentanomaly.scorers.learned.background import CLASSES
from segmentanomaly.scorers.learned.evidence import BANDS, STATES
from segmentanomaly.scorers.learned.views import View

SUBJECT_VIEWS = (
    View.CONTENT_WORD,
    View.NAME,
    View.MIXED_PAIR,
    View.CONTENT_PAIR,
    View.STEM,
    View.PHRASE,
    View.ENDING,
)
_VIEWS = np.concatenate([np.repeat(np.arange(len(View)), size) for size in (BANDS * STATES, *[CLASSES] * 3)])
OVERLAPS = np.arange(len(View) * BANDS * STATES)
LIKELIHOODS = np.arange(len(OVERLAPS), len(_VIEWS))
DIRECTIONS = len(_VIEWS) + np.arange(5)
HABITS = DIRECTIONS[-1] + 1 + np.arange(24)
MEANINGS = HABITS[-1] + 1 + np.arange(4)


def of_views(views: Collection[View]) -> np.ndarray:
    return np.flatnonzero(np.isin(_VIEWS, list(views)))
