"""Guthrie's style features: segments to additive counts, and counts to named values."""

from segmentanomaly.features.counts import Counts, count
from segmentanomaly.features.groups import GROUPS
from segmentanomaly.features.table import FeatureTable, feature_table

__all__ = ["GROUPS", "Counts", "FeatureTable", "count", "feature_table"]
