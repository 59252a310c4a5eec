"""Corpora: lists of works, from a data folder or from the caller."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from segmentanomaly.errors import InputError
from segmentanomaly.files import PathLike
from segmentanomaly.readers.json_lines import json_lines

Work = dict[str, Any]
Corpus = PathLike | Iterable[str | Mapping[str, Any]]


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "segmentanomaly"


def locate(names: Iterable[str], data: PathLike | None) -> Path | None:
    """The first of these corpora that the data folder, or its `test` folder, holds."""
    folder = Path(data or os.environ.get("SEGMENTANOMALY_DATA") or cache_folder())
    paths = (
        folder / part / f"{name}.jsonl{end}" for name in names for part in ("test", "") for end in (".gz", "")
    )
    return next((path for path in paths if path.is_file()), None)


def load(corpus: Corpus) -> list[Work]:
    """Works with a `text` and an `author`, from a folder, a JSON Lines file, or strings and mappings.

    In a folder, each subfolder is an author. A work with no author is its own.
    """
    if isinstance(corpus, str | os.PathLike):
        path = Path(corpus)
        is_lines = {".jsonl", ".ndjson", ".json"} & set(map(str.lower, path.suffixes))
        return _works(json_lines(path) if is_lines and not path.is_dir() else _documents(path), str(path))
    return _works(corpus, "the corpus")


def _documents(path: Path) -> Iterable[Work]:
    from segmentanomaly.readers.sources import find_sources

    for source in find_sources([path]).sources:
        folders = Path(source.name).relative_to(path).parts[:-1] if path.is_dir() else ()
        yield {"text": source.read().prose_text(), "author": folders[0] if folders else source.name}


def _works(items: Iterable[Any], where: str) -> list[Work]:
    works = []
    for number, item in enumerate(items, 1):
        work = (
            {str(key).lower(): value for key, value in item.items()}
            if isinstance(item, Mapping)
            else {"text": item}
        )
        if not isinstance(work.get("text"), str):
            raise InputError(f"Item {number} of {where} has no text. Each needs a string under 'text'.")
        works.append(work | {"author": str(work.get("author") or f"{where} {number}")})
    if not works:
        raise InputError(f"There is no text in {where}.")
    return works
