"""One module for each language with its own word lists."""

from functools import cache

from segmentanomaly.text.languages.base import Language
from segmentanomaly.text.languages.english import ENGLISH
from segmentanomaly.text.languages.french import FRENCH
from segmentanomaly.text.languages.german import GERMAN
from segmentanomaly.text.languages.spanish import SPANISH

__all__ = ["ENGLISH", "LANGUAGES", "Language", "language_note", "language_of"]

LANGUAGES = {language.code: language for language in (ENGLISH, GERMAN, FRENCH, SPANISH)}


@cache
def language_of(code: str) -> Language:
    """The language with this ISO 639-1 code. One without a module has no word lists."""
    return LANGUAGES.get(code) or Language(code, code)


def language_note(language: Language) -> tuple[str, ...]:
    """What a reader must know about a result in this language: nothing, for English."""
    if language is ENGLISH:
        return ()
    if language.code in LANGUAGES:
        return (
            f"The text is in {language.name}, so {language.name} word lists and formulas replace the "
            "English ones.",
        )
    return (
        f"The text is not in English (language code '{language.code}'), so English formulas do not apply. "
        "Only features that need no knowledge of the language were used.",
    )
