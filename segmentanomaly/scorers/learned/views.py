"""Each sentence as a bag of keys: its words, phrases, patterns of grammar and habits.

A key is a view's number in four bits above a 28-bit hash, so sorted keys fall into their views.
"""

from enum import IntEnum
from functools import cache
from itertools import repeat

import numpy as np
from numpy.typing import ArrayLike, NDArray

from segmentanomaly.scorers.learned.bags import Bags
from segmentanomaly.scorers.learned.wordlists import SPELLINGS, TOPIC_FREE
from segmentanomaly.text.keys import Keys, mix
from segmentanomaly.text.languages import ENGLISH
from segmentanomaly.text.prose import Prose
from segmentanomaly.text.spellings import Spellings
from segmentanomaly.text.streams import Indices


class View(IntEnum):
    MARK = 0
    FUNCTION_WORD = 1
    CONTENT_WORD = 2
    NAME = 3  # or number
    FUNCTION_PAIR = 4
    MIXED_PAIR = 5
    CONTENT_PAIR = 6
    MASKED_PAIR = 7  # content words replaced by their tags
    MASKED_TRIPLE = 8
    TAG_TRIPLE = 9
    SHAPE = 10  # a content word's tag and length
    ENDING = 11
    SENTENCE = 12  # length, commas and first letter
    SPELLING = 13
    STEM = 14
    PHRASE = 15  # three words


VIEW_SHIFT = 28
_SENTENCE_LENGTHS = np.array([4, 7, 11, 16, 22, 29, 38, 50, 70])
_SHORT = 3  # outside English, a word this short counts as a function word
_QUOTE, _APOSTROPHE, _COMMA = Spellings.of(['"', "'", ","]).hashes
_BLOCK = 2_000  # sentences; their keys stay in the processor's cache


def sentence_bags(prose: Prose, *, english: bool | None = None) -> Bags:
    """Outside English, no tags or English lists are used, and a word's last letter stands for its tag."""
    english = prose.language is ENGLISH if english is None else english
    types, tokens = _Types(prose, english), prose.tokens
    tags = prose.shipped_tags if english else types.last_letters[tokens.ids]
    blocks = []
    for start in range(0, max(len(prose), 1), _BLOCK):
        bounds = tokens.bounds[start : start + _BLOCK + 1]
        inside = slice(bounds[0], bounds[-1])
        words = prose.word_counts[start : start + _BLOCK]
        keys = _token_keys(types, tokens.ids[inside], tags[inside], bounds[:-1] - bounds[0], words)
        used = np.flatnonzero(keys != 0)
        blocks.append(
            Bags(keys.take(used), np.searchsorted(used, (bounds - bounds[0]) * keys.shape[1]), words, english)
        )
    return Bags.joined(blocks)


class _Types:
    """What is known of each distinct token."""

    def __init__(self, prose: Prose, english: bool) -> None:
        spellings = prose.spellings
        lowered, is_number = spellings.lowered, spellings.is_number
        has_letter = np.fromiter(
            (word[0].isalnum() or word[-1].isalnum() for word in lowered), bool, len(lowered)
        )
        is_function = spellings.among(TOPIC_FREE if english else prose.language.function_words)
        if not english:
            is_function |= (spellings.lengths <= _SHORT) & ~is_number
        self.sorts = np.where(has_letter, np.where(is_function, 1, 2 + is_number), 0).astype(np.uint32)
        # One kind of quotation mark, since single or double is the publisher's choice.
        self.words = np.where(spellings.hashes == _APOSTROPHE, _QUOTE, spellings.hashes)
        self.is_capital = spellings.capitals > 0
        self.last_letters = np.where(self.sorts == View.CONTENT_WORD, spellings.suffixes(1), self.sorts)
        self.sizes = np.minimum(spellings.lengths // 2, 6).astype(np.uint32)
        self.endings = key_of(View.ENDING, spellings.suffixes(3))
        self.stems = key_of(View.STEM, spellings.prefixes(5))
        codes = np.fromiter(map(_spelling_codes().get, lowered, repeat(0)), np.uint32, len(lowered))
        self.spellings = key_of(View.SPELLING, codes) * ((codes > 0) & english)


def _token_keys(
    types: _Types, ids: Indices, tags: NDArray[np.unsignedinteger], firsts: Indices, lengths: Indices
) -> Keys:
    """A row of keys for each token, with 0 for none. `firsts` and `lengths` describe the sentences."""

    def before(values: NDArray[np.generic]) -> Keys:
        """Each token's predecessor in its sentence."""
        shifted = np.roll(values, 1).astype(np.uint32, copy=False)
        shifted[firsts] = 0
        return shifted

    words = types.words[ids]
    sorts = types.sorts[ids]
    classes = tags + np.uint32(1)
    is_content = sorts >= View.CONTENT_WORD
    is_name = is_content & types.is_capital[ids]
    is_name[firsts] = False
    is_plain = (sorts == View.CONTENT_WORD) & ~is_name
    masked = np.where(is_content, mix(classes, is_name), words)
    pairs = mix(before(words), words)
    masked_pairs = mix(before(masked), masked)
    content_in_pair = before(is_content) + is_content
    slots = [
        key_of(np.where(is_name, np.uint32(View.NAME), sorts), words),
        key_of(View.FUNCTION_PAIR + content_in_pair, pairs),
        key_of(View.MASKED_PAIR, masked_pairs) * (content_in_pair > 0),
        key_of(View.MASKED_TRIPLE, mix(before(masked_pairs), masked)),
        key_of(View.TAG_TRIPLE, mix(before(mix(before(classes), classes)), classes)),
        key_of(View.SHAPE, mix(masked, types.sizes[ids])) * is_content,
        *(column[ids] * is_plain for column in (types.endings, types.spellings, types.stems)),
        key_of(View.PHRASE, mix(before(pairs), words)),
    ]
    habits = (
        np.searchsorted(_SENTENCE_LENGTHS, lengths),
        100 + np.minimum(np.add.reduceat(words == _COMMA, firsts, dtype=np.intp), 6),
        200 + types.is_capital[ids[firsts]],
    )
    keys = np.zeros((len(ids), len(slots) + len(habits)), np.uint32)
    for slot, values in enumerate(slots):
        keys[:, slot] = values
    for slot, habit in enumerate(habits, len(slots)):
        keys[firsts, slot] = key_of(View.SENTENCE, habit)
    return keys


def key_of(view: ArrayLike, hashes: ArrayLike) -> Keys:
    keys = np.asarray(hashes, np.uint32) * np.uint32(0x85EBCA6B)
    keys >>= 32 - VIEW_SHIFT
    keys |= np.asarray(view, np.uint32) << VIEW_SHIFT
    return keys


@cache
def _spelling_codes() -> dict[str, int]:
    return {
        word: 1 + 2 * habit + side
        for habit, pairs in enumerate(SPELLINGS.values())
        for pair in pairs
        for side, word in enumerate(pair)
    }
