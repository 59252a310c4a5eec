"""Sentences that many submissions share, such as the prompt or a declaration."""

import re
import zlib
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from segmentanomaly.readers.kinds import REASONS
from segmentanomaly.text.document import Document, SetAside
from segmentanomaly.text.paragraphs import paragraph_spans

Prints = list[tuple[int, int, int]]  # each sentence's start, end and hash

COPY_NOTE = "Half or more of its sentences are also in"

_END = re.compile(r"[.!?:][\"'”’)]*\s+")
_NOT_LETTERS = bytes(byte for byte in range(128) if not chr(byte).isalnum())
_FEWEST_LETTERS = 15
_FEWEST_DOCUMENTS, _SHARE = 3, 0.1
_FEWEST_COPIED = 5  # sentences
_OWN = 0.15  # of its sentences, that make a document more than a copy of another


def fingerprints(document: Document) -> Prints:
    text, prints = document.text, []
    for first, last in paragraph_spans(text):
        for start, end in pairwise([first, *(stop.end() for stop in _END.finditer(text, first, last)), last]):
            sentence = text[start:end].rstrip()
            letters = (
                sentence.lower()
                .encode("ascii" if document.language == "en" else "utf-8", "ignore")
                .translate(None, _NOT_LETTERS)
            )
            if len(letters) >= _FEWEST_LETTERS:
                prints.append(
                    (start, start + len(sentence), zlib.crc32(letters) << 32 | zlib.adler32(letters))
                )
    return prints


def shared_hashes(hashes: Sequence[set[int]]) -> set[int]:
    """Copies and drafts of one text have no vote, or all of it would count as shared."""
    uses = Counter(value for own in hashes for value in own)
    voters = [own for own in hashes if sum(uses[value] == 1 for value in own) > _OWN * len(own)]
    votes = Counter(value for own in voters for value in own if uses[value] >= _FEWEST_DOCUMENTS)
    return {value for value, count in votes.items() if count >= max(_FEWEST_DOCUMENTS, _SHARE * len(hashes))}


def near_copies(hashes: Sequence[set[int]]) -> dict[int, int]:
    """For each document that has most of its own sentences in another, that other's place."""
    first: dict[int, int] = {}
    second: dict[int, int] = {}
    for place, own in enumerate(hashes):
        for value in own:
            if first.setdefault(value, place) != place:
                second.setdefault(value, place)
    copies = {}
    for place, own in enumerate(hashes):
        others = Counter(second[v] if first[v] == place else first[v] for v in own if v in second)
        for other, count in others.most_common(1):
            if count >= max(_FEWEST_COPIED, len(own) / 2):
                copies[place] = other
    return copies


def without_shared(document: Document, prints: Prints, shared: set[int]) -> Document:
    text, skipped = document.text, document.skipped
    spans: list[tuple[int, int]] = []
    for start, end, value in prints:
        if value in shared and not any(first < end and start < last for first, last in skipped):
            spans.append((spans.pop()[0] if spans and text[spans[-1][1] : start].isspace() else start, end))
    parts = [
        SetAside("shared", REASONS["shared"], text[start:end], start, end, document.page_at(start))
        for start, end in spans
    ]
    return document.with_set_aside(parts) if parts else document
