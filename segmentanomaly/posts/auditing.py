"""Audit a forum."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import starmap
from typing import Any

import numpy as np
from scipy.special import ndtr

from segmentanomaly import limits
from segmentanomaly.detectors.points import Floats
from segmentanomaly.errors import check_alpha
from segmentanomaly.posts import embedding
from segmentanomaly.posts.cleaning import own_prose, without_sign_offs
from segmentanomaly.posts.forums import Forum, read_forum
from segmentanomaly.posts.reasons import style_reasons, topic_reasons
from segmentanomaly.posts.result import Audit, Post
from segmentanomaly.posts.scoring import FEWEST, author_scores, board_scores, thread_scores
from segmentanomaly.posts.terms import terms_of
from segmentanomaly.text.languages.recognise import recognise
from segmentanomaly.text.streams import Indices

_FEWEST_WORDS = 8  # to be flagged: "Thanks, that worked!" is on no topic, and is harmless
_HEAVY_TAIL = 1.5  # posts stray from their board further than a normal distribution would have it
_ANONYMOUS = ("", "anonymous", "guest", "[deleted]", "deleted")


def _groups(keys: Iterable[Hashable], usable: np.ndarray, fewest: int) -> list[Indices]:
    members = defaultdict(list)
    for place, (key, counts) in enumerate(zip(keys, usable.tolist(), strict=True)):
        if counts:
            members[key].append(place)
    return [np.array(places) for places in members.values() if len(places) >= fewest]


def _group_of(groups: list[Indices]) -> dict[int, Indices]:
    return {post: group for group in groups for post in group.tolist()}


def _highest(scores: Floats, count: int) -> list[int]:
    return [
        post for post in np.argsort(-scores, kind="stable")[:count].tolist() if not np.isnan(scores[post])
    ]


def spearman(first: np.ndarray, second: np.ndarray) -> float | None:
    ranks = [
        (np.searchsorted(np.sort(v), v) + np.searchsorted(np.sort(v), v, "right")) for v in (first, second)
    ]
    return float(np.corrcoef(ranks)[0, 1]) if len(first) > 2 and all(map(np.ptp, ranks)) else None


def _notes(forum: Forum, worded: np.ndarray, in_thread: np.ndarray, language: str) -> tuple[str, ...]:
    counts = {
        "Posts with no words of their own, which were not scored": int((~worded).sum()),
        (
            f"Posts in threads of fewer than {FEWEST['thread']}, which can be compared only with their board"
        ): int((worded & ~in_thread).sum()),
        f"Posts read only up to {limits.POST_CHARACTERS:,} characters": sum(
            len(text) > limits.POST_CHARACTERS for text in forum.columns["text"]
        ),
    }
    foreign = (
        []
        if language == "en"
        else [f"The posts are not in English ('{language}'), so they are ranked, but none is flagged."]
    )
    return (*forum.notes, *(f"{what}: {count:,}." for what, count in counts.items() if count), *foreign)


def audit(
    posts: Any,
    *,
    alpha: float = 0.05,
    top: int = 10,
    embeddings: bool | str = False,
    text: str | None = None,
    thread: str | None = None,
    board: str | None = None,
    author: str | None = None,
    time: str | None = None,
) -> Audit:
    """Rank posts by how far off topic they are and, apart from that, by how unlike their author's others.

    `posts` is one thread as a list of strings, a DataFrame, or the path of a table or an export. The last
    five
    arguments name columns. `embeddings` adds a small model from a hub, or from the folder named.
    """
    check_alpha(alpha)
    forum = read_forum(
        posts, {"text": text, "thread": thread, "board": board, "author": author, "time": time}
    )
    columns, count = forum.columns, len(forum.columns["text"])
    prose = without_sign_offs(list(map(own_prose, columns["text"])), columns["author"])
    language = recognise(" ".join(prose[:: count // 200 + 1]))
    # Where threads are named, a post without one belongs to none.
    has_threads = any(columns["thread"])
    keys = [
        (b, t or place * has_threads)
        for place, (b, t) in enumerate(zip(columns["board"], columns["thread"], strict=True))
    ]
    numbers, titles, topics = dict[Hashable, int](), dict[str, str](), list(prose)
    for place, key in enumerate(keys):
        if key not in numbers and columns["title"][place]:  # a title speaks for the opening post
            titles[columns["thread"][place]] = columns["title"][place]
            topics[place] = f"{columns['title'][place]}\n\n{prose[place]}"
        numbers.setdefault(key, len(numbers))

    terms = terms_of(topics, english=language == "en")
    worded = terms.lengths > 0
    threads = _groups(keys, worded, FEWEST["thread"])
    boards = _groups(columns["board"], worded, FEWEST["board"]) if len(numbers) > 1 else []
    named = np.array(
        [
            name.lower() not in _ANONYMOUS and bool(own)
            for name, own in zip(columns["author"], prose, strict=True)
        ],
        bool,
    )
    authors = _groups(columns["author"], worded & named, FEWEST["author"])

    model = embeddings if isinstance(embeddings, str) else embedding.MODEL
    by_thread, chances = thread_scores(
        terms, threads, embedding.embed(topics, model) if embeddings and threads else None
    )
    by_board, off_board, thread_numbers = (
        np.full(count, np.nan),
        np.zeros(count, bool),
        np.array([numbers[key] for key in keys], np.intp),
    )
    for members in boards:
        by_board[members] = board_scores(terms, members, thread_numbers)
        off_board[members] = ndtr(-by_board[members] / _HEAVY_TAIL) * len(members) <= alpha
    by_author = author_scores(prose, authors, language)

    in_thread, off_thread = ~np.isnan(by_thread), chances <= alpha
    scores = np.where(in_thread, by_thread, by_board)
    scored = ~np.isnan(scores)
    flagged = (off_thread | off_board) & (terms.lengths >= _FEWEST_WORDS) & (language == "en")
    thread_of, board_of, author_of = map(_group_of, (threads, boards, authors))
    reasons = {
        post: topic_reasons(terms, post, board_of[post], "board")
        for post in {*_highest(by_board, top), *np.flatnonzero(off_board).tolist()}
    }
    for post in {*_highest(scores, top), *np.flatnonzero(flagged).tolist()}:
        if in_thread[post] and (off_thread[post] or not off_board[post]):
            reasons[post] = topic_reasons(terms, post, thread_of[post], "thread")
        elif post not in reasons:
            reasons[post] = topic_reasons(terms, post, board_of[post], "board")
    unlike = {
        post: style_reasons(prose, post, author_of[post], language) for post in _highest(by_author, top)
    }

    scores[~scored] = scores[scored].min(initial=0) - 1 if scored.any() else 0
    optional = [
        [None if np.isnan(value) else value for value in values.tolist()]
        for values in (chances, by_board, by_author)
    ]
    fields: Iterable[Any] = zip(
        range(1, count + 1),
        *(columns[role] for role in ("id", "link", "board", "thread", "author", "time")),
        scores.tolist(),
        flagged.tolist(),
        *optional,
        *([found.get(place, ()) for place in range(count)] for found in (reasons, unlike)),
        prose,
        strict=True,
    )
    return Audit(
        name=forum.name,
        threads=len(numbers),
        length_correlation=spearman(scores[scored], terms.lengths[scored]),
        notes=_notes(forum, worded, in_thread, language),
        titles=titles,
        scores=scores,
        posts=tuple(starmap(Post, fields)),
    )
