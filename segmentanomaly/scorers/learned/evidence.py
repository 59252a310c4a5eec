"""What a part of a document has in common with the rest, beyond what any such text would."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from segmentanomaly.scorers.learned.background import CLASSES, UNKNOWN_RATE, Background, no_expectation
from segmentanomaly.scorers.learned.bags import Bags, Floats, Tally
from segmentanomaly.scorers.learned.views import VIEW_SHIFT, View
from segmentanomaly.text.streams import Indices

AUTHOR_AXES, GENRE_AXES, NUISANCE_AXES = 64, 8, 24
_AXIS_BANDS = [0, 4, 8, 16, 32, AUTHOR_AXES, AUTHOR_AXES + GENRE_AXES, AUTHOR_AXES + GENRE_AXES + 8]
_EXPECTED = np.array([0.1, 0.4, 1.5, 6], np.float32)  # bands of a key's expected count in the document
BANDS, STATES = len(_EXPECTED) + 2, 4
_CELLS = len(View) * BANDS * STATES
_STATE_OF = np.array([0, 1, 2, 2, 3])  # by a key's count in the rest
_STATE_WITHOUT_TABLES = np.searchsorted([1, 2, 3, 5, 8, 14, 30, 80], np.arange(81), side="right")
_PRIOR_WORDS = 3_000
_SHAPE = 0.5  # of the gamma distribution of a key's rate among writers
_SUBJECT_VIEWS = [View.CONTENT_WORD, View.NAME, View.STEM, View.CONTENT_PAIR]


class _Projected(NamedTuple):
    habits: Floats
    directions: Floats
    meanings: Floats


class Norm:
    """A document, counted once in tiles. It gives the evidence on a tile or any other part of it."""

    def __init__(self, tiles: Bags, background: Background | None) -> None:
        self.tiles = tiles
        self.background = background
        self.words = int(tiles.words.sum())
        tally = tiles.tally()
        self.keys, self.totals = tally.keys, tally.totals
        self.expected = background.expect(self.keys, self.totals) if background else no_expectation(self.keys)
        self.views = (self.keys >> VIEW_SHIFT).astype(np.intp)
        rates = self.expected.rates
        bands = sum(
            (rates * self.words > edge for edge in _EXPECTED), (rates > 1.01 * UNKNOWN_RATE).view(np.uint8)
        )
        self._cells = (self.views * BANDS + bands) * STATES
        self._classes = self.views * CLASSES + self.expected.classes
        projected = self._project(tally, tally.columns, len(tiles))
        self.tile_habits = projected.habits
        self._meaning = projected.meanings.sum(axis=0)
        if background:
            styled = np.flatnonzero(self.expected.rows < len(background.axes))
            # Keys that the document lacks are rare, and move this little.
            self._usual_habits = rates[styled] @ background.axes[self.expected.rows[styled]]
        self.of_tiles, self.tile_subjects = self._evidence(tally, tally.columns, tiles.words, projected)

    def of(self, parts: Bags) -> tuple[Floats, Floats]:
        """The evidence on each part, and how far its subject is from the rest. Parts may overlap."""
        tally = parts.tally()
        columns = np.searchsorted(self.keys, tally.keys).take(tally.columns)
        return self._evidence(tally, columns, parts.words, self._project(tally, columns, len(parts)))

    def _project(self, tally: Tally, columns: Indices, parts: int) -> _Projected:
        if (tables := self.background) is None:
            return _Projected(*np.zeros((3, parts, 0), np.float32))
        rows = self.expected.rows.take(columns)
        common = np.flatnonzero(rows < len(tables.directions))
        # SciPy would narrow wider indices again for each table.
        cells = np.array([tally.owners.take(common), rows.take(common)], np.int32)
        counts = tally.counts.take(common)
        damped = 1 + np.log(counts)
        styled = np.flatnonzero(cells[1] < len(tables.axes))
        word_columns = np.searchsorted(self.views, [View.CONTENT_WORD, View.NAME + 1])
        words = slice(*np.searchsorted(common, np.searchsorted(columns, word_columns)))

        def onto(table: Floats, values: Floats, places: NDArray[np.int32]) -> Floats:
            return sparse.coo_array((values, tuple(places)), (parts, len(table))) @ table

        return _Projected(
            onto(tables.axes, counts.take(styled), cells.take(styled, axis=1)),
            onto(tables.directions, damped, cells),
            onto(tables.meanings, damped[words], cells[:, words]),
        )

    def _evidence(
        self, tally: Tally, columns: Indices, words: Indices, projected: _Projected
    ) -> tuple[Floats, Floats]:
        owners, counts, parts = tally.owners, tally.counts, len(words)
        own_words = np.maximum(words, 1).astype(np.float32)[:, None]
        rest_words = np.maximum(self.words - own_words, 1)

        def sums(cells: Indices, size: int, values: Floats) -> Floats:
            totals = np.bincount(cells, values, parts * size).astype(np.float32)
            return totals.reshape(parts, size) / own_words

        rest = self.totals.take(columns) - counts
        rates = self.expected.rates.take(columns)
        own_size = own_words.take(owners)
        rest_size = rest_words.take(owners)
        damped = 1 + np.log(counts)  # a word once used tends to come again
        in_rest = (rest + _PRIOR_WORDS * rates) / (rest_size + _PRIOR_WORDS)
        width = len(View) * CLASSES
        classes = self._classes.take(columns) + owners * width
        pooled = sums(classes, width, damped * np.log(rates / in_rest))
        habitual = (rest + _SHAPE) / (rest_size * rates + _SHAPE)
        excess = counts * np.log(counts / (own_size * np.maximum(in_rest, 1 / (rest_size + own_size))))
        states = _STATE_OF if self.background else _STATE_WITHOUT_TABLES
        cells = self._cells.take(columns) + states.take(rest.astype(np.intp), mode="clip")
        blocks = [
            sums(cells + owners * _CELLS, _CELLS, damped),
            pooled,
            sums(classes, width, damped * np.log(habitual)),
            sums(classes, width, excess),
        ]
        if self.background:
            blocks += [
                projected.directions / own_words,
                *self._habit_gaps(projected.habits, own_words, rest_words),
            ]
            blocks.append(self._meaning_gaps(projected.meanings, own_words, rest_words))
        subjects = pooled.reshape(parts, len(View), CLASSES)[:, _SUBJECT_VIEWS].sum(axis=(1, 2))
        return np.hstack(blocks), subjects

    def _meaning_gaps(self, own: Floats, own_words: Floats, rest_words: Floats) -> Floats:
        own, rest = own / own_words, (self._meaning - own) / rest_words
        size, strength, gap = (np.linalg.norm(vectors, axis=1) + 1e-2 for vectors in (own, rest, own - rest))
        return np.column_stack([(own * rest).sum(axis=1) / size / strength, *np.log([size, strength, gap])])

    def _habit_gaps(self, habits: Floats, own_words: Floats, rest_words: Floats) -> list[Floats]:
        """How far a part is from the rest, and whether it falls back toward the usual or beyond."""
        own = habits / own_words
        rest = (self.tile_habits.sum(axis=0) - habits) / rest_words
        gap, signature = own - rest, rest - self._usual_habits
        size, along, strength = (
            np.add.reduceat(product, _AXIS_BANDS, axis=1)
            for product in (gap * gap, gap * signature, signature**2)
        )
        scale = own_words * rest_words / (own_words + rest_words) / 100
        return [np.log1p(size * scale), along / np.sqrt(strength + 1e-3), np.log1p(strength)]
