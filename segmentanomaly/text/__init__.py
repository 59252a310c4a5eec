"""Documents, and their tokens, sentences, tags and segments."""
