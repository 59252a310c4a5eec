"""A user's own scorer or classifier, named on the command line."""

import importlib
import runpy
import sys
from typing import Any

from segmentanomaly.errors import InputError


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
