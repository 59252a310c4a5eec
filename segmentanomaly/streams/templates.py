"""Lines reduced to their constant words."""

import re
import unicodedata
from dataclasses import dataclass, field

from segmentanomaly.text.languages.base import word_set

VARIABLE = "<*>"
_CALENDAR = word_set(
    "mon tue wed thu fri sat sun jan feb mar apr may jun jul aug sep oct nov dec utc gmt am pm"
)
_LEVELS = dict.fromkeys(word_set("fatal critical crit emerg panic severe failure"), 1.0) | {
    "error": 0.6,
    "err": 0.6,
    "warn": 0.3,
    "warning": 0.3,
}
_TROUBLE = re.compile(
    r"fail|err|corrupt|den(?:y|ied)|refus|reject|invalid|fault|abort|panic|kill|timeout|unable|cannot|lost|crash|terminated|interrupt|unexpected"
)
_BEFORE_A_NAME = word_set("user for by from host username name as")
_NOT_A_NAME = word_set("the a an from to on in at of with is was has not and port user invalid illegal block")
_COLOURS = re.compile(r"\x1b\[[\d;]{0,20}m|\x00")
_FIELD = re.compile(r"[^\s=,;\"'()\[\]{}<>|]+")
_ADDRESS = re.compile(r"\d|[/\\@]|\.\w+\.|^[a-f]{8,}$")
_WORD = re.compile(r"[^\W\d_]{2,}")
_MOST_WORDS, _MOST_FOLLOWERS, _MOST_CONTEXTS = 60, 4, 50_000


@dataclass
class Templates:
    """`followers` holds the words seen after each pair of words. Past a few, that place holds a variable."""

    followers: dict[str, list[str]] = field(default_factory=dict)

    def of(self, line: str) -> str:
        parts, before, last, naming = list[str](), "", "", 0
        for token in _FIELD.findall(unicodedata.normalize("NFC", _COLOURS.sub("", line)).lower()):
            token = token.strip(".:!?*-#")
            if not token or token in _CALENDAR:
                continue
            is_name = naming > 0 and token not in _NOT_A_NAME
            is_plain = (token.isalpha() and len(token) < 8) or not _ADDRESS.search(token)
            if not is_plain or (
                (is_name or self._varies(f"{before} {last}", token)) and not _TROUBLE.search(token)
            ):
                token = VARIABLE
            naming = 2 if token in _BEFORE_A_NAME else naming - 1 if is_name and is_plain else 0
            if token != VARIABLE or last != VARIABLE:
                parts.append(token)
                before, last = last, token
            if len(parts) == _MOST_WORDS:
                break
        return " ".join(parts)[:600]

    def _varies(self, context: str, token: str) -> bool:
        """The first words of a message always vary, so only a place after two words of its own can."""
        before, _, last = context.partition(" ")
        if VARIABLE in (before, last) or not before or last in _LEVELS or last in ("info", "notice", "debug"):
            return False
        if context not in self.followers and len(self.followers) >= _MOST_CONTEXTS:
            del self.followers[next(iter(self.followers))]
        seen = self.followers.setdefault(context[:80], [])
        if token[:40] not in seen and len(seen) <= _MOST_FOLLOWERS:
            seen.append(token[:40])
        return len(seen) > _MOST_FOLLOWERS and token not in seen[:-1]


def words_of(template: str) -> list[str]:
    return list(dict.fromkeys(_WORD.findall(template)))


def severity(words: list[str]) -> float:
    """From 0 to about 1, by the level among the first words and by any word for trouble."""
    level = max(words[:5], key=lambda word: _LEVELS.get(word, 0), default="")
    level = level if level in _LEVELS else ""
    return _LEVELS.get(level, 0) + 0.15 * any(word != level and _TROUBLE.match(word) for word in words)
