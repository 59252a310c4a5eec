"""Which folder of earlier work belongs to which submission."""

import re
import unicodedata
from pathlib import Path

from segmentanomaly.errors import InputError


def _words(name: str) -> str:
    return " " + " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name).lower())) + " "


class EarlierWork:
    """A folder with one folder or file for each student, named as in the submission's file or folder name."""

    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise InputError(f"{folder} is not a folder. It should hold a folder for each student.")
        self.students: dict[str, list[Path]] = {}
        for entry in sorted(folder.iterdir()):
            if not entry.name.startswith("."):
                self.students.setdefault(_words(entry.name if entry.is_dir() else entry.stem), []).append(
                    entry
                )

    def of(self, submission: str) -> list[Path]:
        """Nothing, if no name fits, or if two fit that are not part of one another."""
        own = "|".join(map(_words, Path(submission).with_suffix("").parts[-2:]))
        fitting = [name for name in self.students if name.strip() and name in own]
        longest = max(fitting, key=len, default="")
        return self.students[longest] if fitting and all(name in longest for name in fitting) else []
