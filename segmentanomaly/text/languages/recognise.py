"""Which language a text is in."""

import re
from functools import cache
from typing import Any

from segmentanomaly.errors import InputError
from segmentanomaly.text.languages import ENGLISH, LANGUAGES, Language
from segmentanomaly.text.typography import fold

_SAMPLES, _SAMPLE_CHARACTERS = 25, 400
# Short words such as "a", "to" and "by" are common in other languages too.
_SURELY_ENGLISH = frozenset(
    {word for word in ENGLISH.function_words if len(word) > 2}
    - {"was", "her", "had", "has", "per", "via", "for"}
) | {"of", "it", "if"}
_ENGLISH_SHARE = 0.15
_FEWEST_WORDS = 20  # of Latin letters; in less, a guess is worse than English
_LATIN = re.compile("[a-z]", re.IGNORECASE)


def own_share(words: list[str], language: Language) -> float:
    """The share of lower-case `words` that are this language's function words."""
    known = _SURELY_ENGLISH if language is ENGLISH else language.function_words
    return sum(map(known.__contains__, words)) / max(len(words), 1)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def classify(text: str) -> tuple[str, float]:
    """A language code and its probability."""
    code, probability = _identifier().classify(text)
    return code, float(probability)


def recognise(text: str, given: str | None = None) -> str:
    """The code of the main language of `text`, unless the caller has `given` one."""
    if given is not None:
        if not re.fullmatch("[a-z]{2,3}", given.lower()):
            raise InputError(f"Unknown language {given!r}. Give a code such as {', '.join(LANGUAGES)} or cs.")
        return given.lower()
    step = max(len(text) // _SAMPLES, _SAMPLE_CHARACTERS)
    pieces = [text[start : start + _SAMPLE_CHARACTERS] for start in range(0, len(text), step)]
    raw = ("" if step == _SAMPLE_CHARACTERS else " ").join(pieces)
    if own_share(raw.lower().split(), ENGLISH) >= _ENGLISH_SHARE:  # the usual case needs no model
        return "en"
    words = [fold(word).lower() for word in raw.split()]
    if own_share(words, ENGLISH) >= _ENGLISH_SHARE:  # English in disguise
        return "en"
    sample = " ".join(words)
    mostly_latin = 2 * len(_LATIN.findall(sample)) >= sum(map(str.isalpha, sample))
    if mostly_latin and len(words) < _FEWEST_WORDS:
        return "en"
    code, probability = classify(sample)
    return "en" if mostly_latin and (probability < 0.5 or code == "zxx") else code
