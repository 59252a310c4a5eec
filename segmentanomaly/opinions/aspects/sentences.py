"""Reviews as tagged sentences, with the phrases that could name an aspect."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from segmentanomaly.opinions.aspects.words import NOT_ASPECTS, opinion_words
from segmentanomaly.text.segments import as_given
from segmentanomaly.text.tagger import TAGS

_LONGEST = 3  # words in an aspect
_EASE = ("easy", "easier", "simple", "hard", "difficult", "impossible")
_ACTIVITIES = ("works", "looks", "sounds")
_LONGEST_SENTENCE = 150  # tokens


@dataclass(frozen=True, slots=True)
class Sentence:
    """`phrases` are runs of nouns: their start, end and name."""

    review: int
    text: str
    words: list[str]
    tags: list[str]
    phrases: list[tuple[int, int, str]]


@lru_cache(maxsize=2**16)
def singular(word: str) -> str:
    if word.endswith("ies") and len(word) > 4 and word != "movies":
        return word[:-3] + "y"
    if word.endswith(("sses", "ches", "shes", "xes", "lenses")):
        return word[:-2]
    return (
        word[:-1]
        if word.endswith("s") and not word.endswith(("ss", "us", "lens", "is", "ics")) and len(word) > 3
        else word
    )


def _phrases(words: list[str], tags: list[str]) -> Iterator[tuple[int, int, str]]:
    start, opinions = None, opinion_words()
    for place, (word, tag) in enumerate(zip([*words, ""], [*tags, ""], strict=True)):
        if (
            tag.startswith("NN")
            and len(word) > 1
            and word[0].isalpha()
            and word not in opinions
            and singular(word) not in NOT_ASPECTS
        ):
            start = place if start is None else start
        elif start is not None:
            start = max(start, place - _LONGEST)
            yield start, place, " ".join([*words[start : place - 1], singular(words[place - 1])])
            start = None
        # "Easy to use" and "works well" judge an activity.
        is_task = words[max(0, place - 1) : place] == ["to"] and place > 1 and words[place - 2] in _EASE
        if start is None and tag.startswith("VB") and (is_task or word in _ACTIVITIES):
            yield place, place + 1, singular(word)


def sentences_of(texts: Sequence[str]) -> list[Sentence]:
    parsed = as_given(texts, language="en")
    prose, found = parsed.prose, []
    words = np.array(prose.spellings.lowered, object)[prose.tokens.ids].tolist()
    tags = np.array(TAGS, object)[prose.tags].tolist()
    bounds = prose.tokens.bounds.tolist()
    reviews = np.repeat(np.arange(len(texts)), np.diff(parsed.bounds)).tolist()
    for review, start, end, first, last in zip(
        reviews, prose.starts.tolist(), prose.ends.tolist(), bounds, bounds[1:], strict=False
    ):
        own = slice(first, min(last, first + _LONGEST_SENTENCE))
        found.append(
            Sentence(
                review, prose.text[start:end], words[own], tags[own], list(_phrases(words[own], tags[own]))
            )
        )
    return found
