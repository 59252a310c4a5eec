"""The unusual rows of a table."""
