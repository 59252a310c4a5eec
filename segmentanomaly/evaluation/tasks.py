"""The named tasks."""

import os
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Literal

from segmentanomaly.errors import InputError
from segmentanomaly.evaluation.corpora import Corpus, Work, load, locate
from segmentanomaly.files import PathLike

Intruder = Literal["another", "on_topic", "same_author"]


@dataclass(frozen=True)
class Selection:
    """The works of the first corpus at hand whose `key`, if they have it, is `value`."""

    corpora: tuple[str, ...]
    key: str = ""
    value: str = ""

    def path(self, data: PathLike | None) -> Path | None:
        return locate(self.corpora, data)

    def works(self, data: PathLike | None) -> list[Work]:
        if (path := self.path(data)) is None:
            place = f"in {data}" if data else "at hand"
            raise InputError(
                f"The corpus {self.corpora[0]} is not {place}. "
                "Give --data DIR, or see `segmentanomaly corpora`."
            )
        return load([work for work in load(path) if work.get(self.key, self.value) == self.value])


@dataclass(frozen=True)
class OwnCorpus:
    """The caller's corpus. It is read once, since it may be an iterator."""

    corpus: Corpus

    def path(self, data: PathLike | None) -> Path | None:
        return Path(self.corpus) if isinstance(self.corpus, str | os.PathLike) else None

    def works(self, data: PathLike | None) -> list[Work]:
        return self._works

    @cached_property
    def _works(self) -> list[Work]:
        return load(self.corpus)


@dataclass(frozen=True)
class Task:
    """`layout` says how a host's segments are drawn, and `intruder` how the planted one is chosen."""

    description: str
    hosts: Selection | OwnCorpus
    intruders: Selection | OwnCorpus | None = None  # by default, the hosts' own corpus
    layout: Literal["consecutive", "scattered", "thread", "author"] = "consecutive"
    intruder: Intruder = "another"

    @property
    def corpora(self) -> dict[str, Selection | OwnCorpus]:
        """By role."""
        return {"hosts": self.hosts} | ({"intruders": self.intruders} if self.intruders else {})


def _with_variants(name: str, task: Task) -> dict[str, Task]:
    return {
        name: task,
        f"{name}_on_topic": replace(task, description="the same, on the host's topic", intruder="on_topic"),
        f"{name}_control": replace(
            task, description="the host's own author (lower is better)", intruder="same_author"
        ),
    }


def _kind(corpus: str, kind: str) -> Selection:
    return Selection((corpus,), "kind", kind)


_NEWS = _kind("news", "fact")
_NATIVE = _kind("translation", "native")
_FORUM = Selection(("forum",))

TASKS = {
    "authorship": Task("one Victorian author in another, verse included", Selection(("victorian", "novels"))),
    **_with_variants(
        "novels", Task("one novelist in another", Selection(("victorian", "novels"), "form", "prose"))
    ),
    **_with_variants("theses", Task("one thesis in another", Selection(("theses",)))),
    "opinion": Task("opinion in news", _NEWS, _kind("news", "opinion"), "scattered"),
    "genre": Task("procedural text in news", _NEWS, Selection(("procedural",)), "scattered"),
    "translation": Task("machine translation in news", _NATIVE, _kind("translation", "mt"), "scattered"),
    "human_translation": Task(
        "human translation in news, a control",
        _NATIVE,
        _kind("translation", "human_translation"),
        "scattered",
    ),
    "llm": Task(
        "model-written text among human essays",
        _kind("human_and_llm", "human"),
        _kind("human_and_llm", "llm"),
        "scattered",
    ),
    "thread": Task("a post from another thread of the board", _FORUM, layout="thread"),
    "author": Task("another's post among one author's", _FORUM, layout="author"),
}
# For the caller's corpus: the task's name, and its intruder.
PLANTINGS: dict[str, tuple[str, Intruder]] = {
    "other": ("custom", "another"),
    "on_topic": ("custom_on_topic", "on_topic"),
    "control": ("custom_control", "same_author"),
}
# By name, which is all that exported trials keep of a task.
CONTROLS = ("novels_control", "theses_control", "custom_control", "human_translation")
OF_WHOLE_POSTS = ("thread", "author")
GUTHRIES = ("authorship", "opinion", "genre", "translation")
ALIASES = {"procedural": "genre", "fact_opinion": "opinion", "machine_translation": "translation"}
