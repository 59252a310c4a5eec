"""What a paper must state for an experiment to be repeated."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from segmentanomaly.evaluation.scoring import Method


@dataclass(frozen=True)
class Source:
    """The texts behind a task. `sha256` is of those texts in UTF-8, each followed by a zero byte."""

    task: str
    role: str  # hosts, intruders or replay
    path: str | None  # None for texts given in memory
    texts: int
    sha256: str


def source_of(task: str, role: str, path: Path | None, texts: Sequence[str]) -> Source:
    digest = hashlib.sha256()
    for text in texts:
        digest.update(text.encode(errors="replace") + b"\0")
    return Source(task, role, str(path) if path else None, len(texts), digest.hexdigest())


@dataclass(frozen=True)
class Options:
    """`methods` maps each name in the results to what ran. `words` and `trials` are None in a replay."""

    methods: dict[str, str]
    words: list[int] | None
    trials: int | None
    distance: str
    scale: bool
    groups: list[str] | None


def origin(method: Method) -> str:
    """A built-in scorer's name, or where a function was defined."""
    if isinstance(method, str):
        return method
    if code := getattr(method, "__code__", None):
        return f"{code.co_filename}:{code.co_qualname}"
    return f"{type(method).__module__}:{type(method).__qualname__}"
