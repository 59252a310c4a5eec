"""Sentences and tags from an installed spaCy pipeline, in place of the shipped rules and tagger."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from segmentanomaly.errors import InputError
from segmentanomaly.text.tagger import TAGS

_PLACES = {name: place for place, name in enumerate(TAGS)}
_LONGEST_PIECE = 5_000  # chunks; a parser's memory grows with the length of its input


@cache
def _pipeline(name: str) -> Any:
    import spacy

    try:
        return spacy.load(name, exclude=["ner", "lemmatizer"])
    except OSError as error:
        raise InputError(
            f"No spaCy pipeline named {name!r} is installed. Install it, or give its folder."
        ) from error


def annotate(
    model: str, chunks: Sequence[Sequence[str]], opens_paragraph: NDArray[np.bool_]
) -> tuple[NDArray[np.bool_], list[list[int]]]:
    """For each chunk of tokens: whether a sentence starts with it, and its tokens' tags."""
    from spacy.tokens import Doc

    pipeline = _pipeline(model)
    opens = opens_paragraph.copy()
    cuts = sorted({*np.flatnonzero(opens).tolist(), *range(0, len(chunks), _LONGEST_PIECE), len(chunks)})
    pieces = (
        Doc(pipeline.vocab, [token for chunk in chunks[a:b] for token in chunk]) for a, b in pairwise(cuts)
    )
    tokens = (token for piece in pipeline.pipe(pieces) for token in piece)
    tags = []
    for place, chunk in enumerate(chunks):
        own = [next(tokens) for _ in chunk]
        if own and not own[0].tag_:
            raise InputError(f"The spaCy pipeline {model!r} gives no tags. Choose one with a tagger.")
        opens[place] |= any(token.is_sent_start for token in own[:2] if token is own[0] or own[0].is_punct)
        tags.append([_PLACES.get(token.tag_, _PLACES["XX"]) for token in own])
    return opens, tags
