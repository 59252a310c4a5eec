"""Emotional tone: the share of words in each category of a dictionary."""

import numpy as np
from scipy import sparse

from segmentanomaly.features.base import Categories, Counted, percent, ratio
from segmentanomaly.text import lexicon
from segmentanomaly.text.languages import ENGLISH
from segmentanomaly.text.segments import Segments


def tone(segments: Segments, categories: Categories | None = None) -> Counted:
    """Empath's categories, or the caller's, and for English three columns from VADER."""
    words = segments.prose.words
    places = {word: place for place, word in enumerate(words.types)}
    cells = (np.ones(len(words.ids)), words.ids, words.bounds[segments.bounds])
    counts = sparse.csr_array(cells, shape=(len(segments), len(places))).tocsc()
    sums = {
        f"about_{name}": counts[:, sorted({places[w] for w in map(str.lower, members) if w in places})].sum(
            axis=1
        )
        for name, members in (categories or lexicon.tone_categories()).items()
    }
    features = list(map(percent, sums))
    if segments.prose.language is ENGLISH:
        valences = np.array([lexicon.valences().get(word, 0.0) for word in words.types])
        columns = {"positive": valences > 0, "negative": valences < 0, "valence": np.abs(valences)}
        sums |= {name: counts @ column for name, column in columns.items()}
        features += [
            percent("positive"),
            percent("negative"),
            ratio("mean_absolute_valence", "valence", "words"),
        ]
    return Counted(sums, features)
