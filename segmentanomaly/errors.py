"""The one exception that the product raises on purpose."""

import importlib
from collections.abc import Mapping
from types import ModuleType
from typing import TypeVar

T = TypeVar("T")


class InputError(ValueError):
    """Input that cannot be used. The message is one line: the fault, the value and the fix."""


def choose(what: str, name: str, table: Mapping[str, T]) -> T:
    """Look `name` up in `table`, or raise an error that lists the choices."""
    if name not in table:
        raise InputError(f"Unknown {what} {name!r}. Choose from: {', '.join(table)}.")
    return table[name]


def require(module: str, extra: str) -> ModuleType:
    """Import a module that an extra provides, or say which extra to install."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise InputError(
            f"This needs {module.partition('.')[0]}. Install the '{extra}' extra: "
            f"pip install '.[{extra}]' in a clone of segmentanomaly."
        ) from error
