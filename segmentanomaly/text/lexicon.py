"""What the shipped tables know of a word: its syllables, its frequency and its sentiment."""

import re
from functools import cache

import numpy as np
from numpy.typing import NDArray

from segmentanomaly.text import shipped
from segmentanomaly.text.languages import Language
from segmentanomaly.text.spellings import Spellings
from segmentanomaly.text.streams import Indices

_STEPS_PER_DOUBLING = 12
BANDS = (1_000, 5_000, 10_000, 50_000, 100_000, 200_000, 300_000)
# The ranks at which the table's one-byte steps end. Every band ends at one of them.
RANK_STEPS = np.union1d(BANDS, (2 ** (np.arange(18 * _STEPS_PER_DOUBLING) / _STEPS_PER_DOUBLING)).round())
UNLISTED_RANK = 1_000_000


def ranks(words: Spellings) -> NDArray[np.float64]:
    """Each word's rank in English by frequency, rounded up to a step."""
    steps = shipped.table("words")["steps"][shipped.index("words").places(words.hashes)]
    return np.append(RANK_STEPS, UNLISTED_RANK)[steps]


def guess_syllables(word: str, language: Language) -> int:
    """Vowel groups, less a silent ending."""
    return max(1, len(re.findall(language.nucleus, re.sub(language.silent_ending, "", word))))


def syllables(words: Spellings, language: Language) -> Indices:
    counts = np.zeros(len(words.lowered), np.intp)
    if language.code == "en":
        counts += shipped.table("words")["syllables"][shipped.index("words").places(words.hashes)]
    for place in np.flatnonzero(counts == 0).tolist():
        counts[place] = sum(guess_syllables(part, language) for part in words.lowered[place].split("-"))
    return counts


@cache
def valences() -> dict[str, float]:
    """VADER's sentiment of each English word, from -4 to 4."""
    table = shipped.table("tone")
    return dict(zip(table["valence_words"].tolist(), table["valences"].tolist(), strict=True))


@cache
def tone_categories() -> dict[str, frozenset[str]]:
    """Empath's word lists."""
    table = shipped.table("tone")
    lists = zip(table["categories"].tolist(), table["members"].tolist(), strict=True)
    return {name: frozenset(words.split()) for name, words in lists}
