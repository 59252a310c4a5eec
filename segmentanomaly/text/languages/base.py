"""What the product knows of a language."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    name: str
    abbreviations: frozenset[str] = frozenset()  # lower case, without the final full stop
    function_words: frozenset[str] = frozenset()


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
