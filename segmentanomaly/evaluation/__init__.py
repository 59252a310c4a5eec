"""Injection trials and their metrics."""
