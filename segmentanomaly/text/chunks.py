"""Chunks, the runs between white space. Each distinct one is analysed once."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from segmentanomaly.text.languages import LANGUAGES, Language
from segmentanomaly.text.sentences import ending_of, opening_of
from segmentanomaly.text.typography import fold

# `\w` leaves out the vowel signs of Hebrew, Arabic and Indic scripts.
_LETTERS = r"(?:[^\W_]|[\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff])+"
WORD = re.compile(rf"{_LETTERS}(?:['-]{_LETTERS})*")
_OPENERS = "\"'([{¿¡"
_CLOSERS = "\"')]},;:!?."
_MARK = re.compile(r"\.{2,}|.")
_LONGEST_FOR_SPACY = 60  # its affix search is quadratic
_MOST_REMEMBERED = 2**18
_ROUGH_TOKEN = re.compile(r"\w+|\W")
_IS_SPACE = np.array([chr(point).isspace() for point in range(0x3002)])

# The folded text, its tokens, its number of words, and how it opens and ends (see `sentences`).
Chunk = tuple[str, tuple[str, ...], int, int, int]


def chunk_spans(text: str) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The start and end offsets of the items of `text.split()`."""
    points = np.frombuffer(f" {text} ".encode("utf-32-le", "surrogatepass"), np.uint32)
    is_space = np.empty(len(points), bool)
    for start in range(0, len(points), 2**16):  # in blocks, since `take` widens its indices
        _IS_SPACE.take(points[start : start + 2**16], mode="clip", out=is_space[start : start + 2**16])
    edges = np.flatnonzero(is_space[1:] != is_space[:-1])
    return edges[0::2], edges[1::2]


class _Memory(dict[str, Chunk]):
    """Analyses each chunk when it is first looked up. A dictionary answers twice as fast as `lru_cache`."""

    def __init__(self, language: Language) -> None:
        self.language = language

    def __missing__(self, raw: str) -> Chunk:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
            _tokeniser.cache_clear()  # spaCy's vocabulary only ever grows
        self[raw] = found = _analyse(raw, self.language)
        return found


@cache
def analyses(language: Language) -> Mapping[str, Chunk]:
    """The analysis of any chunk."""
    return _Memory(language)


def _analyse(raw: str, language: Language) -> Chunk:
    if raw.isascii() and raw.isalpha() and raw not in _special_cases(language):
        return raw, (raw,), 1, opening_of(raw, language), 0
    text = fold(raw)
    rest = text.lstrip(_OPENERS)
    core = rest.rstrip(_CLOSERS)
    stop = rest[len(core) : len(core) + 2]
    abbreviated = stop[:1] == "." and stop != ".." and _is_abbreviation(core, language)
    if abbreviated:
        core += "."
    if core.isalpha() and core not in _special_cases(language):
        inner: tuple[str, ...] = (core,)
        words = 1
    else:
        inner = (core,) if abbreviated and core[:-1].isalpha() else _tokenise(core, language)
        words = len(WORD.findall(core))
    tokens = (*text[: len(text) - len(rest)], *inner, *_MARK.findall(rest, len(core)))
    opening = opening_of(core or ("" if raw == "«" else text), language)
    return text, tokens, words, opening, ending_of(text, abbreviated)


def forget() -> None:
    """Drop the words remembered from earlier documents."""
    for memory in (analyses, _tokenise, _tokeniser):
        memory.cache_clear()


def _is_abbreviation(stem: str, language: Language) -> bool:
    if "." in stem:
        return all(part.isalpha() and len(part) <= 2 for part in stem.split("."))
    return stem.lower() in language.abbreviations or (len(stem) == 1 and stem.isalpha() and stem != "I")


@cache
def _tokeniser(language: Language) -> Any:
    from spacy.tokenizer import Tokenizer
    from spacy.util import compile_infix_regex, compile_prefix_regex, compile_suffix_regex, get_lang_class
    from spacy.vocab import Vocab

    rules = get_lang_class(language.code if language.code in LANGUAGES else "xx").Defaults
    # A bare vocabulary skips the lexical attributes, which take half of a pipeline's time.
    return Tokenizer(
        Vocab(),
        rules=rules.tokenizer_exceptions,
        prefix_search=compile_prefix_regex(rules.prefixes).search,
        suffix_search=compile_suffix_regex(rules.suffixes).search,
        infix_finditer=compile_infix_regex(rules.infixes).finditer,
        token_match=rules.token_match,
        url_match=rules.url_match,
    )


@cache
def _special_cases(language: Language) -> frozenset[str]:
    """Plain words that spaCy splits, such as "cannot". Some are also words of their own."""
    split = {word for word, parts in _tokeniser(language).rules.items() if len(parts) > 1}
    return frozenset(split - {"id", "Id", "wed", "Wed"})


@lru_cache(maxsize=2**16)
def _tokenise(core: str, language: Language) -> tuple[str, ...]:
    if "—" in core:  # the same tokens as with spaces around the dash
        parts = [analyses(language)[part][1] if part else () for part in core.split("—")]
        return tuple(token for part in parts for token in ("—", *part))[1:]
    if len(core) > _LONGEST_FOR_SPACY:
        return tuple(_ROUGH_TOKEN.findall(core))
    return tuple([token.text for token in _tokeniser(language)(core)])
