"""Penn Treebank tags from a linear model over a window of five tokens."""

import numpy as np
from numpy.typing import NDArray

from segmentanomaly.text import shipped
from segmentanomaly.text.keys import Keys, mix
from segmentanomaly.text.spellings import Spellings
from segmentanomaly.text.streams import Indices, Stream

_TAG_NAMES = """CC CD DT EX FW IN JJ JJR JJS LS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH
    VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB . , : `` '' -LRB- -RRB- HYPH $ NFP ADD XX"""
TAGS = tuple(_TAG_NAMES.split())
WINDOW = (-2, -1, 0, 1, 2)
_BLOCK = 4096  # tokens; their scores stay in the processor's cache


def is_tag(*prefixes: str) -> NDArray[np.bool_]:
    """For each of `TAGS`, whether it starts with one of the prefixes."""
    return np.array([name.startswith(prefixes) for name in TAGS])


def type_features(spellings: Spellings) -> Keys:
    """Hashed features, of shape (types + 1, features). The last row is the edge of a sentence."""
    letters = spellings.letters
    capitals = spellings.capitals.astype(np.uint32)
    has_digit = ((letters >= ord("0")) & (letters <= ord("9"))).any(axis=1)
    inner_marks = sum((letters[:, 1:] == ord(mark)).any(axis=1) << i for i, mark in enumerate("-.@/"))
    columns = [
        spellings.hashes,
        mix(spellings.hashes, capitals),
        *(spellings.suffixes(size) for size in (1, 2, 3, 4)),
        mix(spellings.suffixes(1), capitals),
        spellings.prefixes(3),
        mix(capitals, has_digit + 2 * spellings.is_number + 4 * inner_marks),
    ]
    values = np.vstack([np.column_stack(columns), np.zeros(len(columns), np.uint32)])
    return mix(values, np.arange(len(columns)))


def padded(tokens: Stream) -> tuple[Indices, Indices]:
    """The ids with two edges around every sentence, and each token's place among them."""
    places = np.arange(2, len(tokens.ids) + 2) + 2 * tokens.sentence_of
    ids = np.full(len(tokens.ids) + 2 * len(tokens.bounds), len(tokens.types))
    ids[places] = tokens.ids
    return ids, places


def tag(tokens: Stream, spellings: Spellings) -> NDArray[np.uint8]:
    """An index into `TAGS` for each token."""
    model = shipped.table("tagger")["weights"]
    by_type = np.zeros((len(tokens.types) + 1, len(WINDOW), len(TAGS)), np.int16)
    for rows in shipped.index("tagger").places(type_features(spellings)).T:
        by_type += model.take(rows, axis=0)
    by_offset = np.ascontiguousarray(by_type.transpose(1, 0, 2))

    ids, places = padded(tokens)
    best = np.zeros(len(ids), np.uint8)
    for start in range(2, len(ids) - 2, _BLOCK):
        end = min(start + _BLOCK, len(ids) - 2)
        scores = np.zeros((end - start, len(TAGS)), np.int16)
        for weights, offset in zip(by_offset, WINDOW, strict=True):
            scores += weights.take(ids[start + offset : end + offset], axis=0)
        best[start:end] = scores.argmax(axis=1)
    return best[places]
