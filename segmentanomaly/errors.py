"""The one exception that the product raises on purpose."""

import importlib
from collections.abc import Mapping, Sequence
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


def some(names: Sequence[str], most: int = 5) -> str:
    """The first few names, for a message."""
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def check_alpha(alpha: float) -> None:
    if not 0 < alpha < 1:
        raise InputError(f"alpha must lie between 0 and 1, such as 0.05, not {alpha}.")


def from_later_release(path: object, version: int) -> InputError:
    """The error for a stored file whose format is newer than this release."""
    return InputError(f"{path} was written by a later release (version {version}). Upgrade to read it.")


def require(module: str, extra: str) -> ModuleType:
    """Import a module that an extra provides, or say which extra to install."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise InputError(
            f"This needs {module.partition('.')[0]}. Install the '{extra}' extra: "
            f"pip install '.[{extra}]' in a clone of segmentanomaly."
        ) from error
