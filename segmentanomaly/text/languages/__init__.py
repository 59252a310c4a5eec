"""One module for each language with its own word lists."""

from functools import cache

from segmentanomaly.text.languages.base import Language
from segmentanomaly.text.languages.english import ENGLISH

LANGUAGES = {language.code: language for language in (ENGLISH,)}


@cache
def language_of(code: str) -> Language:
    """The language with this ISO 639-1 code. One without a module has no word lists."""
    return LANGUAGES.get(code) or Language(code, code)
