"""The sentiment of a whole review that has no stars: 1, -1, or 0 where nothing shows."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from segmentanomaly.opinions.aspects.sentences import Sentence
from segmentanomaly.opinions.aspects.sentiment import Lexicon

FEWEST_EXAMPLES = 20  # of each side, for a classifier
_SEEDS = (
    frozenset(("excellent", "great", "love", "perfect")),
    frozenset(("poor", "terrible", "awful", "disappointed")),
)


def by_classifier(texts: Sequence[str], sides: np.ndarray, asked: Sequence[str]) -> list[int]:
    """A linear SVM, as Pang, Lee and Vaithyanathan (2002) advise."""
    from sklearn.svm import LinearSVC

    from segmentanomaly.opinions.vectors import Vectoriser

    vectoriser = Vectoriser()
    model = LinearSVC(C=0.3, class_weight="balanced", random_state=0).fit(
        vectoriser.fit_transform(texts), sides
    )
    return model.predict(vectoriser.transform(asked)).tolist()


def _pairs(sentence: Sentence) -> Iterator[str]:
    """Turney's five patterns of tags."""
    tags = [tag[:2] for tag in sentence.tags] + [""]
    for place in range(len(tags) - 2):
        pair, then_noun = tags[place] + tags[place + 1], tags[place + 2] == "NN"
        if pair in ("JJNN", "RBVB") or (pair in ("RBJJ", "JJJJ", "NNJJ") and not then_noun):
            yield " ".join(sentence.words[place : place + 2])


def by_turney(sentences: Sequence[Sentence], reviews: int, lexicon: Lexicon) -> list[int]:
    """Turney (2002), with "near" meaning in another of these reviews.

    They are far fewer than the web, so the lexicon votes too.
    """
    pairs = [set[str]() for _ in range(reviews)]
    seeded = np.zeros((reviews, 2), bool)
    lexical = np.zeros(reviews)
    for sentence in sentences:
        pairs[sentence.review].update(_pairs(sentence))
        seeded[sentence.review] |= [not seeds.isdisjoint(sentence.words) for seeds in _SEEDS]
        lexical[sentence.review] += lexicon.overall(sentence)
    near = [Counter(pair for review in np.flatnonzero(side) for pair in pairs[review]) for side in seeded.T]
    totals, found = [counts.total() + 1 for counts in near], []
    for own, flags, vote in zip(pairs, seeded.tolist(), lexical.tolist(), strict=True):
        hits = [(near[0][pair] - flags[0], near[1][pair] - flags[1]) for pair in own]
        leanings = [
            math.log2((good / totals[0] + 1 / sum(totals)) / (bad / totals[1] + 1 / sum(totals)))
            for good, bad in hits
            if good + bad > 1
        ]
        found.append(int(np.sign(sum(leanings) / (len(leanings) + 1) + np.tanh(vote / 2))))
    return found
