"""Rank the rows of a table."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from segmentanomaly.detectors.names import DETECTORS, FROM_ONE_SEARCH
from segmentanomaly.detectors.neighbourhood import FEWEST_K, Neighbourhood, settled_k
from segmentanomaly.detectors.points import Floats, Points, lengths_of
from segmentanomaly.detectors.registry import from_neighbourhood, oof_from, scores_by
from segmentanomaly.detectors.search import nearest
from segmentanomaly.errors import InputError, choose
from segmentanomaly.readers.table import read_table
from segmentanomaly.tables.labels import accuracy_of, outlier_labels
from segmentanomaly.tables.matrix import Matrix, matrix_of, odd_columns
from segmentanomaly.tables.partitions import Supervisor
from segmentanomaly.tables.result import Outlier, Outliers, Partition
from segmentanomaly.text.streams import Indices

_CLUSTER_PARTITIONS = 4
_PAIRS = 2_000
_COMPANY = 3


def outliers(
    table: Any,
    method: str = "knn_weight",
    *,
    k: int | None = None,
    distance: str = "euclidean",
    scale: bool = True,
    columns: Sequence[str] = (),
    ignore: Sequence[str] = (),
    labels: str | None = None,
    top: int = 10,
    mode: str = "exact",
    partitions: int | None = None,
    contiguous: bool = False,
    workers: int | None = 1,
    scheduler: str | None = None,
    seed: int = 0,
) -> Outliers:
    """Rank the rows of a file or a DataFrame, and name the columns that make the `top` ones odd.

    `labels` names a column that marks the true outliers. With `mode="local"`, each partition is
    scored alone, which is faster and approximate.
    """
    method = method.lower()
    choose("method", method, dict.fromkeys(DETECTORS))
    choose("mode", mode, dict.fromkeys(("exact", "local")))
    source = read_table(table)
    label_column = None if labels is None else source.named(labels)
    truth = None if label_column is None else outlier_labels(source, label_column)
    matrix = matrix_of(
        source,
        columns,
        [*map(source.named, ignore), *([] if label_column is None else [label_column])],
        scale=scale,
    )
    ids = None if matrix.identifier is None else source.texts(matrix.identifier)
    source.database.close()
    clients = partitions or (
        _CLUSTER_PARTITIONS if scheduler or (mode == "local" and workers == 1) else workers or 1
    )
    if len(source) < 3 or not 1 <= clients <= len(source) / (3 if mode == "local" else 1):
        raise InputError(
            f"{source.name} has too few rows, {len(source)}, to rank in {clients} "
            f"partition{'s' * (clients != 1)}."
        )
    k = settled_k(k, len(source) // (clients if mode == "local" else 1), method)
    supervisor = Supervisor.dealing(len(source), clients, workers, scheduler, None if contiguous else seed)

    points = Points.of(matrix.rows, distance)
    near = None
    rivals = {}
    if mode == "local":
        scores = supervisor.approximate(matrix.rows, points, method, k, top, seed)
    else:
        near = Neighbourhood(points, k, supervisor.search)
        if method in FROM_ONE_SEARCH:
            scores = from_neighbourhood(method, near)
        elif method == "oof":
            scores = oof_from(near, seed)
        else:
            scores = scores_by(method, matrix.rows, k=k, metric=distance, seed=seed)
        if truth is not None:
            rivals = {
                name: from_neighbourhood(name, near)
                for name in ("lof", "ldof", "inflo")
                if name != method and k >= FEWEST_K.get(name, 1)
            }
    best = np.argsort(-scores, kind="stable")[:top]
    reasons, isolated = _explained(matrix, points, best, k, near)
    occurrences = near.occurrences[points.places] if near else None
    return Outliers(
        name=source.name,
        method=method,
        k=k,
        mode=mode,
        top=tuple(
            Outlier(i + 1, ids[i] if ids else None, float(scores[i]), bool(isolated[i]), own)
            for i, own in zip(best.tolist(), reasons, strict=True)
        ),
        isolated_rows=tuple((np.flatnonzero(isolated) + 1).tolist()),
        hubness=None
        if occurrences is None
        else float(((occurrences - occurrences.mean()) ** 3).mean() / (occurrences.std() ** 3 or 1)),
        accuracy=()
        if truth is None
        else tuple(accuracy_of(name, own, truth) for name, own in ({method: scores} | rivals).items()),
        partitions=_statistics(supervisor, matrix, truth, best) if clients > 1 else (),
        notes=(*source.notes, *matrix.notes),
        scores=scores,
        _ids=ids,
        _occurrences=occurrences,
        _labels=truth,
    )


def _explained(
    matrix: Matrix, points: Points, best: Indices, k: int, near: Neighbourhood | None
) -> tuple[list[tuple[str, ...]], NDArray[np.bool_]]:
    """The reasons for the best rows, and which rows are isolated.

    An isolated row is further from its third nearest than two random rows usually are from each other,
    and far out among all rows' such distances.
    """
    reach = np.zeros(len(points))
    if len(points) == 1:
        return [()] * len(best), reach[points.places] > 0
    # Rows are in the order of their hashes, so the first are a random sample.
    sample = np.arange(min(len(points), _PAIRS))
    asked = np.arange(len(points)) if near else np.union1d(sample, points.places[best])
    lists = near.lists if near else nearest(points.rows, points.metric, min(k, len(points) - 1), own=asked)
    closest = lists.distances[np.minimum(lists.bounds[:-1] + _COMPANY, lists.bounds[1:]) - 1]
    reach[asked] = closest * (points.copies[asked] <= _COMPANY)
    apart = np.median(lengths_of(points.rows[sample] - points.rows[np.roll(sample, 1)], points.metric))
    lower, upper = np.quantile(closest[sample], [0.25, 0.75])
    limit = max(apart, 2 * upper, upper + 6 * (upper - lower)) * (len(points) > 4)

    an_example = np.empty(len(points), np.intp)
    an_example[points.places] = np.arange(len(points.places))
    own_lists = (
        lists.members[lists.bounds[i] : lists.bounds[i + 1]]
        for i in np.searchsorted(asked, points.places[best])
    )
    reasons = [
        odd_columns(matrix, row, an_example[members]) for row, members in zip(best, own_lists, strict=True)
    ]
    rare = points.copies.max() > 10 * k
    return reasons, (reach > limit if limit else (reach > 0) & rare)[points.places]


def _summary(values: Floats) -> dict[str, float]:
    known = values[~np.isnan(values)]
    figures = (known.min(), known.max(), known.mean(), known.std()) if len(known) else (np.nan,) * 4
    return dict(
        zip(
            ("missing", "min", "max", "mean", "sd"),
            map(float, (len(values) - len(known), *figures)),
            strict=True,
        )
    )


def _statistics(
    supervisor: Supervisor, matrix: Matrix, truth: NDArray[np.bool_] | None, best: Indices
) -> tuple[Partition, ...]:
    shares = [*supervisor.shares, np.arange(len(matrix.rows))]
    seconds = supervisor.seconds or [0.0] * len(supervisor.shares)
    candidates = [*map(len, supervisor.candidates), sum(map(len, supervisor.candidates))]
    return tuple(
        Partition(
            name=str(place + 1) if place < len(supervisor.shares) else "all",
            rows=len(share),
            share=len(share) / len(matrix.rows),
            labelled_outliers=None if truth is None else int(truth[share].sum()),
            candidates=candidates[place] if supervisor.candidates else None,
            outliers=int(np.isin(best, share).sum()),
            seconds=[*seconds, sum(seconds)][place],
            columns={
                column.name: _summary(column.values[share])
                for column in matrix.columns
                if not column.categories
            },
        )
        for place, share in enumerate(shares)
    )
