"""A score for each segment."""
