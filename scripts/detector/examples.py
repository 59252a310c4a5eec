"""Training examples for the three networks: planted documents, reduced to questions and answers."""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from scripts.detector.planting import Excerpt, Planted, Planter
from segmentanomaly.documents.candidates import Survey, tile_size
from segmentanomaly.documents.search import PART_WORDS
from segmentanomaly.scorers.learned.background import Background
from segmentanomaly.scorers.learned.bags import Bags
from segmentanomaly.scorers.learned.evidence import Norm
from segmentanomaly.scorers.learned.network import Weights
from segmentanomaly.scorers.learned.scorer import tile_question
from segmentanomaly.text.segments import size_bounds
from segmentanomaly.text.streams import bounds_of

MOST_TILES = 52
LONG_HOSTS = ("thesis", "novel", "foreign")
SHORT_HOSTS = {"fact": 3, "opinion": 2, "human_essay": 5, "human_news": 3, "human_creative": 3, "answers": 4}
INTO_LONG = {"on_topic": 48, "another": 18, "llm": 3, "mt": 0.5}
INTO_SHORT = {"on_topic": 36, "another": 8, "llm": 12, "mt": 2, "borrowed": 14}
INTO_NEWS = {"opinion": 45, "mt": 30, "human_translation": 10, "procedural": 15}


@dataclass
class Example:
    """`truth` is each part's overlap with what was planted."""

    family: str
    author: str
    sort: str
    words: int
    planted_words: int
    kinds: np.ndarray
    truth: np.ndarray
    arrays: dict[str, np.ndarray] = field(repr=False)
    subject: float = 0


def _example(planted: Planted, norm: Norm, truth: np.ndarray, arrays: dict[str, np.ndarray]) -> Example:
    words, host = planted.sentences.words, planted.host
    small = {
        name: values.astype(np.float32 if "words" in name else np.float16) for name, values in arrays.items()
    }
    sizes = int(words.sum()), int(words[planted.odd].sum())
    return Example(host.family, host.author, planted.sort, *sizes, norm.expected.kinds, truth, small)


def _segments(planter: Planter) -> Planted | None:
    """Whole segments, one of them planted, as `rank` gets them."""
    size = planter.one_of([100] * 15 + [25, 50, 200, 300, 500, 1000])
    count = 50 if planter.random.random() < 0.75 else planter.between(3, 50)
    family = planter.weighted({"thesis": 37, "novel": 33, "news": 30})
    if family == "news":
        sort = planter.weighted(INTO_NEWS)
        if sort not in planter.families:
            return None
        sources = (
            ["fact"]
            if sort == "opinion"
            else planter.one_of([["fact"], ["fact", "native", "human_news"], ["fact", "native"]])
        )
        work = planter.work("fact")
        passage = planter.running(sort, size)
        pieces = [planter.running(sources[n % len(sources)], size) for n in range(count)]
    else:
        sort = planter.weighted(INTO_LONG | {"control": 30})
        work = planter.prolific(family, 7 if sort == "control" else 1)
        host = planter.excerpt(work, min(count * (size + 14), work.words * 2 // 3))
        bounds = size_bounds(host.sentences.words, size)[: count + 1]
        pieces = [host.sentences.span(a, b) for a, b in pairwise(bounds)]
        passage = planter.intruder(host, sort, size)
    if passage is None:
        return None
    tiles = Bags.joined([piece.grouped(np.array([0, len(piece)])) for piece in [passage, *pieces]])
    return Planted(tiles, np.arange(len(tiles)) == 0, work, sort)


def _document(planter: Planter, sorts: dict[str, float], longest: int) -> Planted | None:
    """Running text, as `scan` gets it."""
    family = planter.weighted(
        {"thesis": 50, "novel": 28, "mixed": 2} | {k: 1.3 * v for k, v in SHORT_HOSTS.items()}
    )
    if family == "mixed":
        return planter.mixed()
    words = planter.one_of(
        [4000, 4000, planter.between(450, 4000), planter.between(450, min(12_000, longest))]
    )
    if planter.random.random() < 0.035:
        words = planter.between(min(12_000, longest), longest)
    sort = planter.weighted((INTO_LONG if family in LONG_HOSTS else INTO_SHORT) | sorts)
    work = planter.work(family, words if family in LONG_HOSTS else 450)
    words = min(words, work.words)
    length = min(planter.one_of([300, planter.between(100, min(words / 2, 4000))]), max(words // 2, 100))
    count = max(1, min(planter.one_of([1] * 7 + [2, 2, 3]), words // (2 * length)))
    lengths = [length, *(planter.between(100, 1.5 * length) for _ in range(count - 1))]
    return planter.plant(planter.excerpt(work, words), sort, lengths)


def ranker_example(planter: Planter, background: Background | None) -> Example | None:
    running = planter.random.random() < 0.25
    planted = _document(planter, {"control": 15}, 4000) if running else _segments(planter)
    if planted is None:
        return None
    words = planted.sentences.words
    bounds = size_bounds(words, tile_size(words.sum())) if running else np.arange(len(words) + 1)
    norm = Norm(planted.sentences.grouped(bounds), background)
    truth = np.diff(bounds_of(words * planted.odd)[bounds]) / norm.tiles.words
    if len(truth) > MOST_TILES or truth.max() < 0.6 or truth.min() > 0:
        return None
    asked = tile_question(norm)
    return _example(
        planted, norm, truth, {"tiles": asked.tiles, "tile_words": asked.tile_words, "extras": asked.extras}
    )


def clean_document(planter: Planter, family: str) -> Planted | None:
    work = planter.work(family, 500)
    words = planter.between(500, PART_WORDS if planter.random.random() < 0.15 else 8000)
    return planter.plant(planter.excerpt(work, words), "clean", [])


def with_known_writing(planter: Planter, family: str | None = None) -> Planted | None:
    """A document, and other writing by its supposed author. Given a `family`, a clean one."""
    sort = "clean" if family else planter.weighted({"clean": 45, "whole": 30, "on_topic": 18, "llm": 7})
    family = family or planter.weighted(
        {"thesis": 28, "novel": 30, "human_news": 14, "forum": 8, "answers": 20}
    )
    work = planter.work(family, 200)
    if family == "novel":  # known writing is another book, seldom another chapter
        work = planter.prolific(family, 6)
    host = planter.excerpt(work, planter.between(130, planter.one_of([1000, 6000])))
    known = planter.by_the_same(host, planter.between(450, planter.one_of([2000, 12_000])))
    if family == "answers":  # one person's answers to different questions, joined
        cut = int(planter.random.integers(1, len(work.sentences) // 2 + 2))
        host = Excerpt(work, 0, cut)
        known = work.sentences.span(cut, len(work.sentences))
    words = int(host.sentences.words.sum())
    if known is None or known.words.sum() < 400 or words < 120:
        return None
    if sort == "whole":
        other = planter.intruder(
            host, planter.weighted({"on_topic": 4, "another": 3, "llm": 2, "borrowed": 2}), words
        )
        return (
            Planted(other, np.ones(len(other), bool), work, sort, known) if other.words.sum() >= 120 else None
        )
    planted = planter.plant(host, sort, [planter.between(100, words)])
    return Planted(planted.sentences, planted.odd, work, sort, known)


def verdict_document(planter: Planter) -> Planted | None:
    return _document(planter, {"clean": 55, "control": 15}, PART_WORDS)


def verdict_example(planted: Planted, background: Background | None, ranker: Weights) -> Example:
    survey = Survey(planted.sentences, planted.known, background, ranker)
    starts, ends = survey.runs()
    asked, subjects = survey.question(starts, ends)
    places = bounds_of(planted.sentences.words)
    edges = places[np.flatnonzero(np.diff(planted.odd, prepend=False, append=False))].reshape(-1, 2)
    shared = (
        np.minimum(places[ends, None], edges[:, 1]) - np.maximum(places[starts, None], edges[:, 0])
    ).clip(0)
    truth = (shared / (asked.part_words + np.diff(edges).T - shared)).max(axis=1, initial=0)
    # An even sample of a long document's tiles stands for all of them.
    tiles = np.unique(np.linspace(0, len(asked.tiles) - 1, MOST_TILES).astype(np.intp))
    arrays = {
        "tiles": asked.tiles[tiles],
        "tile_words": asked.tile_words[tiles],
        "inside": asked.inside[:, tiles],
    }
    example = _example(planted, survey.norm, truth, vars(asked) | arrays)
    example.subject = float(subjects.max())
    return example
