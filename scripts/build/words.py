"""Build the tables of word frequency, syllables and tone.

It needs `pip install wordfreq==3.1.1 empath==0.89 vaderSentiment==3.3.2`.
"""

import gzip
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from wordfreq import top_n_list

from scripts.common import DATA
from segmentanomaly.text import shipped
from segmentanomaly.text.keys import KeyIndex
from segmentanomaly.text.lexicon import BANDS, RANK_STEPS
from segmentanomaly.text.spellings import Spellings


def pronounced() -> dict[str, int]:
    """The syllables of each word's first pronunciation: a vowel carries a digit for its stress."""
    counts: dict[str, int] = {}
    with gzip.open(DATA / "train/cmudict/cmudict.gz", "rt", encoding="latin-1") as lines:
        for word, _, *sounds in map(str.split, lines):
            counts.setdefault(word.lower(), sum(sound[-1].isdigit() for sound in sounds))
    return counts


def word_table() -> dict[str, np.ndarray]:
    listed, syllables = top_n_list("en", BANDS[-1]), pronounced()
    by_rank = Spellings.of(listed).hashes
    spoken = Spellings.of(list(syllables)).hashes
    keys = np.union1d(by_rank, spoken)
    steps = np.full(len(keys) + 1, len(RANK_STEPS), np.uint8)
    counts = np.zeros(len(keys) + 1, np.uint8)
    np.minimum.at(
        steps, KeyIndex(keys).places(by_rank), np.searchsorted(RANK_STEPS, np.arange(len(listed)) + 1)
    )
    counts[KeyIndex(keys).places(spoken)] = list(syllables.values())
    return {"keys": keys, "steps": steps, "syllables": counts}


def _rows(package: str, file: str) -> list[list[str]]:
    path = Path(find_spec(package).origin).parent / file
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]


def tone_table() -> dict[str, np.ndarray]:
    lists = {
        name: sorted(w for w in set(words) if w and "_" not in w)
        for name, *words in _rows("empath", "data/categories.tsv")
    }
    rated = _rows("vaderSentiment", "vader_lexicon.txt")
    valences = {row[0]: float(row[1]) for row in rated if row[0].replace("-", "").replace("'", "").isalpha()}
    return {
        "categories": np.array(list(lists)),
        "members": np.array([" ".join(words) for words in lists.values()]),
        "valence_words": np.array(list(valences)),
        "valences": np.array(list(valences.values())),
    }


if __name__ == "__main__":
    shipped.save("words", word_table())
    shipped.save("tone", tone_table())
