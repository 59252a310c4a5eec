"""Sentences and tags from an installed spaCy pipeline, in place of the shipped rules and tagger."""

from collections.abc import Sequence
from functools import cache
from itertools import islice, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from segmentanomaly.errors import InputError
from segmentanomaly.text.languages import ENGLISH, Language
from segmentanomaly.text.tagger import TAGS

_PLACES = {name: place for place, name in enumerate(TAGS)}
_LONGEST_PIECE = 5_000  # chunks; a parser's memory grows with the length of its input
_PIECES_AT_ONCE = 32


@cache
def _pipeline(name: str) -> Any:
    import spacy

    try:
        return spacy.load(name, exclude=["ner", "lemmatizer"])
    except (OSError, AttributeError, TypeError) as error:  # the last two, from a package of another sort
        raise InputError(
            f"No spaCy pipeline named {name!r} is installed. Install it, or give its folder."
        ) from error
    except (ImportError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(f"The spaCy pipeline {name!r} could not be loaded: {cause}") from error


def _doc(vocabulary: Any, chunks: Sequence[Sequence[str]]) -> Any:
    from spacy.tokens import Doc

    # Pipelines read the spaces too: they tell a hyphen from a dash, and an opening quote from a closing one.
    spaces = [place == len(chunk) for chunk in chunks for place in range(1, len(chunk) + 1)]
    return Doc(vocabulary, [token for chunk in chunks for token in chunk], spaces)


def annotate(
    model: str,
    language: Language,
    chunks: Sequence[Sequence[str]],
    opens_paragraph: NDArray[np.bool_],
    opens_by_rule: NDArray[np.bool_],
) -> tuple[NDArray[np.bool_], list[list[int]]]:
    """For each chunk of tokens: whether a sentence starts with it, and its tokens' tags.

    The rules' sentences stand if the pipeline marks none.
    """
    pipeline = _pipeline(model)
    if pipeline.lang not in (language.code, "xx"):
        raise InputError(
            f"The spaCy pipeline {model!r} is for the language '{pipeline.lang}', but the text is in "
            f"'{language.code}'."
        )
    opens = opens_paragraph.copy()
    cuts = sorted({*np.flatnonzero(opens).tolist(), *range(0, len(chunks), _LONGEST_PIECE), len(chunks)})
    pieces = (_doc(pipeline.vocab, chunks[start:end]) for start, end in pairwise(cuts))
    parsed = pipeline.pipe(pieces, batch_size=_PIECES_AT_ONCE)
    tags = []
    for (start, end), piece in zip(pairwise(cuts), parsed, strict=True):
        if language is ENGLISH and len(piece) and not piece.has_annotation("TAG"):
            raise InputError(f"The spaCy pipeline {model!r} gives no tags. Choose one with a tagger.")
        has_sentences = piece.has_annotation("SENT_START")
        tokens = iter(piece)
        for place in range(start, end):
            own = list(islice(tokens, len(chunks[place])))
            opens[place] |= _opens_sentence(own) if has_sentences else opens_by_rule[place]
            tags.append([_PLACES.get(token.tag_, _PLACES["XX"]) for token in own])
    return opens, tags


def _opens_sentence(tokens: Sequence[Any]) -> bool:
    """A pipeline may start the sentence after its opening quote."""
    leading = tokens[:2] if tokens and tokens[0].is_punct else tokens[:1]
    return any(token.is_sent_start for token in leading)
