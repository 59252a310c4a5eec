"""What each post has in common with the others of its thread. Many threads of one size are taken at once."""

import numpy as np
from scipy import sparse

from segmentanomaly.posts.terms import Counted, Terms, rarity
from segmentanomaly.scorers.learned.bags import Floats
from segmentanomaly.scorers.learned.network import Question
from segmentanomaly.text.streams import Indices

_RANKS = np.array([600, 2_000, 7_000, 25_000])
_SHARES = np.array([0.01, 0.3, 0.6])


def _nearness(products: Floats, sizes: Floats, asking: Floats) -> list[Floats]:
    """From a thread's dot products: cosines with the nearest post, the second, all, their sum, and askers."""
    posts = products.shape[1]
    lengths = np.sqrt(np.einsum("tii->ti", products)) + 1e-6
    cosines = products / lengths[:, :, None] / lengths[:, None] * (1 - np.eye(posts, dtype=np.float32))
    ranked = np.sort(cosines - 2 * np.eye(posts, dtype=np.float32))
    weights = sizes**0.25
    toward = (cosines @ weights[..., None])[..., 0]
    rest = (weights * (toward + weights)).sum(axis=1, keepdims=True) - weights * (2 * toward + weights)
    # A post is vouched for by a post that others vouch for.
    standing = cosines.clip(0).sum(axis=2)
    vouched = (cosines * (standing[:, None] - cosines.clip(0))).sum(axis=2) / (
        standing.sum(axis=1, keepdims=True) - 2 * standing + 1e-2
    )
    answering = (cosines @ asking[..., None])[..., 0] / (asking.sum(axis=1, keepdims=True) - asking)
    return [
        ranked[..., -1],
        ranked[..., -2],
        cosines.sum(axis=2) / (posts - 1),
        toward / np.sqrt(rest.clip(1e-6)),
        vouched,
        answering,
    ]


def _lexical(counted: Counted, threads: Indices, sizes: Floats, asking: Floats) -> list[Floats]:
    count, posts = threads.shape
    own = counted.counts[threads.ravel()].tocoo()
    rows = own.row.astype(np.intp)
    ranks = counted.ranks[own.col]
    damped = 1 + np.log(own.data)
    _, columns = np.unique(rows // posts * own.shape[1] + own.col, return_inverse=True)
    others = (np.bincount(columns)[columns] - 1) / (posts - 1)
    weights = rarity(ranks)

    def by_post(values: Floats, cells: Indices | int = 0, width: int = 1) -> Floats:
        return (
            np.bincount(rows * width + cells, values, threads.size * width)
            .reshape(count, posts, width)
            .astype(np.float32)
        )

    found = []
    # The second weighting discounts what nearly every post says, which is often the whole board's subject.
    for values in (damped * weights, damped * weights**2 * (1.2 - others)):
        vectors = sparse.csr_array((values, (rows, columns)), (threads.size, len(columns) + 1))
        pairs = (vectors @ vectors.T).tocoo()
        products = np.zeros((threads.size, posts), np.float32)
        products[pairs.row, pairs.col % posts] = pairs.data
        found += [
            np.sqrt(values.clip(0))
            for values in _nearness(products.reshape(count, posts, posts), sizes, asking)
        ]
    cells = np.searchsorted(_RANKS, ranks) * (len(_SHARES) + 1) + np.searchsorted(_SHARES, others)
    shared = by_post(damped, cells, (len(_RANKS) + 1) * (len(_SHARES) + 1))
    covered = by_post(weights * others**2)[..., 0]
    coverable = (covered.sum(axis=1, keepdims=True) - covered) / (posts - 1)
    return [
        *found,
        *np.moveaxis(np.sqrt(shared / np.sqrt(sizes[..., None])), 2, 0),
        np.log1p(covered),
        np.log1p(coverable),
    ]


def question(terms: Terms, threads: Indices, embeddings: Floats | None = None) -> Question:
    """`threads` has shape (threads, posts) and holds rows of `terms`."""
    sizes = np.maximum(terms.lengths[threads], 1).astype(np.float32)
    questions = np.log1p(terms.questions[threads], dtype=np.float32)
    asking = (questions / np.sqrt(sizes) + 0.005).astype(np.float32)
    columns = [
        part
        for counted in (terms.by_word, terms.by_stem, terms.by_pair)
        for part in _lexical(counted, threads, sizes, asking)
    ]
    for vectors in (
        terms.meanings(threads.ravel()),
        *([] if embeddings is None else [embeddings[threads.ravel()]]),
    ):
        units = (vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6)).reshape(
            *threads.shape, -1
        )
        columns += _nearness(units @ units.mT, sizes, asking)
    lengths = np.log(sizes / 100)
    extras = np.stack([lengths, np.full_like(lengths, np.log(threads.shape[1] / 6))], axis=-1)
    return Question(
        np.stack([*columns, questions, np.sign(questions), lengths], axis=-1, dtype=np.float32),
        np.full((*threads.shape, 1), 100, np.float32),
        extras,
    )
