"""The tables that come with the package. The scripts named in NOTICE build them."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from segmentanomaly.text.keys import KeyIndex

FOLDER = Path(__file__).with_name("tables")


@cache
def table(name: str) -> dict[str, NDArray[Any]]:
    with np.load(FOLDER / f"{name}.npz") as arrays:
        return dict(arrays)


@cache
def index(name: str) -> KeyIndex:
    """Of a table's `keys`."""
    return KeyIndex(table(name)["keys"])


def save(name: str, arrays: dict[str, Any]) -> None:
    np.savez_compressed(FOLDER / f"{name}.npz", **arrays)
    table.cache_clear()
    index.cache_clear()
