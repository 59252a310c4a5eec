"""From what the caller asks for to tasks, and the files that they read."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from segmentanomaly.errors import InputError, choose
from segmentanomaly.evaluation.corpora import Corpus
from segmentanomaly.evaluation.tasks import ALIASES, PLANTINGS, TASKS, OwnCorpus, Task
from segmentanomaly.files import PathLike

Request = str | list[str] | tuple[Corpus, Corpus | None]


def chosen_tasks(request: Request, plant: str | Sequence[str] | None = None) -> dict[str, Task]:
    plantings = [plant] if isinstance(plant, str) else list(plant or ())
    items = [request] if isinstance(request, str) else list(request)
    has_a_name = any(isinstance(item, str) and ALIASES.get(item, item) in TASKS for item in items)
    if len(items) == 2 and not has_a_name:
        return _own_tasks(request[0], request[1], plantings or ["other"])
    if plantings:
        raise InputError("--plant needs --hosts. A named task has variants such as novels_control instead.")
    names = [ALIASES.get(str(item), str(item)) for item in items]
    return {name: choose("task", name, TASKS) for name in names}


def _own_tasks(hosts: Corpus, intruders: Corpus | None, plantings: list[str]) -> dict[str, Task]:
    own = OwnCorpus(hosts)
    foreign = None if intruders is None or intruders == hosts else OwnCorpus(intruders)
    tasks = {}
    for planting in plantings:
        name, intruder = choose("planting", planting, PLANTINGS)
        tasks[name] = Task(
            "the caller's corpus", own, foreign if planting == "other" else None, intruder=intruder
        )
    if foreign and ("on_topic" in plantings or "other" not in plantings):
        raise InputError("--plant on_topic and control draw from the hosts' own corpus. Drop --intruders.")
    return tasks


def input_files(tasks: Iterable[Task], data: PathLike | None) -> list[Path]:
    """Every file of the tasks' corpora."""
    paths = {corpus.path(data) for task in tasks for corpus in task.corpora.values()}
    return [file for path in paths if path for file in (path, *path.rglob("*")) if file.is_file()]
