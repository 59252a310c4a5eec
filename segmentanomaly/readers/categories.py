"""A user's word lists."""

import re
from pathlib import Path

from segmentanomaly import limits
from segmentanomaly.errors import InputError
from segmentanomaly.readers.decoding import decode
from segmentanomaly.readers.json_lines import unzipped


def read_categories(path: Path) -> dict[str, list[str]]:
    """On each line a name, then its members, parted by commas, semicolons or tabs, or else by spaces."""
    lists: dict[str, list[str]] = {}
    for line in decode(unzipped(path, limits.DOCUMENT_BYTES), str(path)).splitlines():
        parts = re.split("[,;\t:]", line) if re.search("[,;\t]", line) else line.replace(":", " ").split()
        if len(cells := [cell for part in parts if (cell := part.strip(' "'))]) > 1:
            lists.setdefault(cells[0], []).extend(cells[1:])
    if not lists:
        raise InputError(f"{path} has no list. Write on each line a name, then its words.")
    return lists
