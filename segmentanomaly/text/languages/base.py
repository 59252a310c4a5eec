"""What the product knows of a language."""

from dataclasses import dataclass
from functools import cached_property

Words = frozenset[str]


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    name: str
    abbreviations: Words = frozenset()  # lower case, without the final full stop
    articles: Words = frozenset()
    prepositions: Words = frozenset()
    coordinators: Words = frozenset()
    subordinators: Words = frozenset()
    pronouns: Words = frozenset()
    other_function_words: Words = frozenset()
    nucleus: str = ""  # a pattern that matches once in each syllable
    silent_ending: str = "$^"
    # Reading ease is the first, less the second times words a sentence and the third times syllables a word.
    ease: tuple[float, float, float] | None = None

    @cached_property
    def function_words(self) -> Words:
        classes = (self.prepositions, self.coordinators, self.subordinators, self.pronouns)
        return self.articles.union(*classes, self.other_function_words)


def word_set(words: str) -> Words:
    return frozenset(words.split())
