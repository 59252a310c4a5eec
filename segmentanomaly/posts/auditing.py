"""Audit a forum."""

from collections.abc import Hashable, Iterable
from itertools import starmap
from typing import Any

import numpy as np
from scipy.special import ndtr

from segmentanomaly import limits
from segmentanomaly.detectors.points import Floats
from segmentanomaly.errors import check_alpha
from segmentanomaly.posts import embedding
from segmentanomaly.posts.cleaning import links_in, own_prose, without_sign_offs
from segmentanomaly.posts.copies import families_of
from segmentanomaly.posts.forums import Forum, read_forum
from segmentanomaly.posts.groups import Groups
from segmentanomaly.posts.reasons import copy_reason, style_reasons, topic_reasons, unscored_reason
from segmentanomaly.posts.result import Audit, Post
from segmentanomaly.posts.scoring import FEWEST, author_scores, board_scores, thread_scores
from segmentanomaly.posts.terms import Terms, terms_of
from segmentanomaly.text.languages.recognise import recognise
from segmentanomaly.text.streams import Indices

_FEWEST_WORDS = 8  # to be flagged: "Thanks, that worked!" is on no topic, and is harmless
_HEAVY_TAIL = 1.5  # posts stray from their board further than a normal distribution would have it
_ANONYMOUS = ("", "anonymous", "guest", "[deleted]", "deleted")


def _highest(scores: Floats, count: int) -> np.ndarray:
    """True for the `count` highest scores."""
    highest = np.zeros(len(scores), bool)
    highest[np.argsort(-scores, kind="stable")[:count]] = True
    return highest & ~np.isnan(scores)


def _optional(values: Floats) -> list[float | None]:
    return np.where(np.isnan(values), np.array(None), values).tolist()


def spearman(first: np.ndarray, second: np.ndarray) -> float | None:
    ranks = [
        (np.searchsorted(np.sort(v), v) + np.searchsorted(np.sort(v), v, "right")) for v in (first, second)
    ]
    return float(np.corrcoef(ranks)[0, 1]) if len(first) > 2 and all(map(np.ptp, ranks)) else None


def _notes(
    forum: Forum, worded: np.ndarray, in_thread: np.ndarray, copies: Indices, language: str
) -> tuple[str, ...]:
    counts = {
        "Posts with no words of their own, which were not scored": int((~worded).sum()),
        (
            f"Posts in threads of fewer than {FEWEST['thread']} distinct posts, "
            "which can be compared only with their board"
        ): int((worded & ~in_thread).sum()),
        "Posts that have a copy or near-copy": np.count_nonzero(copies),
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


def _thread_numbers(forum: Forum) -> Indices:
    """Where threads are named, a post without one is a thread to itself."""
    has_threads = any(forum.columns["thread"])
    numbers: dict[Hashable, int] = {}
    places = enumerate(zip(forum.columns["board"], forum.columns["thread"], strict=True))
    keys = ((board, thread or place * has_threads) for place, (board, thread) in places)
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp)


def _thread_titles(titles: list[str], thread_numbers: Indices) -> list[str]:
    """For each post, the first title in its thread."""
    numbers = thread_numbers.tolist()
    firsts: dict[int, str] = {}
    for number, title in zip(numbers, titles, strict=True):
        if title:
            firsts.setdefault(number, title)
    return [firsts.get(number, "") for number in numbers]


def _against_boards(
    terms: Terms, boards: Groups, thread_numbers: Indices, alpha: float
) -> tuple[Floats, np.ndarray]:
    """Each post's board score, and whether that is extreme."""
    scores = np.full(len(thread_numbers), np.nan)
    extreme = np.zeros(len(thread_numbers), bool)
    for members in boards.members:
        scores[members] = board_scores(terms, members, thread_numbers)
        extreme[members] = ndtr(-scores[members] / _HEAVY_TAIL) * len(members) <= alpha
    return boards.spread(scores), boards.spread(extreme)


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
    id: str | None = None,
    title: str | None = None,
    link: str | None = None,
) -> Audit:
    """Rank posts by how far off topic they are and, apart from that, by how unlike their author's others.

    `posts` is one thread as a list of strings, a DataFrame, or the path of a table or an export.
    `top` is how many posts get `author_reasons`; every post gets `reasons`.
    `embeddings` adds a small model from a hub, or from the folder named.
    The arguments from `text` on name columns.
    """
    check_alpha(alpha)
    forum = read_forum(
        posts, text=text, thread=thread, board=board, author=author, time=time, id=id, title=title, link=link
    )
    columns = forum.columns
    count = len(columns["text"])
    prose = without_sign_offs(list(map(own_prose, columns["text"])), columns["author"])
    language = recognise(" ".join(prose[:: count // 200 + 1]))
    english = language == "en"
    thread_numbers = _thread_numbers(forum)
    openings = np.unique(thread_numbers, return_index=True)[1].tolist()
    titles = _thread_titles(columns["title"], thread_numbers)
    topics = list(prose)
    for post in openings:
        if columns["title"][post]:  # a title speaks for the opening post
            topics[post] = f"{titles[post]}\n\n{prose[post]}"

    terms = terms_of(topics, english=english)
    worded = terms.lengths > 0
    families = families_of(terms)
    named = np.array(
        [
            name.lower() not in _ANONYMOUS and bool(own)
            for name, own in zip(columns["author"], prose, strict=True)
        ],
        bool,
    )
    threads = Groups.of(thread_numbers.tolist(), worded, families, FEWEST["thread"])
    boards = Groups.of(columns["board"], worded & (len(openings) > 1), families, FEWEST["board"])
    authors = Groups.of(columns["author"], worded & named, families, FEWEST["author"])

    model = embeddings if isinstance(embeddings, str) else embedding.MODEL
    vectors = embedding.embed(topics, model) if embeddings and threads.members else None
    by_thread, chances = map(threads.spread, thread_scores(terms, threads.members, vectors))
    by_board, off_board = _against_boards(terms, boards, thread_numbers, alpha)
    by_author = authors.spread(author_scores(prose, authors.members, language))

    in_thread = ~np.isnan(by_thread)
    off_thread = chances <= alpha
    scores = np.where(in_thread, by_thread, by_board)
    scored = ~np.isnan(scores)
    flagged = (off_thread | off_board) & (terms.lengths >= _FEWEST_WORDS) & english

    links = list(map(links_in, columns["text"]))
    copies = np.bincount(families)[families] - 1
    # A post is explained by its thread, unless only its board brings it to notice.
    noticed_on_board = off_board | (_highest(by_board, top) & ~_highest(scores, top))
    explained_by_thread = in_thread & (off_thread | ~noticed_on_board)
    reasons: dict[int, tuple[str, ...]] = {
        post: (unscored_reason(worded[post], bool(links[post])),) for post in np.flatnonzero(~scored).tolist()
    }
    for groups, where, chosen in (
        (threads, "thread", np.flatnonzero(explained_by_thread)),
        (boards, "board", np.flatnonzero(scored & ~explained_by_thread)),
    ):
        reasons.update(zip(chosen.tolist(), topic_reasons(terms, chosen, groups, where), strict=True))
    for post in np.flatnonzero(copies).tolist():
        reasons[post] += (copy_reason(copies[post]),)
    author_reasons = {
        post: style_reasons(prose, post, authors.others(post), language)
        for post in np.flatnonzero(_highest(by_author, top)).tolist()
    }

    scores[~scored] = scores[scored].min(initial=0) - 1 if scored.any() else 0
    fields: Iterable[Any] = zip(
        range(1, count + 1),
        *(columns[role] for role in ("id", "link", "board", "thread", "author", "time")),
        scores.tolist(),
        flagged.tolist(),
        *map(_optional, (chances, by_board, by_author)),
        *([found.get(post, ()) for post in range(count)] for found in (reasons, author_reasons)),
        prose,
        titles,
        scored.tolist(),
        copies.tolist(),
        links,
        (written[: limits.POST_CHARACTERS] for written in columns["text"]),
        strict=True,
    )
    return Audit(
        name=forum.name,
        threads=len(openings),
        length_correlation=spearman(scores[scored], terms.lengths[scored]),
        notes=_notes(forum, worded, in_thread, copies, language),
        titles={columns["thread"][post]: titles[post] for post in openings if titles[post]},
        scores=scores,
        posts=tuple(starmap(Post, fields)),
        alpha=alpha,
        chance_flags=alpha * (len(threads.members) + len(boards.members)) * english,
    )
