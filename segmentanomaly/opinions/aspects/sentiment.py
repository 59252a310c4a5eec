"""What a sentence says of an aspect (Ding, Liu and Yu 2008)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from segmentanomaly.opinions.aspects.sentences import Sentence, sentences_of
from segmentanomaly.opinions.aspects.words import (
    BY_ASPECT,
    CONTRASTS,
    INTENSIFIERS,
    NEGATORS,
    WISHES,
    opinion_words,
)
from segmentanomaly.text.languages import language_of
from segmentanomaly.text.languages.base import word_set
from segmentanomaly.text.languages.recognise import classify, own_share, recognise

_NEGATION_REACH = 3
_SUBJECTS = frozenset(("i", "we", "really", "n't", "not", "you", "also", "will", "do", "especially"))
_ENGLISH_SIGNS = word_set("the and it is this i my for to of great very good love not")
_COMPARATIVES = {"better": 1, "superior": 1, "worse": -1, "inferior": -1}


@dataclass(frozen=True, slots=True)
class Cue:
    """An opinion word. `value` has its negation and its intensifier's `factor` applied."""

    place: int
    word: str
    value: float
    intensifier: str = ""
    factor: float = 1


@dataclass(frozen=True)
class Lexicon:
    words: Mapping[str, float] = field(default_factory=opinion_words)
    by_aspect: Mapping[tuple[str, str], float] = field(default_factory=lambda: BY_ASPECT)

    def _sense(self, sentence: Sentence, place: int, aspect: str) -> float:
        word = sentence.words[place]
        before = sentence.words[place - 1] if place else ""
        if aspect and (
            sense := self.by_aspect.get((aspect, word))
            or self.by_aspect.get((aspect.rpartition(" ")[2], word))
        ):
            return sense
        if (
            before == "too"
            and sentence.tags[place].startswith(("JJ", "RB"))
            and word not in ("good", "well", "happy")
        ):
            return -1
        if word == "like":
            return float(before in _SUBJECTS)
        if word in ("light", "well") and (
            before in ("as", "low", "the", "") or sentence.tags[place] in ("NN", "UH")
        ):
            return 0
        if word in self.words or not sentence.tags[place].endswith(("JR", "BR", "JS")):
            return self.words.get(word, 0)
        stem = word.removesuffix("er").removesuffix("est")
        return next(
            (self.words[form] for form in (stem, stem + "e", stem[:-1] + "y") if form in self.words), 0
        )

    def cues(self, sentence: Sentence, start: int, end: int, aspect: str = "") -> Iterator[Cue]:
        words = sentence.words
        for place in range(start, end):
            if value := self._sense(sentence, place, aspect):
                before = words[max(start, place - _NEGATION_REACH) : place]
                before = before[len(before) - before[::-1].index(",") :] if "," in before else before
                negated = not NEGATORS.isdisjoint(before) and "only" not in before
                wished = value > 0 and not WISHES.isdisjoint(before) and words[place] != "recommend"
                if (negated != wished) or (not negated and "less" in before[-1:]):
                    value = -value
                intensifier = words[place - 1] if place and words[place - 1] in INTENSIFIERS else ""
                factor = INTENSIFIERS.get(intensifier, 1)
                yield Cue(place, words[place], value * factor, intensifier, factor)

    def judgement(self, sentence: Sentence, start: int, end: int, aspect: str) -> tuple[float, Cue] | None:
        """The score of the aspect at `start:end` and its strongest cue, or None in an objective part."""
        cuts = [
            0,
            *(place for place, word in enumerate(sentence.words) if word in CONTRASTS),
            len(sentence.words),
        ]
        first = max(cut for cut in cuts if cut <= start)
        last = min(cut for cut in cuts if cut > start)
        cues = [cue for cue in self.cues(sentence, first, last, aspect) if not start <= cue.place < end]
        sign = 1.0
        if not cues:  # a part without an opinion of its own opposes the other
            cues = [
                cue for cue in self.cues(sentence, 0, len(sentence.words)) if not first <= cue.place < last
            ]
            sign = -1
        pivot = comparison(sentence)
        if pivot is not None and start > pivot >= first and all(cue.place < pivot for cue in cues):
            sign = -sign
        shares = [sign * cue.value / max(1, start - cue.place, cue.place - end + 1) for cue in cues]
        return (sum(shares), cues[max(range(len(cues)), key=lambda i: abs(shares[i]))]) if cues else None

    def overall(self, sentence: Sentence) -> float:
        return sum(cue.value for cue in self.cues(sentence, 0, len(sentence.words)))


def comparison(sentence: Sentence) -> int | None:
    """The place of the word that parts the sides in "A is better than B", "superior to B" or "A beats B"."""
    words = sentence.words
    for place, word in enumerate(words[1:], 1):
        if word == "than" and words[place - 1] not in ("more", "other", "rather", "less"):
            return place
        if word == "to" and words[place - 1] in _COMPARATIVES and sentence.tags[place - 1] == "JJ":
            return place
    return None


def sentiment(text: str) -> float | None:
    """The mean over sentences, so that length plays no part. None if the text is not English."""
    sentences, lexicon = sentences_of([text]), Lexicon()
    return sum(map(lexicon.overall, sentences)) / len(sentences) if sentences and is_english(text) else None


def is_english(text: str) -> bool:
    """It must work on a few words, since English opinion words mean other things elsewhere."""
    words = text.lower().split()
    if not _ENGLISH_SIGNS.isdisjoint(words):
        return len(words) < 20 or recognise(text) == "en" if not text.isascii() else True
    code, probability = classify(text) if len(words) > 2 else ("en", 1)
    return code == "en" or (probability < 0.9 and own_share(words, language_of(code)) < 0.2)
