"""Scanning: passages, p-values and reasons."""
