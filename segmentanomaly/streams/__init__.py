"""Odd entries in a log, as they arrive."""

from segmentanomaly.streams.watcher import Entry, Watcher, watch

__all__ = ["Entry", "Watcher", "watch"]
