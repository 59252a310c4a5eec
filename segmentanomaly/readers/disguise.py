"""Notes on letters that are not what they seem. `text.typography` undoes them for scoring."""

import re

from segmentanomaly.text.typography import LOOK_ALIKES, ZERO_WIDTH

_ALIKE = "".join(LOOK_ALIKES)
_INVISIBLE = ZERO_WIDTH.replace("\u00ad", "")
_DAMAGE = "\x00\ufffd\ue000-\uf8ff"
_SUSPECT = re.compile(f"[{_ALIKE}{_INVISIBLE}{_DAMAGE}]")
_NOTES = (
    (
        _ALIKE,
        "Look-alike letters from another script stand inside Latin words in {}. They were read as "
        "Latin letters.",
    ),
    (_INVISIBLE, "Zero-width characters stand inside or beside words in {}. They were ignored."),
    (_DAMAGE, "The text is damaged in {}: some letters have no known character. The damage was ignored."),
)
_TO_PLAIN = str.maketrans(LOOK_ALIKES | dict.fromkeys(ZERO_WIDTH, ""))


def disguise_notes(text: str) -> list[str]:
    if not _SUSPECT.search(text):
        return []
    counts = [len(re.findall(f"[{odd}](?:(?<=[A-Za-z].)|(?=[A-Za-z]{{2}}))", text)) for odd, _ in _NOTES]
    return [
        note.format(f"{count:,} place{'s' * (count > 1)}")
        for count, (_, note) in zip(counts, _NOTES, strict=True)
        if count
    ]


def undisguised(text: str) -> str:
    return text.translate(_TO_PLAIN)
