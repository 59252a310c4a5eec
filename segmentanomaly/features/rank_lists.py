"""Rankings of tags and small words by frequency, compared by Spearman's correlation."""

from dataclasses import dataclass

import numpy as np

from segmentanomaly.features.base import Floats
from segmentanomaly.features.grammar import tag_grams
from segmentanomaly.text.languages import ENGLISH
from segmentanomaly.text.segments import Segments
from segmentanomaly.text.streams import Indices, bounds_of, ranges
from segmentanomaly.text.tagger import is_tag

LIST_LENGTH = 50


@dataclass(frozen=True, eq=False)
class RankList:
    """Segment `i` has the items `items[bounds[i]:bounds[i + 1]]`, numbered in alphabetical order."""

    items: Indices
    bounds: Indices

    def __getitem__(self, rows: Indices) -> "RankList":
        firsts, lasts = self.bounds[rows], self.bounds[rows + 1]
        return RankList(self.items[ranges(firsts, lasts)], bounds_of(lasts - firsts))

    def distance_to_rest(self) -> Floats:
        """1 − ρ between each segment and all the others, on the commonest items of the whole."""
        segments = len(self.bounds) - 1
        totals = np.bincount(self.items)
        present = np.flatnonzero(totals)
        commonest = present[np.argsort(-totals[present], kind="stable")[:LIST_LENGTH]]
        columns = np.full(len(totals), len(commonest))
        columns[commonest] = np.arange(len(commonest))
        width = len(commonest) + 1
        cells = np.repeat(np.arange(segments) * width, np.diff(self.bounds)) + columns[self.items]
        own = np.bincount(cells, minlength=segments * width).reshape(segments, width)[:, :-1]
        first = _centred_ranks(own)
        second = _centred_ranks(totals[commonest] - own)
        norms = np.sqrt((first**2).sum(axis=1) * (second**2).sum(axis=1))
        return 1 - (first * second).sum(axis=1) / np.where(norms > 0, norms, 1)


def _centred_ranks(counts: Indices) -> Floats:
    """Twice each row's mean ranks, less their mean: how many are smaller, less how many are larger."""
    keys = counts + (np.arange(len(counts))[:, None] << 32)
    ordered = np.sort(keys, axis=None)
    both = np.searchsorted(ordered, keys) + np.searchsorted(ordered, keys, side="right")
    return both - (2.0 * np.arange(len(counts))[:, None] + 1) * counts.shape[1]


def rank_lists(segments: Segments) -> dict[str, RankList]:
    prose, language = segments.prose, segments.prose.language
    bounds = prose.tokens.bounds[segments.bounds]
    alphabet = {word: place for place, word in enumerate(sorted(set(prose.spellings.lowered)))}
    words = np.array([alphabet[word] for word in prose.spellings.lowered], np.intp)[prose.tokens.ids]
    classes = {
        "articles": language.articles,
        "prepositions": language.prepositions,
        "conjunctions": language.coordinators | language.subordinators,
        "pronouns": language.pronouns,
    }
    chosen = {
        name: prose.spellings.among(members)[prose.tokens.ids] for name, members in classes.items() if members
    }
    found = {}
    if language is ENGLISH:
        chosen["adverbs"] = is_tag("RB")[prose.tags]
        found = {
            name: tag_grams(prose, size)
            for size, name in enumerate(("tags", "tag_bigrams", "tag_trigrams"), 1)
        }
    found |= {name: (np.flatnonzero(member), words[member]) for name, member in chosen.items()}
    return {
        f"order_of_{name}": RankList(items, np.searchsorted(at, bounds))
        for name, (at, items) in found.items()
    }
