"""One spelling for what differs only in typography."""

import re
import unicodedata

ZERO_WIDTH = "\u00ad\u180e\u200b\u200c\u200d\u200e\u200f\u2060\u2061\u2062\u2063\u2064\ufeff\u034f"
LOOK_ALIKES = dict(
    zip(
        "аеорсухіјѕԁһԛԝӏАВЕКМНОРСТХУІЈЅ" + "οΑΒΕΖΗΙΚΜΝΟΡΤΥΧ",
        "aeopcyxijsdhqwlABEKMHOPCTXYIJS" + "oABEZHIKMNOPTYX",
        strict=True,
    )
)

_MARKS = str.maketrans(
    dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("‘’‚‛‹›′ʼ´`", "'")
    | dict.fromkeys("‐‑−", "-")
    | dict.fromkeys("‒―⸺", "—")
    | dict.fromkeys(ZERO_WIDTH, "")
)
_TO_LATIN = str.maketrans(LOOK_ALIKES)
_GREEK_OR_CYRILLIC = re.compile("[\u0370-\u052f\u1f00-\u1fff]")
_DAMAGE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\uf8ff\ufffd\U000e0000-\U0010ffff]")
_RANGE_DASH = re.compile(r"(?<=\d)–(?=\d)")
_LOOSE = re.compile(r"[-—–]{2,}|–|^-$|\.{4,}|''|`|[_*]+")
_SPLIT_CHUNK = re.compile(
    r"[-‐\u00ad](?<=\w.)[ \t]*(?:\r\n?|\n)[ \t]*(?=\w)(?!(?:and|or|to)\s)"  # wrapped at a hyphen
    r"|\u00ad +(?=[a-z])"
    r"|\.(?:[ \u00a0\n]\.){2,}"  # a spaced ellipsis
)


def _tighten(mark: re.Match[str]) -> str:
    return {"-": "—", "—": "—", "–": "—", ".": "...", "'": '"', "`": "'"}.get(mark[0][0], "")


def fold(chunk: str) -> str:
    """Straighten quotes, unify dashes, expand ligatures, and drop emphasis, damage and disguise."""
    if not (chunk.isascii() and chunk.isprintable()):
        chunk = unicodedata.normalize("NFKC", _DAMAGE.sub("", chunk).translate(_MARKS)).replace(" ", "")
        chunk = _RANGE_DASH.sub("-", chunk)
        latin = chunk.translate(_TO_LATIN)
        if not _GREEK_OR_CYRILLIC.search(latin):  # a real Greek or Russian word stays as it is
            chunk = latin
    return _LOOSE.sub(_tighten, chunk.replace("``", '"'))


def rejoin(text: str) -> str:
    """Close the white space that wrapping put inside a word or an ellipsis, keeping every offset."""
    return _SPLIT_CHUNK.sub(lambda found: re.sub(r"\s", "\u200b", found[0]), text)
