"""A score for each row of a matrix."""
