"""A user's own scorer or classifier, named on the command line."""

import importlib
import os
import runpy
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from segmentanomaly.errors import InputError

_folders: list[Path] = []  # of the files loaded so far


def code_files(names: Iterable[str]) -> list[Path]:
    """All the code in use once these are loaded. A "file.py:name" is run, and so is no imported module."""
    places = (name.rpartition(":")[0] for name in names)
    return [*(Path(place) for place in places if place.endswith(".py")), *_imported_files()]


def _imported_files() -> list[Path]:
    """The file of every module in use, which takes in those that a user's code imports."""
    modules = list(sys.modules.values())
    return [Path(file) for module in modules if (file := getattr(module, "__dict__", {}).get("__file__"))]


def named_object(name: str) -> Any:
    """What "file.py:name" or "module:name" names. A file can import the modules beside it."""
    place, _, attribute = name.rpartition(":")
    if not place or not attribute:
        raise InputError(f"Cannot load {name}. Write it as file.py:name or module:name.")
    defined = _contents(place)
    if not hasattr(defined, attribute):
        own = [
            key
            for key, value in vars(defined).items()
            if not key.startswith("_") and getattr(value, "__module__", None) == defined.__name__
        ]
        raise InputError(f"{place} has no {attribute!r}. It defines: {', '.join(own) or 'no function'}.")
    return getattr(defined, attribute)


def _contents(place: str) -> Any:
    from segmentanomaly.evaluation.user_code import reported

    is_file = place.endswith(".py")
    if is_file:
        if not Path(place).is_file():
            raise InputError(f"Cannot load {place}: there is no such file.")
        _add_folder(Path(place).resolve().parent)
    _extend_search_path()
    with reported(f"Cannot load {place}"):
        return SimpleNamespace(**runpy.run_path(place)) if is_file else importlib.import_module(place)


def _extend_search_path() -> None:
    """At its end, so that no file of the user's hides a library. The working folder comes last."""
    sys.path[:] = dict.fromkeys([*(entry for entry in sys.path if entry != "."), *map(str, _folders), "."])


def _add_folder(folder: Path) -> None:
    # Python imports a name once, so this folder's file would silently get another folder's module.
    for earlier in set(_folders) - {folder}:
        for imported in _imported_files():
            if imported.is_relative_to(earlier) and (twin := folder / imported.relative_to(earlier)).exists():
                raise InputError(f"{twin} and {imported} cannot both be imported. Rename one.")
    _folders.append(folder)


@contextmanager
def printing_aside() -> Iterator[None]:
    """Send all that is printed to standard error, also by compiled code and by worker processes."""
    standard_output = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(standard_output, 1)
        os.close(standard_output)
