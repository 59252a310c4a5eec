"""Trials as plain texts, so that any scorer can take them, and a file can hold them."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np

from segmentanomaly import files
from segmentanomaly.errors import InputError, from_later_release
from segmentanomaly.readers.json_lines import json_lines
from segmentanomaly.text.streams import Indices, bounds_of, numbered

FORMAT = "segmentanomaly.trial"
VERSION = 1


@dataclass(frozen=True)
class Trial:
    segments: Sequence[str]
    planted: int  # its place in `segments`
    host: str


@dataclass(frozen=True)
class Trials:
    task: str
    words: int
    trials: Sequence[Trial]

    def distinct(self) -> tuple[list[str], list[Indices]]:
        """Each text once, and each trial's places among them."""
        texts, ids = numbered(text for trial in self.trials for text in trial.segments)
        return texts, np.split(ids, bounds_of(np.array([len(trial.segments) for trial in self.trials]))[1:-1])


def export(sets: Iterable[Trials], path: files.PathLike) -> None:
    """Write JSON Lines, a trial to a line."""
    with files.replacing(path) as scratch, scratch.open("w", encoding="utf-8") as out:
        for each in sets:
            for trial in each.trials:
                head = {"format": FORMAT, "version": VERSION, "task": each.task, "words": each.words}
                out.write(json.dumps(head | vars(trial)) + "\n")


def replay(path: files.PathLike) -> list[Trials]:
    labelled = []
    for number, row in enumerate(json_lines(Path(path)), 1):
        match row:
            case {"version": int(version)} if version > VERSION:
                raise from_later_release(path, version)
            case {
                "task": str(task),
                "words": int(words),
                "segments": [_, _, _, *_] as texts,
                "planted": int(place),
            } if 0 <= place < len(texts) and all(isinstance(text, str) for text in texts):
                labelled.append(((task, words), Trial(texts, place, str(row.get("host", "")))))
            case _:
                raise InputError(
                    f"Trial {number} of {path} needs a task, words, three segments or more, and planted."
                )
    if not labelled:
        raise InputError(f"{path} holds no trial. Write some with --export.")
    return [
        Trials(key[0], key[1], [trial for _, trial in rows])
        for key, rows in groupby(labelled, lambda row: row[0])
    ]
