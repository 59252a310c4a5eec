"""Posts that repeat another, word for word or nearly, found without comparing every pair."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from segmentanomaly.posts.terms import Terms
from segmentanomaly.text.keys import Keys, mix
from segmentanomaly.text.languages.base import word_set
from segmentanomaly.text.streams import Indices

_OVERLAP = 0.45  # of two posts' subject words, taken together
_FEWEST_SHARED = 5
_FEWEST_IF_SAME = 3  # subject words, where two posts have the very same ones
_HASHES = 24
_FEWEST_AGREEING = 5  # hashes; a pair at the least overlap has 11 on average
_AT_ONCE = 20_000  # pairs
# Many people write these unprompted, so they are no sign of copying.
_COURTESIES = word_set(
    "thanks thank thx cheers appreciate appreciated grateful glad welcome congratulations congrats please "
    "sorry help helps helped helpful useful works worked working solved fixed perfect perfectly great good "
    "nice awesome excellent brilliant really exactly totally completely agree agreed same problem issue "
    "question answer reply post sharing update news bump following anyone everyone everybody guys lot "
    "much here too again still having getting got"
)


def _telling_words(terms: Terms) -> sparse.csr_array:
    """Shape (posts, words), true where a post uses a subject word."""
    counts = terms.by_word.counts
    telling = np.array([word not in _COURTESIES for word in terms.words], bool)
    used = sparse.csr_array((telling[counts.indices], counts.indices, counts.indptr), counts.shape, copy=True)
    used.eliminate_zeros()
    return used


def _sketches(used: sparse.csr_array, hashes: Keys) -> np.ndarray:
    """MinHash, of shape (posts, hashes): two rows agree about as often as their words overlap."""
    words = used.indices.astype(np.intp)
    lowest = [
        np.minimum.reduceat(mix(mix(mix(hashes, seed), 0), 0).take(words), used.indptr[:-1])
        for seed in range(_HASHES)
    ]
    return np.stack(lowest, axis=1).astype(np.uint16)


def _likely_pairs(sketches: np.ndarray) -> Indices:
    """Shape (pairs, 2). Sorted by four hashes at a time, a post comes to lie beside its copies."""
    found = []
    for start in range(_HASHES):
        band = sketches.take(start + np.array([0, 1, 3, 7]), axis=1, mode="wrap")
        order = np.argsort(band.view(np.uint64).ravel(), kind="stable")
        ordered = sketches[order]
        alike = np.count_nonzero(ordered[1:] == ordered[:-1], axis=1) >= _FEWEST_AGREEING
        found.append((order[:-1] * len(order) + order[1:])[alike])
    return np.stack(np.divmod(np.unique(np.concatenate(found)), len(sketches)), axis=1)


def _are_copies(used: sparse.csr_array, pairs: Indices) -> np.ndarray:
    shared = used[pairs[:, 0]].multiply(used[pairs[:, 1]]).sum(axis=1)
    either = np.diff(used.indptr)[pairs].sum(axis=1) - shared
    return (shared == either) | ((shared >= _FEWEST_SHARED) & (shared >= _OVERLAP * either))


def families_of(terms: Terms) -> Indices:
    """A number for each post, which it shares with its copies and near-copies alone."""
    used = _telling_words(terms)
    count = used.shape[0]
    posts = np.flatnonzero(np.diff(used.indptr) >= _FEWEST_IF_SAME)
    if len(posts) < 2:
        return np.arange(count)
    used = used[posts]
    pairs = _likely_pairs(_sketches(used, terms.spellings.hashes))
    batches = np.array_split(pairs, len(pairs) // _AT_ONCE + 1)
    copies = posts[np.concatenate([batch[_are_copies(used, batch)] for batch in batches])]
    links = sparse.coo_array((np.ones(len(copies), bool), tuple(copies.T)), (count, count))
    return connected_components(links, directed=False)[1].astype(np.intp)
