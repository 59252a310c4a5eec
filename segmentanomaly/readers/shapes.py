"""What a paragraph looks like by itself, whatever format it came from."""

import re

from segmentanomaly.readers.flow import finished
from segmentanomaly.readers.kinds import PROSE
from segmentanomaly.text.languages import LANGUAGES, language_of
from segmentanomaly.text.languages.recognise import classify, own_share
from segmentanomaly.text.lexicon import ranks
from segmentanomaly.text.spellings import Spellings

_CAPTION = re.compile(
    r"(?:Fig(?:ure|ura|\.)|FIG(?:URE|\.)|Tab(?:le|leau|elle|la|\.)|TABLE|Abb(?:ildung|\.)|Listing|Algorithm|Plate|Chart)"
    r"\s*[A-Z]?\.?\d+(?:[.-]\d+)*+[a-z]?(?:\s*:|\s+[—–-]\s|\.?\s+[A-Z](?!\w*\s(?:shows|is)\b))"
)
_LEADERS = re.compile(r"(?:\. ?){5}\s*[\divxlc]+\b")
_NUMBERED_HEADING = re.compile(
    r"(?:(?i:chapter|part|book|appendix|section) \w+|[IVXL]+(?=\.|$)|\d+(?:\.\d+)+)\.?(?:\s|$)"
)
_YEAR = r"\b(?:1[6-9]|20)\d\d[a-z]?\b"
_CITED_WORK = re.compile(
    rf"(?:\[\d+\]\s|\d+\.\s)?(?:[a-z]{{2,3}} )?[A-ZÀ-Þ][\w'’-]+,\s(?:[A-Z]\."
    rf"|[A-Z]\w+(?: [A-Z]\.?)?[.,(&]).{{0,200}}?{_YEAR}\)?[.,:]"
    rf"|\[\d+\]\s.{{0,400}}?{_YEAR}",
    re.DOTALL,
)
_SOURCE_HINT = re.compile(rf"{_YEAR}|https?:|doi|\bpp?\.|\d[–-]\d|\bPress\b")
_SOURCED_END = re.compile(
    rf"[.!?…][\"”’]?\s+\([^()]{{0,80}}(?:{_YEAR}\s?[:,]\s?|\bpp?\.\s?)\d[^()]{{0,20}}\)\.?$"
)
_NOTICE = re.compile(
    r"all rights reserved|\bISBN\b|^(?:copyright\s*)?©|in partial fulfil|creative commons|"
    r"^I(?:, [^,]{3,40},)? (?:hereby )?(?:declare|certify|confirm) that (?:this|the|I have read this) "
    r"(?:thesis|dissertation|work|essay|assignment|submission)",
    re.IGNORECASE,
)
_CODE_LINE = re.compile(
    r"[{}]\s*$|\);\s*$|^\s*(?:def |import \w|#include|>>>|\$ |//|#>|```|[\w.\[\]]+ (?:[-+:]?="
    r"|<-) [\w.]*[(\[\x22])",
    re.MULTILINE,
)
_MATH = re.compile(r"[=<>^_{}\\|+×÷±\u2200-\u22ff\u2190-\u21ff\U0001d400-\U0001d7ff]")
_COLUMNS = re.compile(r"\S(?:\t+| *\| *| {3,})(?=\S)")
_PLAIN_WORD = re.compile(r"[^\W\d_]{2}[^\d_=\\{}]*$|[\"'“‘(«»„¿¡_*—]+[^\W\d_]|[aAIyàoe](?:\W|$)|[^\W\d_]['’]")
_COMMON = {"en": (" the ", " and ", " of ", " to ", " that ", " you ", " with ", " was ")}
_FEWEST_TO_RECOGNISE = 12
_LETTERS = re.compile(r"[^\W\d_]+")
_COMMON_RANK, _COMMON_SHARE = 10_000, 0.55  # at least this share of English words is this frequent


def plain_share(words: list[str]) -> float:
    """The share that are words of a language, not numbers, symbols or names of variables."""
    return sum((len(word) > 1 and word.isalpha()) or bool(_PLAIN_WORD.match(word)) for word in words) / max(
        len(words), 1
    )


def reads_as_prose(text: str, fewest_words: int = 25) -> bool:
    words = text.split(maxsplit=400)[:400]
    capitals = sum(word[0].isupper() for word in words)
    return (
        len(words) >= fewest_words
        and plain_share(words) > 0.8
        and (capitals < 0.42 * len(words) or text.isupper())
    )


def could_be_reference(text: str) -> bool:
    """Under a heading such as "References", all but running prose counts."""
    if not reads_as_prose(text, 10) or (len(text) < 400 and not finished(text)) or _CITED_WORK.match(text):
        return True
    words = text.split()
    return len(_SOURCE_HINT.findall(text)) >= len(words) / 40 and sum(
        w[0].isupper() for w in words
    ) > 0.17 * len(words)


def _is_foreign(text: str, words: list[str], language: str) -> bool:
    if len(words) < _FEWEST_TO_RECOGNISE:
        return False
    lowered = [word.lower().strip('"“”‘’.,;:!?') for word in words[:300]]
    known = language_of(language)
    own = own_share(lowered, known)
    rival = max(own_share(lowered, k) for k in LANGUAGES.values() if k is not known)
    # Loading the model takes longer than scanning an essay, so English does without it.
    if language == "en" and (own > 0.1 or (own < 0.03 and rival >= 0.3)):
        return own < 0.03
    if language in LANGUAGES:
        # Short words such as "a" and "me" count for a rival too, and are no sign of it.
        any_own = sum(map(known.function_words.__contains__, lowered)) / len(lowered)
        lacks_own = own < 0.05 and any_own < 0.15
        if not (rival > max(2 * own, any_own, 0.25) or (lacks_own and reads_as_prose(text, 25))):
            return False
    elif rival <= 0.33:
        return False
    if language == "en":
        return (
            ranks(Spellings.of(_LETTERS.findall(" ".join(lowered)))) <= _COMMON_RANK
        ).mean() < _COMMON_SHARE
    found, probability = classify(text[:2_000])
    return found != language and probability > 0.9 and (language in LANGUAGES or found in LANGUAGES)


def shape_of(text: str, language: str) -> str:
    """PROSE, or the kind that this paragraph is by its own look."""
    size = len(text)
    if size < 70 and text[0] in '"“' and finished(text):  # a line of dialogue
        return PROSE
    if _CAPTION.match(text) and size < 1_200:
        return "caption"
    if text[0] == ">" and not text.startswith(">>>"):
        return "quotation"
    if (
        text[-1] in ")."
        and ")" in text[-2:]
        and size > 100
        and _SOURCED_END.search(text[-140:])
        and size < 2_500
    ):
        return "quotation"
    if size < 600 and "," in text[:30] and _CITED_WORK.match(text) and len(text.split(".")) > 3:
        return "references"
    if (
        size < 700
        and any(
            map(text.__contains__, ("©", "ISBN", "eserved", "ulfil", "ommons", "I de", "I he", "I c", "I, "))
        )
        and _NOTICE.search(text)
    ):
        return "front_matter"
    # Most paragraphs are plainly prose, and leave here.
    if sum(map(text.count, _COMMON.get(language, ()))) * 60 >= size and finished(text) and "=" not in text:
        return PROSE

    words, lines = text.split(), text.count("\n") + 1
    if _LEADERS.search(text):
        return "contents"
    if (marks := len(_CODE_LINE.findall(text))) and 2 * marks >= lines and not reads_as_prose(text, 12):
        return "code"
    share = plain_share(words)
    if len(_COLUMNS.findall(text)) >= max(2 * lines, len(words) / 5):
        return "table"
    if not finished(text) and sum(map(str.__eq__, words, words[1:])) >= max(3, len(words) / 12):
        return "table"  # rows of repeated codes
    if share < 0.6 and len(words) > 1:
        if len(_MATH.findall(text)) >= len(words) / 8:
            return "formula"
        if len(words) >= 6:
            return (
                "table" if sum(any(map(str.isdigit, word)) for word in words) > len(words) / 3 else "fragment"
            )
    if _is_foreign(text, words, language):
        return "other_language"
    if len(words) <= 16 and (
        _NUMBERED_HEADING.match(text) and (not finished(text) or text.isupper() or len(words) < 3)
    ):
        return "heading"
    if (
        len(words) <= 14
        and not finished(text)
        and text[-1] not in ",;—–-\"”’'»«“"
        and text[0] not in "\"“‘'«»„—"
    ):
        return "heading" if text[0].isalnum() and not text[0].islower() and share >= 0.5 else "fragment"
    return PROSE if any(map(str.isalpha, text)) else "fragment"
