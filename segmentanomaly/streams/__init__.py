"""Watching a log."""
