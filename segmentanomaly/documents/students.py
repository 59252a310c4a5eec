"""Whose a submission is, and which earlier work is theirs."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from segmentanomaly.errors import InputError, some

_MOODLE = re.compile(r"(?:^|[/\\])(?P<name>[^/\\]+?)_(?P<number>\d+)_assignsubmission_")
_CANVAS = re.compile(r"(?:^|[/\\])(?P<name>[^\W\d_A-Z]+)_(?:(?i:late)_)?(?P<number>\d+)_\d{3,}_[^/\\]*$")


class Student(NamedTuple):
    name: str
    number: str = ""


def student_of(submission: str) -> Student | None:
    """As a course platform wrote it into the name of a file or folder."""
    name = unicodedata.normalize("NFC", submission)
    found = _MOODLE.search(name) or _CANVAS.search(name)
    return Student(found["name"], found["number"]) if found else None


def _words(name: str) -> str:
    return " " + " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name).lower())) + " "


def _run_together(words: str) -> set[str]:
    """Canvas writes Ada Lee as leeada, and may drop accents."""
    parts = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", words)).split()
    return {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}


class _Claim(NamedTuple):
    """A submission's claim to some earlier work."""

    strength: int
    student: Student


class _Submission:
    def __init__(self, name: str) -> None:
        self.student = student_of(name)
        self.parts = list(map(_words, Path(name).with_suffix("").parts[-2:]))
        self.student_words = _words(self.student.name) if self.student else ""
        self.joined = _run_together(self.student_words)

    def claim(self, words: str, joined: set[str]) -> _Claim | None:
        """A student's whole name counts most, and then a part of it."""
        if self.student and not joined.isdisjoint(self.joined):
            return _Claim(2, self.student)
        if self.student and words in self.student_words:
            return _Claim(1, self.student)
        for part in self.parts:
            if words in part:
                # Files that differ only in their numbers are drafts or parts of one student's work.
                return _Claim(2 * (part == words), self.student or Student(re.sub(r"[\d ]", "", part)))
        return None


class EarlierWork:
    """A folder with one folder or file for each student, matched to the submissions by name.

    Another student's writing would make honest work look foreign, so a doubtful match is not used.
    """

    def __init__(self, folder: Path, submissions: Sequence[str]) -> None:
        if not folder.is_dir():
            raise InputError(f"{folder} is not a folder. It should hold a folder for each student.")
        self._entries: defaultdict[str, list[Path]] = defaultdict(list)
        for entry in sorted(folder.iterdir()):
            words = _words(entry.name if entry.is_dir() else entry.stem)
            if words.strip() and not entry.name.startswith("."):
                self._entries[words].append(entry)
        joined = {words: _run_together(words) for words in self._entries}

        claims: defaultdict[str, dict[str, _Claim]] = defaultdict(dict)
        for name in submissions:
            if best := _best_claim(_Submission(name), joined):
                claims[best[0]][name] = best[1]
        self._matched: dict[str, str] = {}
        self._contested: list[str] = []
        for words, rivals in claims.items():
            strongest = max(claim.strength for claim in rivals.values())
            students = {claim.student for claim in rivals.values() if claim.strength == strongest}
            if len(students) > 1:
                self._contested.append(words)
            else:
                self._matched |= {name: words for name, claim in rivals.items() if claim.student in students}
        self._submissions = len(submissions)

    def of(self, submission: str) -> list[Path]:
        return self._entries[self._matched[submission]] if submission in self._matched else []

    @property
    def notes(self) -> list[str]:
        notes = [f"Earlier work was found for {len(self._matched):,} of {self._submissions:,} documents."]
        unclaimed = self._entries.keys() - self._matched.values() - set(self._contested)
        for unused, cause in ((self._contested, "fits several students"), (unclaimed, "fits no submission")):
            if unused:
                names = some([self._entries[words][0].name for words in sorted(unused)])
                notes.append(f"Not used, since the name {cause}: {names}.")
        return notes


def _best_claim(submission: _Submission, entries: dict[str, set[str]]) -> tuple[str, _Claim] | None:
    """None if two names fit equally well that are not part of one another."""
    claims = {words: claim for words, joined in entries.items() if (claim := submission.claim(words, joined))}
    strongest = max((claim.strength for claim in claims.values()), default=0)
    fitting = [words for words, claim in claims.items() if claim.strength == strongest]
    longest = max(fitting, key=len, default="")
    return (longest, claims[longest]) if fitting and all(words in longest for words in fitting) else None
