"""Colours that cannot be seen on paper."""

import re

_PALE = 240


def is_pale(red: int, green: int, blue: int) -> bool:
    return red >= _PALE and green >= _PALE and blue >= _PALE


def is_white(colour: str | None) -> bool:
    """For a colour as CSS, Word or OpenDocument writes it."""
    colour = (colour or "").strip().lower().removeprefix("#")
    if re.fullmatch("[0-9a-f]{3}|[0-9a-f]{6}", colour):
        return is_pale(*bytes.fromhex(colour if len(colour) == 6 else "".join(2 * digit for digit in colour)))
    if colour.startswith("rgb") and len(channels := re.findall(r"\d{1,3}", colour)) >= 3:
        return is_pale(*map(int, channels[:3]))
    return colour == "white"


def is_ground(colour: str | None) -> bool:
    """Whether a background of this colour makes white text legible."""
    return bool(colour) and colour not in ("auto", "none", "transparent") and not is_white(colour)
