"""The named tasks."""

from dataclasses import dataclass, replace
from typing import Literal

from segmentanomaly.errors import InputError
from segmentanomaly.evaluation.corpora import Work, load, locate
from segmentanomaly.files import PathLike


@dataclass(frozen=True)
class Selection:
    """The works of the first corpus at hand whose `key`, if they have it, is `value`."""

    corpora: tuple[str, ...]
    key: str = ""
    value: str = ""

    def works(self, data: PathLike | None) -> list[Work]:
        if (path := locate(self.corpora, data)) is None:
            place = f"in {data}" if data else "at hand"
            raise InputError(
                f"The corpus {self.corpora[0]} is not {place}. Give --data DIR, or see `segmentanomaly "
                "corpora`."
            )
        return load([work for work in load(path) if work.get(self.key, self.value) == self.value])


@dataclass(frozen=True)
class Task:
    """`layout` says how a host's segments are drawn, and `intruder` how the planted one is chosen."""

    description: str
    hosts: Selection
    intruders: Selection | None = None  # by default, the hosts' own corpus
    layout: Literal["consecutive", "scattered", "thread", "author"] = "consecutive"
    intruder: Literal["another", "on_topic", "same_author"] = "another"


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


_NEWS, _NATIVE, _FORUM = _kind("news", "fact"), _kind("translation", "native"), Selection(("forum",))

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
GUTHRIES = ("authorship", "opinion", "genre", "translation")
ALIASES = {"procedural": "genre", "fact_opinion": "opinion", "machine_translation": "translation"}
