"""Features of the parts of speech."""

import re

import numpy as np
from numpy.typing import NDArray

from segmentanomaly.features.base import Counted, distinct, percent, ratio, run_sums
from segmentanomaly.text.languages.base import word_set
from segmentanomaly.text.prose import Prose
from segmentanomaly.text.segments import Segments
from segmentanomaly.text.streams import Indices
from segmentanomaly.text.tagger import TAGS, is_tag

_CLASSES = {
    "adjectives": is_tag("JJ"),
    "adverbs": is_tag("RB"),
    "wh_words": is_tag("W"),
    "nouns": is_tag("NN") & ~is_tag("NNP"),
    "verbs": is_tag("VB"),
    "proper_nouns": is_tag("NNP"),
    "numbers": is_tag("CD"),
}
_BE_OR_GET = word_set("am is are was were be been being 'm 're get gets got gotten getting")
_NOMINALISATION = re.compile(r"..(?:(?:[ts]ion|ment|[ae]nce)s?|ness(?:es)?|ity|ities)$")


def passive_sentences(prose: Prose) -> NDArray[np.bool_]:
    """Whether each sentence has a form of "be" or "get", any adverbs, then a past participle."""
    kept = np.flatnonzero(~_CLASSES["adverbs"][prose.tags])
    sentences = prose.tokens.sentence_of[kept]
    auxiliary = prose.spellings.among(_BE_OR_GET)[prose.tokens.ids[kept]]
    # No past tense can follow "be", so a verb so tagged is a participle.
    participle = is_tag("VBN", "VBD")[prose.tags[kept]]
    found = auxiliary[:-1] & participle[1:] & (sentences[:-1] == sentences[1:])
    return np.bincount(sentences[1:][found], minlength=len(prose)) > 0


def tag_grams(prose: Prose, size: int) -> tuple[Indices, Indices]:
    """Where each tag n-gram within a sentence starts, and its number. Numbers follow the alphabet."""
    sentences = prose.tokens.sentence_of
    letters = np.argsort(np.argsort(TAGS))[prose.tags]
    starts = np.flatnonzero(sentences[: max(len(sentences) - size + 1, 0)] == sentences[size - 1 :])
    grams = letters[starts]
    for offset in range(1, size):
        grams = grams * len(TAGS) + letters[starts + offset]
    return starts, grams


def part_of_speech(segments: Segments) -> Counted:
    prose = segments.prose
    bounds = prose.tokens.bounds[segments.bounds]
    sums = {name: run_sums(member[prose.tags], bounds) for name, member in _CLASSES.items()}
    derived = np.array([_NOMINALISATION.search(word) is not None for word in prose.spellings.lowered], bool)
    sums["nominalisations"] = run_sums(derived[prose.tokens.ids] & _CLASSES["nouns"][prose.tags], bounds)
    features = [*map(percent, sums), ratio("adjectives_per_noun", "adjectives", "nouns")]

    starts, trigrams = tag_grams(prose, 3)
    owners = segments.owners(prose.tokens)[starts]
    sums["tag_trigrams"] = np.bincount(owners, minlength=len(segments)).astype(float)
    sums["distinct_tag_trigrams"] = distinct(owners, trigrams, len(segments))
    sums["passives"] = run_sums(passive_sentences(prose), segments.bounds)
    features += [
        percent("distinct_tag_trigrams", "tag_trigrams", pooled=False),
        percent("passives", "sentences"),
    ]
    return Counted(sums, features)
