"""What sets a passage apart, in plain words with numbers. Each reason is a count that a reader can check."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from segmentanomaly.scorers.learned.wordlists import SPELLINGS, TOPIC_FREE
from segmentanomaly.text.languages import ENGLISH, Language
from segmentanomaly.text.prose import Prose
from segmentanomaly.text.streams import Stream

_MARKS = {
    ",": "comma",
    ";": "semicolon",
    ":": "colon",
    "—": "dash",
    "(": "opening bracket",
    "?": "question mark",
    "!": "exclamation mark",
}
_SPELLED = [{pair[side] for habit in SPELLINGS.values() for pair in habit} for side in (0, 1)]
_LONG = 7  # letters
_MOST_REASONS = 4
Weighed = Iterator[tuple[float, str]]


def _counted(stream: Stream, start: int, end: int) -> Counter[str]:
    counts = np.bincount(stream.ids[stream.bounds[start] : stream.bounds[end]])
    used = np.flatnonzero(counts)
    return Counter({stream.types[i]: n for i, n in zip(used.tolist(), counts[used].tolist(), strict=True)})


@dataclass(frozen=True)
class Usage:
    """The words and marks of some sentences."""

    words: Counter[str]
    marks: Counter[str]
    sentences: int

    @classmethod
    def of(cls, prose: Prose, start: int, end: int) -> "Usage":
        tokens = _counted(prose.tokens, start, end)
        return cls(
            _counted(prose.words, start, end), Counter({mark: tokens[mark] for mark in _MARKS}), end - start
        )

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(self.words + other.words, self.marks + other.marks, self.sentences + other.sentences)

    def __sub__(self, other: "Usage") -> "Usage":
        return Usage(self.words - other.words, self.marks - other.marks, self.sentences - other.sentences)


def _surprise(seen: float, expected: float) -> float:
    """The Poisson deviance."""
    return 2 * ((seen * math.log(seen / expected) if seen else 0) - seen + expected)


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


@dataclass(frozen=True)
class _Contrast:
    own: Usage
    rest: Usage
    elsewhere: str
    size: int
    rest_size: int

    def weight(self, seen: int, others: int) -> float:
        return _surprise(seen, (others + 0.5) * self.size / self.rest_size)

    def rate(self, others: int) -> str:
        if not others:
            return f"never {self.elsewhere}"
        expected = others * self.size / self.rest_size
        return f"against {expected:.{1 if expected > 0.05 else 3}f} in as many words {self.elsewhere}"

    def lengths(self) -> Weighed:
        here = self.size / self.own.sentences
        there = self.rest_size / self.rest.sentences
        if round(here) != round(there):
            weight = math.log(here / there) ** 2 * min(self.own.sentences, 60) / 0.25
            yield weight, f"sentences average {here:.0f} words here and {there:.0f} {self.elsewhere}"
        long, others = (
            sum(n for word, n in side.words.items() if len(word) >= _LONG) for side in (self.own, self.rest)
        )
        here, there = long / self.size, others / self.rest_size
        if abs(here - there) >= 0.02:
            yield (
                self.weight(long, others),
                f"{here:.0%} of words have {_LONG} or more letters here and {there:.0%} {self.elsewhere}",
            )

    def marks(self) -> Weighed:
        for mark, name in _MARKS.items():
            seen, others = self.own.marks[mark], self.rest.marks[mark]
            if seen > 1 or others * self.size > 2 * self.rest_size:
                plural = "" if seen == 1 else "es" if name == "dash" else "s"
                yield self.weight(seen, others), f"has {seen or 'no'} {name}{plural}, {self.rate(others)}"

    def words(self, habits: frozenset[str]) -> Weighed:
        for word in habits:
            seen, others = self.own.words[word], self.rest.words[word]
            if seen > 1 or others * self.size > 2.5 * self.rest_size:
                used = f"uses '{word}' {times(seen)}" if seen else f"never uses '{word}'"
                # Of so many words, some always stand out.
                yield 0.7 * self.weight(seen, others), f"{used}, {self.rate(others)}"

    def spellings(self) -> Weighed:
        for side, (name, other) in enumerate((("British", "American"), ("American", "British"))):
            used = sorted(self.own.words.keys() & _SPELLED[side])
            alike = sum(self.rest.words[word] for word in self.rest.words.keys() & _SPELLED[side])
            unlike = sum(self.rest.words[word] for word in self.rest.words.keys() & _SPELLED[1 - side])
            if used and unlike >= 3 + 6 * alike:
                quoted = ", ".join(f"'{word}'" for word in used[:3])
                yield (
                    7 * len(used),
                    f"spells {quoted} the {name} way, where {unlike} of {alike + unlike} such words "
                    f"are {other} {self.elsewhere}",
                )

    def subject(self, habits: frozenset[str]) -> str:
        new = [
            word
            for word, _ in self.own.words.most_common()
            if len(word) > 3 and word.isalpha() and word not in habits and word not in self.rest.words
        ]
        new = sorted(new, key=lambda word: (-self.own.words[word], -len(word), word))[:4]
        listed = ", ".join(f"'{word}' {times(self.own.words[word])}" for word in new)
        return f"has subject words that are never used {self.elsewhere}: {listed}" if new else ""


def reasons_for(
    own: Usage, rest: Usage, language: Language, *, style: bool, subject: bool, elsewhere: str
) -> tuple[str, ...]:
    """`elsewhere` names what `rest` is."""
    if not rest.words:
        return ()
    contrast = _Contrast(own, rest, elsewhere, own.words.total(), rest.words.total())
    short = (word for word in own.words + rest.words if len(word) <= 3 and word.isalpha())
    habits = TOPIC_FREE if language is ENGLISH else language.function_words or frozenset(short)
    weighed = [*contrast.lengths(), *contrast.marks(), *sorted(contrast.words(habits), reverse=True)[:3]]
    weighed += contrast.spellings() if language is ENGLISH else ()
    ranked = sorted(weighed, reverse=True)[: _MOST_REASONS - subject] if style else []
    found = [reason for place, (weight, reason) in enumerate(ranked) if weight > 3 or place < 2]
    return tuple(filter(None, [*found, contrast.subject(habits) if subject or not found else ""]))
