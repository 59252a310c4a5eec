"""Find the runs of sentences that differ from the rest, each with a p-value for the whole document."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from segmentanomaly.documents.calibration import p_value
from segmentanomaly.documents.candidates import FEWEST_WORDS, Survey
from segmentanomaly.scorers.learned import background
from segmentanomaly.scorers.learned.bags import Bags, Floats
from segmentanomaly.scorers.learned.network import answer, shipped_network
from segmentanomaly.text import shipped
from segmentanomaly.text.segments import size_bounds
from segmentanomaly.text.streams import Indices, bounds_of, ranges

PART_WORDS = 64_000  # calibration reaches this far; a longer document is dealt into parts
_BLOCK_WORDS = 4_000
_MOST_PASSAGES = 12  # in one part
_FEWEST_LEFT = 400  # words that must remain for the search to go on
_SUBJECT_GAP = 2.0


@dataclass(frozen=True)
class Run:
    """The sentences `start:end`."""

    start: int
    end: int
    p_value: float
    in_subject: bool


@dataclass(frozen=True, eq=False)
class Findings:
    p_value: float  # of the most unusual run, flagged or not
    flagged: list[Run]
    subject_changes: list[Run]
    sentence_scores: NDArray[np.float64]  # those of each sentence's tile, for each learned scorer


class _Look:
    """One pass over some of a document's sentences."""

    def __init__(self, sentences: Bags, known: Bags | None, parts: int) -> None:
        self.english, self.parts = sentences.english, parts
        self.network = "verdict" if known is None else "reference"
        tables = background.english() if self.english else None
        self.survey = Survey(sentences, known, tables, shipped_network("ranker", self.english))
        self.starts, self.ends = self.survey.runs()
        self.logits, self.subjects = self.judge(self.starts, self.ends)

    def judge(self, starts: Indices, ends: Indices) -> tuple[Floats, Floats]:
        asked, subjects = self.survey.question(starts, ends)
        return answer(shipped_network(self.network, self.english), asked)[:, 0], subjects

    def chance(self, statistic: float, of: str) -> float:
        table = shipped.table(f"{of}_levels" if self.english else f"{of}_levels_any_language")
        in_part = p_value(table, statistic, self.survey.words, self.survey.norm.expected.kinds)
        return 1.0 if in_part == 1 else float(-np.expm1(self.parts * np.log1p(-in_part)))

    def best(self, alpha: float) -> Run:
        """The most unusual run. If it is flagged, its edges move to the sentences that suit it best."""
        place = int(self.logits.argmax())
        chance = self.chance(float(np.logaddexp.reduce(self.logits)), self.network)
        start, end = int(self.starts[place]), int(self.ends[place])
        in_subject = bool(self.subjects[place] > _SUBJECT_GAP)
        if chance <= alpha and end - start < len(self.survey.sentences):
            reach = max(120, int(self.survey.sentences.words[start:end].sum()) // 3)
            for distance in (reach, 60):
                start = self._best_edge(start, end, distance)
                end = self._best_edge(end, start, distance)
        return Run(start, end, chance, in_subject)

    def _best_edge(self, edge: int, fixed: int, reach: int) -> int:
        places = bounds_of(self.survey.sentences.words)
        lengths = (places - places[fixed]) * np.sign(edge - fixed)
        options = np.flatnonzero((np.abs(places - places[edge]) <= reach) & (lengths >= FEWEST_WORDS))
        options = np.union1d(options[:: len(options) // 12 + 1], edge)
        logits, _ = self.judge(np.minimum(options, fixed), np.maximum(options, fixed))
        return int(options[logits.argmax()])

    def subject_change(self) -> Run:
        place = int(self.subjects.argmax())
        chance = self.chance(float(self.subjects[place]), "subject")
        return Run(int(self.starts[place]), int(self.ends[place]), chance, True)


def search(sentences: Bags, alpha: float, known: Bags | None = None) -> Findings:
    """Flag the most unusual run, take it out, and look again until nothing is unusual."""
    parts = -(-int(sentences.words.sum()) // PART_WORDS)
    blocks = size_bounds(sentences.words, _BLOCK_WORDS) if parts > 1 else np.array([0, len(sentences)])
    scores = np.zeros((len(sentences), 3))
    flagged = []
    notes = []
    lowest = 1.0
    for part in range(parts):
        rows = ranges(blocks[:-1][part::parts], blocks[1:][part::parts])
        floor = 0.0
        for attempt in range(_MOST_PASSAGES):
            look = _Look(sentences if len(rows) == len(sentences) else sentences[rows], known, parts)
            survey, run = look.survey, look.best(alpha)
            lowest = min(lowest, run.p_value)
            floor = max(floor, run.p_value)
            if attempt == 0:
                scores[rows] = np.repeat(survey.scores[: survey.tile_count], np.diff(survey.bounds), axis=0)
            if run.p_value > alpha:
                if known is None and (note := look.subject_change()).p_value <= alpha:
                    notes += _in_document(note, rows)
                break
            flagged += _in_document(replace(run, p_value=floor), rows)
            rows = np.delete(rows, slice(run.start, run.end))
            if sentences.words[rows].sum() < _FEWEST_LEFT:
                break
    return Findings(lowest, _joined(flagged), _joined(notes), scores)


def _in_document(run: Run, rows: Indices) -> list[Run]:
    """A run of `rows` as runs of the document. It may span a gap in them."""
    own = rows[run.start : run.end]
    pieces = np.split(own, np.flatnonzero(np.diff(own) > 1) + 1)
    kept = [piece for piece in pieces if 4 * len(piece) >= max(map(len, pieces))]
    return [replace(run, start=int(piece[0]), end=int(piece[-1]) + 1) for piece in kept]


def _joined(runs: list[Run]) -> list[Run]:
    joined: list[Run] = []
    for run in sorted(runs, key=lambda run: run.start):
        if joined and run.start <= joined[-1].end:
            last = joined.pop()
            run = Run(last.start, run.end, min(last.p_value, run.p_value), last.in_subject or run.in_subject)
        joined.append(run)
    return joined
