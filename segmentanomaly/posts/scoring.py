"""How far each post is from its thread, its board and its author's other posts."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from segmentanomaly.detectors.points import Floats
from segmentanomaly.posts.cleaning import own_prose
from segmentanomaly.posts.copies import families_of
from segmentanomaly.posts.evidence import question
from segmentanomaly.posts.groups import Groups
from segmentanomaly.posts.terms import Terms, rarity, terms_of
from segmentanomaly.scorers.learned import LearnedScorer
from segmentanomaly.scorers.learned.network import answer, shipped_network
from segmentanomaly.text import shipped
from segmentanomaly.text.segments import as_given
from segmentanomaly.text.streams import Indices

FEWEST = {"thread": 3, "board": 20, "author": 5}  # posts with words
LONGEST_THREAD = 40  # a longer one drifts, and is taken in stretches
LENGTHS = np.array([1, 8, 20, 50, 120, 300, 1_000])
_AT_ONCE = 5_000  # posts


def without_length(scores: Floats, lengths: Indices, trend: Floats) -> Floats:
    """`trend` is the usual score at each of LENGTHS."""
    return scores - np.interp(np.log(np.maximum(lengths, 1)), np.log(LENGTHS), trend)


def thread_scores(
    terms: Terms, threads: Sequence[Indices], embeddings: np.ndarray | None = None
) -> tuple[Floats, Floats]:
    """Each post's score, and the chance that an untouched thread has a post so far off.

    NaN if it is in none.
    """
    name = "threads" if embeddings is None else "threads_embedded"
    levels = shipped.table(f"{name}_levels")
    logits = np.full(len(terms.lengths), np.nan)
    stretches = np.ones(len(terms.lengths))
    by_size = defaultdict(list)
    for thread in threads:
        parts = np.array_split(thread, -(-len(thread) // LONGEST_THREAD))
        stretches[thread] = len(parts)
        for part in parts:
            by_size[len(part)].append(part)
    for size, alike in by_size.items():
        for batch in np.array_split(np.array(alike), -(-len(alike) * size // _AT_ONCE)):
            logits[batch] = answer(shipped_network(name, True), question(terms, batch, embeddings))[..., 0]
    chances = np.exp(np.interp(logits, levels["logits"], np.log(levels["shares"])))
    return without_length(logits, terms.lengths, levels["trend"]), 1 - (1 - chances) ** stretches


def board_scores(terms: Terms, board: Indices, threads: Indices) -> Floats:
    """How little the board's other threads help to predict a post's words.

    The unit is the deviation among posts of its length.
    """
    own = terms.by_stem.counts[board].tocoo()
    lengths = terms.lengths[board]
    _, in_thread = np.unique(threads[board][own.row] * own.shape[1] + own.col, return_inverse=True)
    _, term = np.unique(own.col, return_inverse=True)
    elsewhere = np.bincount(term)[term] - np.bincount(in_thread)[in_thread]
    ranks = terms.by_stem.ranks[own.col]
    expected = lengths.sum() * 0.08 / np.minimum(ranks, 30_000)
    weights = np.sqrt(own.data) * rarity(ranks)
    help_ = np.bincount(own.row, weights * np.log((elsewhere + 0.5) / (expected + 0.5)), len(board))
    gaps = -help_ / (np.bincount(own.row, weights, len(board)) + 5)
    scores = np.zeros(len(board))
    for alike in np.array_split(np.argsort(lengths, kind="stable"), np.clip(len(board) // 60, 1, 8)):
        centred = gaps[alike] - np.median(gaps[alike])
        scores[alike] = centred / max(1.4826 * np.median(np.abs(centred)), 0.1)
    return scores


def author_scores(texts: Sequence[str], authors: Sequence[Indices], language: str) -> Floats:
    """NaN for a post that is in none of the lists."""
    scores = np.full(len(texts), np.nan)
    scorer = LearnedScorer("style")
    batch: list[Indices] = []
    parts = [part for posts in authors for part in np.array_split(posts, -(-len(posts) // 200))]
    for place, posts in enumerate(parts, 1):
        batch.append(posts)
        if place == len(parts) or sum(map(len, batch)) >= _AT_ONCE:
            bags = scorer.count(as_given([texts[i] for own in batch for i in own], language=language))
            start = 0
            for own in batch:
                scores[own] = scorer.score(bags.span(start, start := start + len(own)))
            batch = []
    return scores


def _one_group(terms: Terms, usable: np.ndarray, fewest: int) -> Groups:
    return Groups.of([""] * len(usable), usable, families_of(terms), fewest)


def _one_thread(posts: list[str]) -> Floats:
    terms = terms_of(list(map(own_prose, posts)))
    thread = _one_group(terms, terms.lengths > 0, FEWEST["thread"])
    return np.nan_to_num(thread.spread(thread_scores(terms, thread.members)[0]), nan=-99)


def _one_author(posts: list[str]) -> Floats:
    prose = list(map(own_prose, posts))
    author = _one_group(terms_of(prose), np.ones(len(posts), bool), 2)
    return np.nan_to_num(author.spread(author_scores(prose, author.members, "en")), nan=-99)


SCORERS: dict[str, Callable[[list[str]], Floats]] = {"thread": _one_thread, "author": _one_author}
