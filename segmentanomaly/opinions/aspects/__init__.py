"""Opinions on the aspects of a product, from the text of reviews."""
