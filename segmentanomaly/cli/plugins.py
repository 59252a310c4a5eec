"""A user's own scorer or classifier, named on the command line."""

import importlib
import importlib.util
import runpy
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from segmentanomaly.errors import InputError


def source_files(names: Iterable[str]) -> list[Path]:
    """The files behind "file.py:name" and "module:name". Other values, and unknown modules, have none."""
    places = (name.rpartition(":")[0] for name in names)
    return [file for place in places if place and (file := _source_file(place))]


def _source_file(place: str) -> Path | None:
    if place.endswith(".py"):
        return Path(place)
    sys.path.append(".")
    try:
        spec = importlib.util.find_spec(place)
    except Exception:  # from a parent package's own code; `named_object` reports it
        return None
    return Path(spec.origin) if spec and spec.has_location and spec.origin else None


def named_object(name: str) -> Any:
    """What "file.py:name" or "module:name" names."""
    place, _, attribute = name.rpartition(":")
    sys.path.append(".")
    try:
        return (
            runpy.run_path(place)[attribute]
            if place.endswith(".py")
            else getattr(importlib.import_module(place or name), attribute)
        )
    except (ImportError, KeyError, AttributeError, SyntaxError) as error:
        raise InputError(f"Cannot load {name}: {error}. Write it as file.py:name or module:name.") from error
