"""The background tables: rates, classes of keys, axes of style and directions of genre."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy import linalg, sparse
from sklearn.linear_model import LogisticRegression

from scripts.detector.works import Work
from segmentanomaly.scorers.learned.background import KINDS, RATE_STEPS, UNKNOWN_RATE, Background
from segmentanomaly.scorers.learned.bags import Bags, Floats
from segmentanomaly.scorers.learned.evidence import AUTHOR_AXES, GENRE_AXES, NUISANCE_AXES
from segmentanomaly.scorers.learned.views import VIEW_SHIFT, View, key_of
from segmentanomaly.text import shipped
from segmentanomaly.text.keys import KeyIndex, Keys
from segmentanomaly.text.segments import size_bounds
from segmentanomaly.text.streams import Indices

KNOWN_KEYS, COMMON_KEYS, STYLE_KEYS = 450_000, 50_000, 2_000
REGISTER_WORDS, MEANINGS = 70_000, 40
KIND_OF = {"thesis": "academic", "novel": "fiction"}
STYLE_VIEWS = [View.MARK, View.FUNCTION_WORD, View.FUNCTION_PAIR, View.MASKED_PAIR, View.MASKED_TRIPLE]
STYLE_VIEWS += [View.SHAPE, View.SENTENCE, View.SPELLING]
HUMAN = ["human_essay", "human_news", "human_creative"]
MODEL = ["llm_essay", "llm_news", "llm_creative"]
DIRECTIONS = [
    (["opinion"], ["fact"]),
    (["opinion", "human_essay", "answers"], ["fact", "human_news", "native"]),
    (["mt", "human_translation"], ["fact", "native", "human_news"]),
    (["procedural"], ["fact", "opinion", "answers", "thesis", "novel"]),
    (MODEL, [*HUMAN, "thesis", "fact", "novel"]),
]


def chunks(works: Sequence[Work], words: int, most: int) -> Bags:
    """Pieces of about `words`, evenly spread over the works, with about `most` words in all."""
    sentences = Bags.joined([work.sentences for work in works])
    pieces = sentences.grouped(size_bounds(sentences.words, words))
    kept = min(len(pieces), max(1, len(pieces) * most // int(pieces.words.sum())))
    return pieces[np.linspace(0, len(pieces) - 1, kept).astype(np.intp)]


def grouped(works: Sequence[Work], field: str) -> dict[str, list[Work]]:
    groups = defaultdict(list)
    for work in works:
        groups[getattr(work, field)].append(work)
    return groups


def matrix(pieces: Bags, keys: Keys) -> sparse.csr_array:
    """Counts of shape (pieces, keys)."""
    tally, order = pieces.tally(), np.argsort(keys)
    columns = np.append(order, -1)[KeyIndex(keys[order]).places(tally.keys)][tally.columns]
    used = columns >= 0
    cells = (tally.owners[used].astype(np.int32), columns[used].astype(np.int32))
    return sparse.csr_array((tally.counts[used], cells), (len(pieces), len(keys)))


def _above_median(values: Floats, strata: Indices) -> np.ndarray:
    above = np.zeros(len(values), bool)
    for stratum in np.unique(strata):
        members = strata == stratum
        above[members] = values[members] > np.median(values[members])
    return above


def fit_background(works: Sequence[Work]) -> Background:
    registers = grouped([work for work in works if work.family != "mixed"], "register")
    tallies, words = [], []
    for members in registers.values():
        blocks = chunks(members, 1_000, REGISTER_WORDS)
        tally = blocks.tally()
        tallies.append((tally.keys, tally.totals, np.bincount(tally.columns).astype(np.float32)))
        words.append(blocks.words.sum())
    kinds = np.array([KINDS.index(KIND_OF.get(members[0].family, "other")) for members in registers.values()])

    keys, spread = np.unique(np.concatenate([own for own, _, _ in tallies]), return_counts=True)
    # A rare word is worth more than a rare phrase.
    worth = (
        spread * np.where(np.isin(keys >> VIEW_SHIFT, [View.CONTENT_WORD, View.STEM]), 2.5, 1) * (spread > 1)
    )
    kept = np.sort(np.argsort(-worth, kind="stable")[:KNOWN_KEYS])
    keys, spread, worth = keys[kept], spread[kept], worth[kept]
    counts = np.zeros((len(words), len(keys) + 1), np.float32)
    blocks_with = np.zeros(len(keys) + 1, np.float32)
    for row, (own, totals, blocks_of) in zip(counts, tallies, strict=True):
        places = KeyIndex(keys).places(own)
        row[places] = totals
        blocks_with[places] += blocks_of
    counts = counts[:, :-1]
    blocks_with = blocks_with[:-1]
    sizes = np.array(words, np.float32)

    # One writer's pet word must not pass for common, so large counts are capped at a few times the mean.
    capped = np.minimum(counts, 3 * counts.sum(axis=0) / spread.astype(np.float32))
    pooled = capped.sum(axis=0) / sizes.sum()
    by_kind = np.column_stack(
        [(capped[kinds == k].sum(0) + 4e5 * pooled) / (sizes[kinds == k].sum() + 4e5) for k in range(3)]
    )
    strata = (keys >> VIEW_SHIFT) * 100 + (2 * np.log2(blocks_with)).astype(np.intp)
    classes = _above_median(counts.sum(axis=0) / blocks_with, strata) + 2 * _above_median(
        blocks_with / spread, strata
    )

    is_style = np.isin(keys >> VIEW_SHIFT, STYLE_VIEWS)
    boost = np.where(np.isin(keys >> VIEW_SHIFT, [View.MARK, View.FUNCTION_WORD, View.SPELLING]), 8, 1)
    style = np.argsort(-(pooled * boost * is_style), kind="stable")[:STYLE_KEYS]
    worth[style] = -1
    common = np.append(style, np.argsort(-worth, kind="stable")[: COMMON_KEYS - STYLE_KEYS])
    rows = np.full(len(keys) + 1, COMMON_KEYS, np.uint16)
    rows[common] = np.arange(COMMON_KEYS)
    coded = (np.log(by_kind / UNKNOWN_RATE) * RATE_STEPS).round().clip(2, 255)
    return Background(
        keys=keys,
        kind_rates=np.vstack([coded, [0, 0, 0]]).astype(np.uint8),
        classes=np.append(classes, 0).astype(np.uint8),
        common=rows,
        register_counts=np.ascontiguousarray(
            (2 * np.sqrt(counts[:, common].T)).round().clip(0, 255), np.uint8
        ),
        register_words=sizes,
        register_kinds=kinds.astype(np.uint8),
        axes=fit_axes(works, keys[style], pooled[style]),
        directions=fit_directions(works, keys[common], pooled[common]),
        meanings=meanings_of(keys[common], pooled[common]),
    )


def meanings_of(keys: Keys, rates: Floats) -> np.ndarray:
    """The first dimensions of the shipped word vectors, for the keys that are words."""
    table = shipped.table("meanings")
    vectors = np.zeros((len(keys), MEANINGS))
    for view in (View.CONTENT_WORD, View.NAME):
        own = key_of(view, table["keys"])
        order = np.argsort(own)
        vectors += table["vectors"][
            np.append(order, len(order))[KeyIndex(own[order]).places(keys)], :MEANINGS
        ]
    return (vectors * np.log(1e-3 / rates.clip(1e-6, 5e-4))[:, None] / 6).round().astype(np.int8)


def fit_axes(works: Sequence[Work], keys: Keys, rates: Floats) -> Floats:
    """Axes that part authors of one genre, that part genres, and along which one author wanders."""
    scale = 10 / np.sqrt(rates + 2e-4)  # gives 100 words about unit variance
    within = np.zeros((len(keys), len(keys)), np.float32)
    rows = 0
    between = []
    genres = []
    families = grouped(works, "family")
    for family, weight in (("novel", 1), ("thesis", 1), ("human_news", 0.6)):
        means = []
        for members in grouped(families[family], "author").values():
            pieces = chunks(members, 400, 30_000)
            values = matrix(pieces, keys).toarray() * scale / pieces.words[:, None].astype(np.float32)
            means.append(values.mean(axis=0))
            centred = (values - means[-1]) * np.sqrt(pieces.words[:, None] / 100).astype(np.float32)
            within += centred.T @ centred
            rows += len(values) - 1
        between.append(weight * (means - np.mean(means, axis=0)))
    for members in families.values():
        pieces = chunks(members, 2_000, 40_000)
        genres.append(matrix(pieces, keys).sum(axis=0) * scale / pieces.words.sum())

    values, vectors = linalg.eigh(within / rows)
    whiten = vectors / np.sqrt(values.clip(0) + 0.5)
    authors = linalg.svd(np.vstack(between) @ whiten, full_matrices=False)[2][:AUTHOR_AXES]
    kinds = linalg.svd((genres - np.mean(genres, axis=0)) @ whiten, full_matrices=False)[2][:GENRE_AXES]
    axes = (
        np.hstack([whiten @ authors.T, whiten @ kinds.T, whiten[:, ::-1][:, :NUISANCE_AXES]]) * scale[:, None]
    )
    return axes.astype(np.float32)


def fit_directions(works: Sequence[Work], keys: Keys, rates: Floats) -> Floats:
    families = grouped(works, "family")
    scale = (rates + 1e-4) ** -0.25 / 10

    def rows(names: list[str]) -> sparse.csr_array:
        pieces = Bags.joined([chunks(families[name], 100, 450_000 // len(names)) for name in names])
        table = matrix(pieces, keys)
        table.data = (
            (1 + np.log(table.data))
            * scale[table.indices]
            * np.repeat(100 / pieces.words, np.diff(table.indptr))
        )
        return table

    directions = []
    for sides in DIRECTIONS:
        positive, negative = map(rows, sides)
        labels = np.repeat([1, 0], [positive.shape[0], negative.shape[0]])
        model = LogisticRegression(C=0.02, class_weight="balanced").fit(
            sparse.vstack([positive, negative]), labels
        )
        directions.append(100 * model.coef_[0] * scale)
    return np.column_stack(directions).astype(np.float32)
