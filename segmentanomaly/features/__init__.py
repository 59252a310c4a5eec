"""Segments to additive counts, and counts to named features."""
