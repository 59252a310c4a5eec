"""Combinatorial fusion of classifiers."""
