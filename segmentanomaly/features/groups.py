"""The groups of features by name."""

from segmentanomaly.features.grammar import part_of_speech
from segmentanomaly.features.surface import obscurity, readability, surface

COUNTERS = {
    "surface": surface,
    "readability": readability,
    "obscurity": obscurity,
    "part_of_speech": part_of_speech,
}
GROUPS = (*COUNTERS, "rank_lists", "tone")
DEFAULT_GROUPS = GROUPS[:-1]  # tone is sparse and topical, and outnumbers all the rest
ENGLISH_ONLY = ("obscurity", "part_of_speech", "tone")
