"""A line of JSON as the text of an entry."""

import json
import re
from collections.abc import Iterator
from typing import Any

_LEVEL = re.compile(r"(?i)(log\.?_?)?level(name)?|severity")
_IDENTITY = re.compile(
    r"(?i)(.*[_.])?(user|student|host|name|username|hostname|id|ip|time|timestamp|date|actor|author)"
)
_DEEPEST = 4


def _fields(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in record.items():
        if isinstance(value, dict) and prefix.count(".") < _DEEPEST:
            yield from _fields(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def message_of(line: str) -> tuple[str, dict[str, Any] | None]:
    """The level, then the other text that does not say who or when; and the fields.

    A malformed line stays text.
    """
    try:
        fields = dict(_fields(json.loads(line)))
    except (ValueError, RecursionError):
        return line, None
    texts = [
        (not _LEVEL.fullmatch(name), name, value)
        for name, value in fields.items()
        if isinstance(value, str) and not _IDENTITY.fullmatch(name)
    ]
    return " ".join(value for _, _, value in sorted(texts)) or " ".join(sorted(fields)), fields
