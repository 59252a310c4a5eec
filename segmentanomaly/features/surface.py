"""Surface, readability and obscurity: what can be counted from words and marks."""

import unicodedata

import numpy as np

from segmentanomaly.features.base import (
    Counted,
    Feature,
    Floats,
    Sums,
    by_type,
    distinct,
    percent,
    ratio,
    run_sums,
)
from segmentanomaly.text import lexicon
from segmentanomaly.text.languages import ENGLISH
from segmentanomaly.text.segments import Segments

_WORD_CLASSES = ("subordinators", "coordinators", "articles", "prepositions", "pronouns")


def word_sums(segments: Segments) -> dict[str, Floats]:
    """The sums that several groups need."""
    prose = segments.prose
    letters = np.array([len(word) - word.count("'") - word.count("-") for word in prose.words.types])
    values = {"letters": letters, "long_words": letters >= 6, "longer_words": letters > 6}
    if prose.language.nucleus:
        syllables = lexicon.syllables(prose.word_spellings, prose.language)
        values |= {"syllables": syllables, "polysyllables": syllables >= 3, "monosyllables": syllables == 1}
    sums = {name: by_type(segments, prose.words, column) for name, column in values.items()}
    return sums | {
        "words": segments.word_counts.astype(float),
        "sentences": np.diff(segments.bounds).astype(float),
    }


def surface(segments: Segments) -> Counted:
    prose, language = segments.prose, segments.prose.language
    chunks, words = prose.chunks, prose.words
    marks = [
        "" if chunk.isalpha() else "".join(c for c in chunk if unicodedata.category(c)[0] == "P")
        for chunk in chunks.types
    ]
    asks = run_sums(np.array(["?" in found for found in marks], bool)[chunks.ids], chunks.bounds) > 0
    sums = {
        "long_sentences": run_sums(prose.word_counts > 15, segments.bounds),
        "short_sentences": run_sums(prose.word_counts < 8, segments.bounds),
        "questions": run_sums(asks, segments.bounds),
        "characters": by_type(segments, chunks, list(map(len, chunks.types))),
        "punctuation": by_type(segments, chunks, list(map(len, marks))),
        "semicolons": by_type(segments, chunks, [found.count(";") for found in marks]),
        "commas": by_type(segments, chunks, [found.count(",") for found in marks]),
        "distinct_words": distinct(segments.owners(words), words.ids, len(segments)),
    }
    features = [
        ratio("words_per_sentence", "words", "sentences"),
        ratio("letters_per_word", "letters", "words"),
        percent("long_words"),
        *(percent(name, "sentences") for name in ("long_sentences", "short_sentences", "questions")),
        *(percent(name, "characters") for name in ("punctuation", "semicolons", "commas")),
        percent("distinct_words", pooled=False),
    ]
    if language.function_words:
        # French joins "l'" and "qu'" to the next word.
        stems = [word if language is ENGLISH else "".join(word.partition("'")[:2]) for word in words.types]
        member = {
            name: np.array([s in getattr(language, name) for s in stems], bool) for name in _WORD_CLASSES
        }
        sums |= {name: by_type(segments, words, column) for name, column in member.items()}
        opens = (member["subordinators"] | member["coordinators"])[words.ids[words.bounds[:-1]]]
        sums["conjunction_openings"] = run_sums(opens, segments.bounds)
        features += [
            ratio("syllables_per_word", "syllables", "words"),
            *map(percent, ("polysyllables", "monosyllables", *_WORD_CLASSES)),
            percent("conjunction_openings", "sentences"),
        ]
    return Counted(sums, features)


def _length(sums: Sums) -> Floats:
    return sums["words"] / sums["sentences"]


def _rate(sums: Sums, name: str) -> Floats:
    return sums[name] / sums["words"]


_ENGLISH_FORMULAS = [
    Feature("grade_level", lambda s: 0.39 * _length(s) + 11.8 * _rate(s, "syllables") - 15.59),
    Feature("fog", lambda s: 0.4 * (_length(s) + 100 * _rate(s, "polysyllables"))),
    Feature("coleman_liau", lambda s: 5.88 * _rate(s, "letters") - 29.6 * _rate(s, "sentences") - 15.8),
    Feature("automated_readability", lambda s: 4.71 * _rate(s, "letters") + 0.5 * _length(s) - 21.43),
    Feature("smog", lambda s: 1.043 * np.sqrt(30 * s["polysyllables"] / s["sentences"]) + 3.1291),
]


def readability(segments: Segments) -> Counted:
    language = segments.prose.language
    features = [Feature("lix", lambda s: _length(s) + 100 * _rate(s, "longer_words"))]
    if language.ease:
        base, by_length, by_syllables = language.ease
        ease = Feature(
            "reading_ease", lambda s: base - by_length * _length(s) - by_syllables * _rate(s, "syllables")
        )
        features.append(ease)
    return Counted({}, features + _ENGLISH_FORMULAS if language is ENGLISH else features)


def obscurity(segments: Segments) -> Counted:
    ranks = lexicon.ranks(segments.prose.word_spellings)
    sums = {
        f"in_top_{band}": by_type(segments, segments.prose.words, ranks <= band) for band in lexicon.BANDS
    }
    return Counted(sums, list(map(percent, sums)))
