"""A scorer of one's own, for `segmentanomaly evaluate -m corpora/examples/scorer.py:word_length`."""

from statistics import mean, median


def word_length(segments: list[str]) -> list[float]:
    """How far each segment's mean word length is from the usual one."""
    lengths = [mean(map(len, segment.split())) for segment in segments]
    usual = median(lengths)
    return [abs(length - usual) for length in lengths]
