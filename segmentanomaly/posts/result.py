"""What `audit` returns."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

from segmentanomaly.detectors.points import Floats
from segmentanomaly.results import Result


@dataclass(frozen=True, slots=True)
class Post:
    """`score` says how far off topic it is: for its thread or, if that is too short, for its board.

    If neither can judge it, `scored` is false, and `score` only serves to sort it last.
    `p_value` is the chance that an untouched thread has a post so far off.
    That and the other scores are None where there is too little to compare with.
    `text` is the prose that was judged, and `original` is the post as written.
    `title` is its thread's, `copies` counts its copies and near-copies, and `links` are those within it.
    """

    row: int
    id: str
    link: str
    board: str
    thread: str
    author: str
    time: str
    score: float
    flagged: bool
    p_value: float | None
    board_score: float | None
    author_score: float | None
    reasons: tuple[str, ...]
    author_reasons: tuple[str, ...]
    text: str
    title: str
    scored: bool
    copies: int
    links: tuple[str, ...]
    original: str


@dataclass(frozen=True, eq=False)
class Audit(Result):
    """`posts` and `scores` are in the order given.

    `length_correlation` is Spearman's, of score with words.
    `chance_flags` is the most flags to expect at `alpha` if every thread and board is sound.
    """

    kind: ClassVar[str] = "audit"

    name: str
    threads: int
    length_correlation: float | None
    notes: tuple[str, ...]
    titles: dict[str, str] = field(repr=False)
    scores: Floats = field(repr=False)
    posts: tuple[Post, ...] = field(repr=False)
    alpha: float
    chance_flags: float

    @property
    def flagged(self) -> list[Post]:
        return [post for post in self.ranked("score") if post.flagged]

    def ranked(self, by: str = "score") -> list[Post]:
        """By "score", "board_score" or "author_score", the most unusual first."""
        return sorted(
            (post for post in self.posts if getattr(post, by) is not None),
            key=lambda post: -getattr(post, by),
        )

    def columns(self) -> list[str]:
        return list(Post.__slots__)

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                name: "; ".join(value) if isinstance(value := getattr(post, name), tuple) else value
                for name in Post.__slots__
            }
            for post in self.ranked()
        ]
