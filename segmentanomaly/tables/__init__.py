"""The unusual rows of a table."""

from segmentanomaly.tables.ranking import outliers

__all__ = ["outliers"]
