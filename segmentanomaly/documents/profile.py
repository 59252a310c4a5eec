"""A score for each segment of a document."""

import numpy as np

from segmentanomaly.documents.candidates import tile_size
from segmentanomaly.documents.options import Options
from segmentanomaly.documents.report import Segment
from segmentanomaly.features.base import Floats
from segmentanomaly.scorers.guthrie import driving_features
from segmentanomaly.scorers.learned.scorer import LearnedScorer, column
from segmentanomaly.scorers.ranking import FEWEST_SEGMENTS
from segmentanomaly.text.document import Document
from segmentanomaly.text.prose import Prose
from segmentanomaly.text.segments import segments_of

_EXPLAINED = 10
NEIGHBOURS = 0.3  # the weight of each: a passage by another hand seldom ends with its segment


def scored_segments(
    document: Document, prose: Prose, options: Options, searched: Floats
) -> tuple[Segment, ...]:
    """`searched` has the learned scorers' scores for each sentence, if a search has given them."""
    scorer, words = options.scorer(), prose.word_counts
    is_default = isinstance(scorer, LearnedScorer) and options.words is None and not options.by_paragraph
    size = tile_size(int(words.sum())) if is_default else 100 if options.words is None else options.words
    segments = segments_of(prose, None if options.by_paragraph else size)
    scores, reasons = np.zeros(len(segments)), {}
    if isinstance(scorer, LearnedScorer) and is_default and len(searched):
        weighted = column(searched, scorer.name) * words
        scores = np.add.reduceat(weighted, segments.bounds[:-1]) / segments.word_counts
    elif len(segments) >= FEWEST_SEGMENTS:
        counts = scorer.count(segments)
        scores = scorer.score(counts)
        if not isinstance(scorer, LearnedScorer):
            top = np.argsort(-scores, kind="stable")[:_EXPLAINED].tolist()
            reasons = dict(zip(top, driving_features(counts, top), strict=True))
    if is_default and len(scores) >= FEWEST_SEGMENTS:
        scores = np.convolve(scores, [NEIGHBOURS, 1, NEIGHBOURS], "same")
    return tuple(
        Segment(start, end, score, document.page_at(start), reasons.get(place, ()))
        for place, ((start, end), score) in enumerate(zip(segments.spans(), scores.tolist(), strict=True))
    )
