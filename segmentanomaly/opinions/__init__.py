"""Outliers in opinion data."""
