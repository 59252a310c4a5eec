"""Labelled texts, and folds that keep what belongs together on one side."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any
from warnings import catch_warnings

import numpy as np
from numpy.typing import NDArray

from segmentanomaly.errors import InputError
from segmentanomaly.readers.table import Table, read_table
from segmentanomaly.text.streams import Indices

TEXT_NAMES = (
    "text",
    "reviewtext reviewstext reviewbody",
    "review",
    "body",
    "content",
    "tweet message comment sentence",
)
LABEL_NAMES = ("label", "sentiment", "class", "target polarity", "airlinesentiment", "category")
_MOST_CLASSES = 100


@dataclass(frozen=True, eq=False)
class Labelled:
    """The rows of `table` that have a label. `places` says where they are in it."""

    table: Table
    texts: list[str]
    labels: list[str]
    places: Indices
    notes: tuple[str, ...]


def read_labelled(source: Any, text: str | None, label: str | None) -> Labelled:
    table = read_table(source)
    texts = table.texts(table.need("text", text, TEXT_NAMES))
    labels = table.labels(table.need("label", label, LABEL_NAMES))
    places = [place for place, own in enumerate(labels) if own]
    notes = (
        [f"Rows without a label, which played no part: {len(labels) - len(places):,}."]
        if len(places) < len(labels)
        else []
    )
    return Labelled(
        table,
        [texts[i] for i in places],
        [labels[i] for i in places],
        np.array(places, np.intp),
        (*table.notes, *notes),
    )


def encoded(labels: Iterable[Any], rows: int, fewest: int = 2) -> tuple[NDArray[Any], Indices]:
    """The classes, and each row's place among them."""
    given = np.asarray(list(labels))
    if given.shape != (rows,):
        raise InputError(f"There are {rows:,} rows but {given.size:,} labels.")
    try:
        classes, codes, counts = np.unique(given, return_inverse=True, return_counts=True)
    except TypeError as error:
        raise InputError("Every row needs a label, and all labels must be of one type.") from error
    if len(classes) < 2:
        raise InputError(
            f"There is a single class{''.join(f', {name!r}' for name in classes.tolist())}. At least "
            "two are needed."
        )
    if len(classes) > _MOST_CLASSES:
        raise InputError(
            f"There are {len(classes):,} different labels, where the limit is {_MOST_CLASSES}. Is this "
            "the right column?"
        )
    if counts.min() < fewest:
        rare = counts.argmin()
        where = (
            f"row{'s' * int(counts[rare] > 1)} "
            f"{', '.join(str(row + 1) for row in np.flatnonzero(codes == rare))}"
        )
        raise InputError(
            f"The class {classes.tolist()[rare]!r} has only {counts[rare]} ({where}), and {fewest} "
            "are needed."
        )
    return classes, codes


def folds(
    codes: Indices, count: int, seed: int, groups: Iterable[Any] | None = None
) -> list[tuple[Indices, Indices]]:
    """Training and held-out rows. Each class is spread evenly, and each group stays whole."""
    members = (
        np.arange(len(codes))
        if groups is None
        else np.unique(np.array(list(map(_hash_of, groups))), return_inverse=True)[1]
    )
    classes = np.zeros(members.max() + 1, np.intp)
    classes[members] = codes
    order = np.lexsort((np.random.default_rng(seed).random(len(classes)), classes))
    dealt = (np.argsort(order) % count)[members]
    return [(np.flatnonzero(dealt != fold), np.flatnonzero(dealt == fold)) for fold in np.unique(dealt)]


def _hash_of(value: object) -> int:
    return int.from_bytes(blake2b(str(value).encode(errors="replace"), digest_size=7).digest())


def confusions(truth: Indices, guesses: Indices, classes: int) -> NDArray[np.intp]:
    return np.bincount(truth * classes + guesses, minlength=classes * classes).reshape(classes, classes)


def macro_f1(table: NDArray[np.intp]) -> float:
    return float(np.mean(2 * table.diagonal() / np.maximum(table.sum(axis=0) + table.sum(axis=1), 1)))


@contextmanager
def capped_solvers() -> Iterator[None]:
    """The solvers stop early on purpose, and need not say so."""
    from sklearn.exceptions import ConvergenceWarning

    with catch_warnings(action="ignore", category=ConvergenceWarning):
        yield
