"""Sentence boundaries, from how one chunk ends and the next one opens."""

import re

import numpy as np
from numpy.typing import NDArray

from segmentanomaly.text.languages import Language

LOWER, DIGIT, CAPITAL, CAPITAL_FUNCTION_WORD, CLOSER, OTHER = range(6)
OPEN, FULL_STOP, SOFT_STOP, ABBREVIATION, NUMBER_SIGN, ITEM_NUMBER = range(6)

_BREAKS = np.array(
    [  # lower, digit, capital, capital function word, closer, other
        [0, 0, 0, 0, 0, 0],  # open
        [1, 1, 1, 1, 0, 1],  # full stop
        [0, 1, 1, 1, 0, 1],  # soft stop: "Stop!" she said
        [0, 0, 0, 1, 0, 0],  # abbreviation
        [1, 0, 1, 1, 0, 1],  # number sign: No. 5
        [0, 1, 1, 1, 0, 1],  # item number, unless it opens a paragraph
    ],
    dtype=bool,
)
_STOPS = ".!?。؟।"
_CITATION_MARK = re.compile(r"(?<=[a-z)\"][.!?])(?:\[[\d,-]{1,12}\]|\d{1,3})$")
_RUN_ON = 200  # chunks; text without stops is cut, so that it still has segments


def opening_of(core: str, language: Language) -> int:
    first = core[:1]
    if first.islower():
        return LOWER
    if first.isupper():
        return CAPITAL_FUNCTION_WORD if core.lower() in language.function_words else CAPITAL
    if first.isdigit():
        return DIGIT
    return CLOSER if core and not core.strip("\"')]!?.,;:") else OTHER


def ending_of(chunk: str, abbreviated: bool) -> int:
    if chunk[-1:].isdigit() or chunk[-1:] == "]":
        chunk = _CITATION_MARK.sub("", chunk)
    bare = chunk.rstrip("\"')]")
    if not bare or bare[-1] not in _STOPS:
        return OPEN
    if bare[-1] != "." or bare.endswith(".."):
        return SOFT_STOP
    if abbreviated:
        return ABBREVIATION
    if bare != chunk:
        return SOFT_STOP
    if len(bare) <= 3 and bare[:-1].isdigit():
        return ITEM_NUMBER
    return NUMBER_SIGN if bare.lower() == "no." else FULL_STOP


def sentence_openers(
    openings: NDArray[np.intp], endings: NDArray[np.intp], opens_paragraph: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """For each chunk, whether a sentence starts with it."""
    endings = np.where(opens_paragraph & (endings == ITEM_NUMBER), OPEN, endings)
    # A quotation mark that stands alone carries on the stop before it.
    lone = np.flatnonzero((openings[1:] == CLOSER) & (endings[1:] == OPEN) & (endings[:-1] != OPEN))
    endings[lone + 1] = SOFT_STOP
    opens = opens_paragraph.copy()
    opens[1:] |= _BREAKS[endings[:-1], openings[1:]]

    firsts = np.flatnonzero(opens)
    lengths = np.diff(firsts, append=len(opens))
    for first, length in zip(firsts[lengths > _RUN_ON], lengths[lengths > _RUN_ON], strict=True):
        pieces = 2 * length // _RUN_ON
        opens[first + np.arange(pieces) * length // pieces] = True
    return opens
