"""Opinions from reviews: what is said of which aspect of which product."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from segmentanomaly.opinions.aspects.discovery import aspects_of, propagated_opinions
from segmentanomaly.opinions.aspects.sentences import Sentence, singular
from segmentanomaly.opinions.aspects.sentiment import Cue, Lexicon, comparison
from segmentanomaly.opinions.aspects.words import WHOLE

GENERAL = "GENERAL"
_NEAR = 7  # tokens, beyond which an opinion word is about something else


@dataclass(frozen=True, slots=True)
class Opinion:
    """The holder and time are those of the review. `value` is 1, -1 or 0, and `score` has the strength."""

    review: int
    product: str
    aspect: str
    value: int
    score: float
    cue: Cue
    sentence: str


def _mentions(sentence: Sentence, aspects: set[str], infrequent: set[str]) -> list[tuple[int, int, str]]:
    found = []
    for start, end, name in sentence.phrases:
        words = name.split()
        # The longest part of the phrase that is an aspect, the later first.
        parts = (
            " ".join(words[a : a + size])
            for size in range(len(words), 0, -1)
            for a in range(len(words) - size, -1, -1)
        )
        if part := next((part for part in parts if part in aspects or part in WHOLE), None):
            found.append((start, end, part))
        elif name in infrequent:
            found.append((start, end, name))
    return found


def _rival(sentence: Sentence, pivot: int, names: Mapping[str, str]) -> str | None:
    """The product that is named after "than"."""
    after = sentence.words[pivot + 1 : pivot + 7]
    spans = (" ".join(after[a:b]) for a in range(3) for b in range(len(after), a, -1))
    return next((names[span] for span in spans if span in names), None)


def opinions_in(
    sentences: Sequence[Sentence], products: Sequence[str], lexicon: Lexicon, synonyms: Mapping[str, str]
) -> Iterator[Opinion]:
    """`products` has an entry for each review.

    `synonyms` maps other names of aspects and products to the usual one.
    """
    known = propagated_opinions(sentences, lexicon.words)
    by_product = defaultdict(list)
    # A word that is mostly part of a name, as in "Fire TV", is no opinion here.
    uses = Counter(
        (word, tag == "NNP" and place > 0)
        for s in sentences
        for place, (word, tag) in enumerate(zip(s.words, s.tags, strict=True))
        if word in known
    )
    lexicon = Lexicon(
        {word: value for word, value in known.items() if uses[word, True] <= max(2, uses[word, False] / 2)},
        lexicon.by_aspect,
    )
    for sentence in sentences:
        by_product[products[sentence.review]].append(sentence)
    names = {product.lower(): product for product in products if product}
    names |= {other: names[usual.lower()] for other, usual in synonyms.items() if usual.lower() in names}
    merged = {singular(other): usual for other, usual in synonyms.items() if other not in names}
    for product, own in by_product.items():
        aspects, infrequent = aspects_of(own, lexicon.words)
        aspects |= {*merged, *merged.values()}
        for sentence in own:
            said, pivot = Counter[str](), comparison(sentence)
            rival = None if pivot is None else _rival(sentence, pivot, names)
            mentions = [
                m for m in _mentions(sentence, aspects, infrequent) if not (rival and pivot and m[0] > pivot)
            ]
            is_general = (
                rival
                or not sentence.phrases
                or sentence.phrases[0][2] in names
                or {"it", "this"} & set(sentence.words[:3])
            )
            for start, end, name in mentions or ([(0, 0, GENERAL)] if is_general else []):
                aspect = GENERAL if name in WHOLE or name in names else merged.get(name, name)
                judged = lexicon.judgement(sentence, start, end, name)
                if (
                    judged
                    and not said[aspect]
                    and (aspect == GENERAL or abs(judged[1].place - start) <= _NEAR)
                ):
                    said[aspect], (score, cue) = 1, judged
                    sides = [(product, score), *([(rival, -score)] if rival and rival != product else [])]
                    yield from (
                        Opinion(sentence.review, side, aspect, (s > 0) - (s < 0), s, cue, sentence.text)
                        for side, s in sides
                    )
