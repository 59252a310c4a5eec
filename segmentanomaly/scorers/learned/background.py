"""How often each key is used in English, in a mixture of registers fitted to the document."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from segmentanomaly.scorers.learned.bags import Floats
from segmentanomaly.scorers.learned.views import VIEW_SHIFT, View
from segmentanomaly.text import shipped
from segmentanomaly.text.keys import KeyIndex, Keys
from segmentanomaly.text.streams import Indices

KINDS = ("academic", "fiction", "other")
CLASSES = 4  # of keys: bursty or not, by kept to few writers or not
UNKNOWN_RATE = 1e-7
RATE_STEPS = 14  # in the one-byte logarithm of a rate
_RATES = (UNKNOWN_RATE * np.exp(np.arange(256) / RATE_STEPS)).astype(np.float32)
_PRIOR_WORDS = 20_000  # of its kind, that smooth a register
_NEAREST = 20  # registers that the mixture keeps


@dataclass(frozen=True, eq=False)
class Expectation:
    """For each key of a document: its rate per word, its class, and its row among the common keys."""

    rates: Floats
    classes: NDArray[np.uint8]
    rows: Indices
    kinds: Floats  # the document's share of each of KINDS


@dataclass(frozen=True, eq=False)
class Background:
    """Known keys have a rate for each kind. The common ones also have a count in each register.

    Arrays by key end with a row for unknown keys. `axes` project the first common keys onto habits
    of style, and `directions` all of them onto opinion, translation, instructions and model-written text.
    `meanings` are word vectors, weighted by rarity.
    """

    keys: Keys
    kind_rates: NDArray[np.uint8]
    classes: NDArray[np.uint8]
    common: NDArray[np.uint16]  # a row of `register_counts`, or one past the last
    register_counts: NDArray[np.uint8]  # twice the square root
    register_words: Floats
    register_kinds: NDArray[np.uint8]
    axes: NDArray[Any]
    directions: NDArray[Any]
    meanings: NDArray[Any]

    @cached_property
    def _index(self) -> KeyIndex:
        return KeyIndex(self.keys)

    def expect(self, keys: Keys, totals: Floats) -> Expectation:
        places = self._index.places(keys)
        rows = self.common.take(places).astype(np.intp)
        by_kind = _RATES.take(self.kind_rates.take(places, axis=0))
        common = np.flatnonzero(rows < len(self.register_counts))
        words = common[keys[common] >> VIEW_SHIFT <= View.CONTENT_WORD]
        weights = self._mixture(rows[words], by_kind.take(words, axis=0), totals[words])

        per_word = weights / (self.register_words + _PRIOR_WORDS)
        kinds = np.bincount(self.register_kinds, weights, len(KINDS)).astype(np.float32)
        smoothing = np.bincount(self.register_kinds, per_word * _PRIOR_WORDS, len(KINDS)).astype(np.float32)
        nearest = np.flatnonzero(weights)
        roots = self.register_counts.take(rows[common], axis=0).take(nearest, axis=1).astype(np.float32)
        rates = by_kind @ kinds
        rates[common] = (roots * roots) @ (per_word[nearest] / 4) + (by_kind @ smoothing)[common]
        return Expectation(rates, self.classes[places], rows, kinds)

    def _mixture(self, rows: Indices, by_kind: Floats, totals: Floats) -> Floats:
        """The weights of the registers that explain these counts best, by expectation-maximisation."""
        roots = self.register_counts.take(rows, axis=0).astype(np.float32)
        rates = roots * roots / 4 + (_PRIOR_WORDS * by_kind).take(self.register_kinds, axis=1)
        rates /= self.register_words + _PRIOR_WORDS
        weights = np.ones(len(self.register_words), np.float32)
        for _ in range(12 if len(rows) else 0):
            weights *= ((totals / (rates @ weights)) @ rates) ** 1.5  # the power hastens it
            weights = weights / weights.sum() + np.float32(1e-12)
        weights[np.argsort(weights)[:-_NEAREST]] = 0
        return weights / weights.sum()


@cache
def english() -> Background:
    arrays = shipped.table("background")
    widened = {name: arrays[name].astype(np.float32) for name in ("axes", "directions", "meanings")}
    fields: dict[str, Any] = arrays | widened
    return Background(**fields)


def no_expectation(keys: Keys) -> Expectation:
    """For a language without tables."""
    rates = np.full(len(keys), UNKNOWN_RATE, np.float32)
    unknown = np.zeros(len(keys), np.uint8)
    return Expectation(rates, unknown, unknown.astype(np.intp), np.float32([0, 0, 1]))  # type: ignore[arg-type]
