"""Build small word vectors from MiniLM. It needs `pip install wordfreq==3.1.1`."""

import numpy as np
from wordfreq import top_n_list

from segmentanomaly.posts.embedding import embed
from segmentanomaly.posts.terms import COMMON
from segmentanomaly.text import shipped
from segmentanomaly.text.spellings import Spellings

WORDS, DIMENSIONS, DROPPED = 30_000, 96, 1

if __name__ == "__main__":
    words = [word for word in top_n_list("en", WORDS)[COMMON:] if word.isalpha() and len(word) > 1]
    keys, places = np.unique(Spellings.of(words).hashes, return_index=True)
    vectors = embed([words[place] for place in places])
    vectors -= vectors.mean(axis=0)
    # The first component says how common a word is, not what it means.
    reduced = vectors @ np.linalg.svd(vectors, full_matrices=False)[2][DROPPED : DROPPED + DIMENSIONS].T
    coded = (reduced / reduced.std() * 3).round().clip(-15, 15)
    shipped.save(
        "meanings", {"keys": keys, "vectors": np.vstack([coded, np.zeros(DIMENSIONS)]).astype(np.int8)}
    )
