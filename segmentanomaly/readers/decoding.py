"""Bytes to text."""

from segmentanomaly.errors import InputError

# What Windows, macOS and Linux save Western, Central European, Greek and Cyrillic text as.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1250", "cp1251", "cp1253"]


def decode(content: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    # A lenient threshold, since logs and tables look messy in their true encoding too.
    best = from_bytes(content, cp_isolation=_ENCODINGS, threshold=0.9, preemptive_behaviour=False).best()
    if best is None or (text := str(best)).count("\0", 0, 4_000) > min(len(text), 4_000) / 200:
        raise InputError(f"{name} is a binary file, not text.")
    return text.removeprefix("\ufeff")


def paired(text: str) -> str:
    """RTF and PDFium give a character past U+FFFF as its two UTF-16 halves."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
