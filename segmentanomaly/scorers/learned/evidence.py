"""What a part of a document has in common with the rest, beyond what any such text would."""

import numpy as np
from scipy import sparse

from segmentanomaly.scorers.learned.background import CLASSES, UNKNOWN_RATE, Background, no_expectation
from segmentanomaly.scorers.learned.bags import Bags, Floats, Tally
from segmentanomaly.scorers.learned.views import VIEW_SHIFT, View
from segmentanomaly.text.streams import Indices

AUTHOR_AXES, GENRE_AXES, NUISANCE_AXES = 64, 8, 24
_AXIS_BANDS = [0, 4, 8, 16, 32, AUTHOR_AXES, AUTHOR_AXES + GENRE_AXES, AUTHOR_AXES + GENRE_AXES + 8]
_EXPECTED = np.array([0.1, 0.4, 1.5, 6], np.float32)  # bands of a key's expected count in the document
BANDS, STATES = len(_EXPECTED) + 2, 4
_STATE_OF = np.array([0, 1, 2, 2, 3])  # by a key's count in the rest
_STATE_WITHOUT_TABLES = np.searchsorted([1, 2, 3, 5, 8, 14, 30, 80], np.arange(81), side="right")
_PRIOR_WORDS = 3_000
_SHAPE = 0.5  # of the gamma distribution of a key's rate among writers
_SUBJECT_VIEWS = [View.CONTENT_WORD, View.NAME, View.STEM, View.CONTENT_PAIR]


class Norm:
    """A document, counted once in tiles. It gives the evidence on a tile or any other part of it."""

    def __init__(self, tiles: Bags, background: Background | None) -> None:
        self.tiles, self.background, self.words = tiles, background, int(tiles.words.sum())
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
        self.tile_habits = np.zeros((len(tiles), 0), np.float32)
        if background:
            self.tile_habits = self._project(tally, tally.columns, tally.counts, background.axes, len(tiles))
            styled = np.flatnonzero(self.expected.rows < len(background.axes))
            usual = self.expected.rows[styled]
            self._meaning = self._project(
                tally, tally.columns, 1 + np.log(tally.counts), background.meanings, len(tiles)
            ).sum(axis=0)
            # Keys that the document lacks are rare, and move this little.
            self._usual_habits = rates[styled] @ background.axes[usual]
        self.of_tiles, self.tile_subjects = self._evidence(
            tally, tally.columns, tiles.words, self.tile_habits
        )

    def of(self, parts: Bags) -> tuple[Floats, Floats]:
        """The evidence on each part, and how far its subject is from the rest. Parts may overlap."""
        tally = parts.tally()
        columns = np.searchsorted(self.keys, tally.keys)[tally.columns]
        axes = self.background.axes if self.background else None
        habits = (
            self.tile_habits
            if axes is None
            else self._project(tally, columns, tally.counts, axes, len(parts))
        )
        return self._evidence(tally, columns, parts.words, habits)

    def _project(self, tally: Tally, columns: Indices, counts: Floats, onto: Floats, parts: int) -> Floats:
        rows = self.expected.rows[columns]
        used = np.flatnonzero(rows < len(onto))
        return sparse.coo_array((counts[used], (tally.owners[used], rows[used])), (parts, len(onto))) @ onto

    def _evidence(
        self, tally: Tally, columns: Indices, words: Indices, habits: Floats
    ) -> tuple[Floats, Floats]:
        owners, counts, parts = tally.owners, tally.counts, len(words)
        own_words = np.maximum(words, 1).astype(np.float32)[:, None]
        rest_words = np.maximum(self.words - own_words, 1)

        def sums(cells: Indices, size: int, values: Floats) -> Floats:
            totals = np.bincount(cells + owners * size, values, parts * size).astype(np.float32)
            return totals.reshape(parts, size) / own_words

        rest, rates = self.totals[columns] - counts, self.expected.rates[columns]
        own_size, rest_size = own_words.ravel()[owners], rest_words.ravel()[owners]
        damped = 1 + np.log(counts)  # a word once used tends to come again
        in_rest = (rest + _PRIOR_WORDS * rates) / (rest_size + _PRIOR_WORDS)
        classes, width = self._classes[columns], len(View) * CLASSES
        pooled = sums(classes, width, damped * np.log(rates / in_rest))
        habitual = (rest + _SHAPE) / (rest_size * rates + _SHAPE)
        excess = counts * np.log(counts / (own_size * np.maximum(in_rest, 1 / (rest_size + own_size))))
        states = _STATE_OF if self.background else _STATE_WITHOUT_TABLES
        cells = self._cells[columns] + states.take(rest.astype(np.intp), mode="clip")
        blocks = [
            sums(cells, len(View) * BANDS * STATES, damped),
            pooled,
            sums(classes, width, damped * np.log(habitual)),
            sums(classes, width, excess),
        ]
        if self.background:
            directions = self._project(tally, columns, damped, self.background.directions, parts)
            blocks += [directions / own_words, *self._habit_gaps(habits, own_words, rest_words)]
            blocks.append(
                self._meaning_gaps(
                    self._project(tally, columns, damped, self.background.meanings, parts),
                    own_words,
                    rest_words,
                )
            )
        subjects = pooled.reshape(parts, len(View), CLASSES)[:, _SUBJECT_VIEWS].sum(axis=(1, 2))
        return np.hstack(blocks), subjects

    def _meaning_gaps(self, own: Floats, own_words: Floats, rest_words: Floats) -> Floats:
        own, rest = own / own_words, (self._meaning - own) / rest_words
        size, strength, gap = (np.linalg.norm(vectors, axis=1) + 1e-2 for vectors in (own, rest, own - rest))
        return np.column_stack([(own * rest).sum(axis=1) / size / strength, *np.log([size, strength, gap])])

    def _habit_gaps(self, habits: Floats, own_words: Floats, rest_words: Floats) -> list[Floats]:
        """How far a part is from the rest, and whether it falls back toward the usual or beyond."""
        own, rest = habits / own_words, (self.tile_habits.sum(axis=0) - habits) / rest_words
        gap, signature = own - rest, rest - self._usual_habits
        size, along, strength = (
            np.add.reduceat(product, _AXIS_BANDS, axis=1)
            for product in (gap * gap, gap * signature, signature**2)
        )
        scale = own_words * rest_words / (own_words + rest_words) / 100
        return [np.log1p(size * scale), along / np.sqrt(strength + 1e-3), np.log1p(strength)]
