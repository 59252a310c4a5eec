"""Whose a submission is, and which earlier work is theirs."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from segmentanomaly.errors import InputError, some

_MOODLE = re.compile(r"(?:^|[/\\])(?P<name>[^/\\]+?)_(?P<number>\d+)_assignsubmission_")
_CANVAS = re.compile(
    r"(?:^|[/\\])(?P<name>[^\W\d_A-Z]+)_(?:(?i:late)_)?(?P<number>\d{2,})_"
    r"(?:(?!(?:19|20)\d\d_)\d{3,}_[^/\\]*|(?:text|link)\.html)$"  # a year there is no file's number
)
_IN_FILE_NAME, _PART_OF_NAME, _WHOLE_FILE_NAME, _WHOLE_NAME = range(4)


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


def _unaccented(words: str) -> list[str]:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", words)).split()


class _Name:
    """That of a student's earlier work."""

    def __init__(self, words: str) -> None:
        self.words = words
        self.parts = _unaccented(words)
        # Canvas writes Ada Lee as leeada.
        self.run_together = {"".join(self.parts[i:] + self.parts[:i]) for i in range(len(self.parts))}
        self.is_identifier = any(map(str.isdigit, words))


class _Claim(NamedTuple):
    """A submission's claim to some earlier work."""

    strength: int
    student: Student


class _Submission:
    def __init__(self, name: str) -> None:
        self.student = student_of(name)
        own = self.student.name if self.student else ""
        self.student_parts = _unaccented(_words(own))
        self.student_words = _words(own.replace("-", ""))  # Lee is no part of Lee-Smith
        *folders, file = map(_words, Path(name).with_suffix("").parts[-2:])
        self.places = [*((folder, _WHOLE_NAME) for folder in folders), (file, _WHOLE_FILE_NAME)]

    def claim(self, name: _Name) -> _Claim | None:
        return self._as_student(name, self.student) if self.student else self._by_path(name)

    def _as_student(self, name: _Name, student: Student) -> _Claim | None:
        """The platform says whose it is, so another person's name in the file's counts for nothing."""
        if self.student_parts == name.parts or " ".join(self.student_parts) in name.run_together:
            return _Claim(_WHOLE_NAME, student)
        if name.words in self.student_words:
            return _Claim(_PART_OF_NAME, student)
        return _Claim(_IN_FILE_NAME, student) if name.is_identifier and self._by_path(name) else None

    def _by_path(self, name: _Name) -> _Claim | None:
        for place, if_whole in self.places:
            if place == name.words:
                return _Claim(if_whole, Student(name.words))
            if place.startswith(name.words) and (len(name.parts) > 1 or name.is_identifier):
                return _Claim(_PART_OF_NAME, Student(name.words))
            if name.words in place:
                # Files that differ only in their numbers are drafts or parts of one student's work.
                return _Claim(_IN_FILE_NAME, Student(re.sub(r"[\d ]", "", place)))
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
        names = list(map(_Name, self._entries))

        claims: defaultdict[str, dict[str, _Claim]] = defaultdict(dict)
        for name in submissions:
            if best := _best_claim(_Submission(name), names):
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
        for unused, cause in (
            (self._contested, "fits several students"),
            (unclaimed, "fits no submission best"),
        ):
            if unused:
                names = some([self._entries[words][0].name for words in sorted(unused)])
                notes.append(f"Not used, since the name {cause}: {names}.")
        return notes


def _best_claim(submission: _Submission, names: list[_Name]) -> tuple[str, _Claim] | None:
    """None if two names fit equally well that are not part of one another."""
    claims = {name.words: claim for name in names if (claim := submission.claim(name))}
    strongest = max((claim.strength for claim in claims.values()), default=0)
    fitting = [words for words, claim in claims.items() if claim.strength == strongest]
    longest = max(fitting, key=len, default="")
    return (longest, claims[longest]) if fitting and all(words in longest for words in fitting) else None
