"""The training texts as bags of keys, each in a fold that none of its author's other texts leave."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from scripts.common import records
from segmentanomaly.scorers.learned.bags import Bags
from segmentanomaly.scorers.learned.views import sentence_bags
from segmentanomaly.text.segments import as_given

FOLDS = 4
Row = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Work:
    family: str
    author: str
    register: str
    fold: int
    sentences: Bags
    prompt: str = ""
    changes: tuple[int, ...] = ()  # the sentences at which another author takes over

    @property
    def words(self) -> int:
        return int(self.sentences.words.sum())


def _bags(rows: list[Row], english: bool, language: str = "en") -> Iterator[tuple[Bags, tuple[int, ...]]]:
    step = max(1, len(rows) * 4_000_000 // sum(len(row["text"]) for row in rows))
    for first in range(0, len(rows), step):
        batch = rows[first : first + step]
        parsed = as_given([row["text"] for row in batch], language=language)
        bags, offset = sentence_bags(parsed.prose, english=english), 0
        for row, start, end in zip(batch, parsed.bounds, parsed.bounds[1:], strict=False):
            changes = np.searchsorted(parsed.prose.starts[start:end] - offset, row.get("positions", []))
            yield bags.span(start, end), tuple(changes.tolist())
            offset += len(row["text"]) + 2


def _hashed(name: object) -> int:
    return zlib.crc32(str(name).encode()) % FOLDS


def _dealt(rows: list[Row], key: str, order: Callable[[Row], Any]) -> Callable[[Row], int]:
    """Deal the values of `key` to the folds in turn, so that like ones are spread evenly."""
    names = dict.fromkeys(row[key] for row in sorted(rows, key=order))
    folds = {name: place % FOLDS for place, name in enumerate(names)}
    return lambda row: folds[row[key]]


def _outlet_folds(rows: list[Row]) -> Callable[[Row], int]:
    """Each outlet stays in one fold, and every fold gets both kinds."""
    kinds: dict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        kinds[row["source"]][row["kind"]] += 1
    loads: list[Counter[str]] = [Counter() for _ in range(FOLDS)]
    folds = {}
    for source, own in sorted(kinds.items(), key=lambda item: -item[1].total()):
        folds[source] = min(range(FOLDS), key=lambda fold: sum(loads[fold][k] * n for k, n in own.items()))
        loads[folds[source]] += own
    return lambda row: folds[row["source"]]


def training_works(english: bool) -> list[Work]:
    works = []

    def add(rows: list[Row], family: str, author: str, register: str, fold: Callable[[Row], int]) -> None:
        """`family` and `register` are templates over a row's keys, and `author` is a key."""
        for row, (bags, changes) in zip(rows, _bags(rows, english), strict=True):
            name, part = family.format(**row), fold(row)
            place = f"{name}/{register.format(fold=part, **row)}"
            if len(bags):
                works.append(
                    Work(
                        name, row.get(author) or row["id"], place, part, bags, row.get("prompt", ""), changes
                    )
                )

    rows = records("train/novels")
    books = Counter(row["author"] for row in rows)
    add(
        rows,
        "novel",
        "author",
        "{author}",
        _dealt(rows, "author", lambda row: (books[row["author"]], row["id"])),
    )
    rows = records("train/theses")
    add(
        rows,
        "thesis",
        "author",
        "{author}",
        _dealt(rows, "author", lambda row: (row["field"], len(row["text"]))),
    )
    rows = records("train/procedural")
    add(rows, "procedural", "id", "{id}", _dealt(rows, "id", lambda row: row["id"]))
    rows = records("train/news")
    add(rows, "{kind}", "id", "{fold}", _outlet_folds(rows))
    add(records("train/translation"), "{kind}", "doc_id", "{fold}", lambda row: _hashed(row["doc_id"]))
    rows = [row | {"prompt": row["id"].rpartition("/")[2]} for row in records("train/human_and_llm")]
    authors = {row["prompt"]: row["author"] for row in rows if row.get("author") and row["kind"] == "human"}
    add(
        rows,
        "{kind}_{domain}",
        "author",
        "{fold}",
        lambda row: _hashed(authors.get(row["prompt"], row["prompt"])),
    )
    rows = [
        row | {"family": "mixed" if row["multi_author"] else "answers"}
        for row in records("train/pan18_style_change")
    ]
    add(rows, "{family}", "id", "{fold}", lambda row: _hashed(row["id"]))
    rows = records("train/forum")
    add(rows, "forum", "author", "{board}", _dealt(rows, "board", lambda row: row["board"]))
    return works


def development_works(english: bool) -> list[Work]:
    """For calibration only: the even learner essays, or every second author in other languages."""
    if english:
        rows = records("test/learner_essays")[::2]
        return [
            Work("learner", r["id"], "", _hashed(r["id"]), b)
            for r, (b, _) in zip(rows, _bags(rows, True), strict=True)
        ]
    rows = records("test/other_languages")
    chosen = [author for _, author in sorted({(row["lang"], row["author"]) for row in rows})[::2]]
    return [
        Work(
            "foreign",
            row["author"],
            "",
            chosen.index(row["author"]) % FOLDS,
            next(_bags([row], False, row["lang"]))[0],
        )
        for row in rows
        if row["author"] in chosen
    ]
