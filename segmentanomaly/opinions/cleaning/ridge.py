"""Out-of-fold ridge classifiers. Every fold is solved in the same passes over the vectors."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from segmentanomaly.detectors.points import Floats
from segmentanomaly.opinions.vectors import telling
from segmentanomaly.text.streams import Indices

PENALTY = 0.8
_MOST_STEPS = 40

ByFold = NDArray[np.float32]  # a column for each fold


def out_of_fold(
    vectors: sparse.sparray,
    codes: Indices,
    classes: int,
    splits: list[tuple[Indices, Indices]],
    tolerance: float = 0.1,
) -> Floats:
    """Of shape (rows, classes): each class's indicator, as a model that never saw the row predicts it.

    Classes weigh alike, and columns by how well they part them in the fold's training rows.
    """
    trains = np.zeros((len(codes), len(splits)), np.float32)
    fold_of = np.zeros(len(codes), np.intp)
    for fold, (train, held) in enumerate(splits):
        trains[train, fold] = 1
        fold_of[held] = fold
    sizes = np.array([trains[codes == code].sum(axis=0) for code in range(classes)])
    penalties = PENALTY * (sizes / sizes.mean(axis=0).clip(1e-9))[codes]
    system = _Dual(vectors, telling(vectors, codes, trains), trains, penalties)

    predicted = np.ones((len(codes), classes))
    for code in range(1, classes):
        predicted[:, code] = system.predict(codes == code, tolerance)[np.arange(len(codes)), fold_of]
    predicted[:, 0] -= predicted[:, 1:].sum(axis=1)  # the indicators add up to 1, and so do their fits
    return predicted


class _Dual:
    """Ridge regression with one unknown for each row, since texts have far more columns than rows."""

    def __init__(self, vectors: sparse.sparray, squares: ByFold, trains: ByFold, penalties: ByFold) -> None:
        self.vectors = vectors
        self.squares = squares
        self.trains = trains
        self.penalties = penalties

    def _fitted(self, duals: ByFold) -> ByFold:
        weights = self.vectors.T @ duals
        weights *= self.squares
        return self.vectors @ weights

    def _mean(self, values: ByFold) -> ByFold:
        return (self.trains * values).sum(axis=0) / self.trains.sum(axis=0).clip(1)

    def _centred(self, values: ByFold) -> ByFold:
        """Duals that add up to 0 leave the intercept free."""
        return self.trains * (values - self._mean(values))

    def _times(self, flat: NDArray[np.float32]) -> NDArray[np.float32]:
        duals = self._centred(flat.reshape(self.trains.shape))
        return self._centred(self._fitted(duals) + self.penalties * duals).ravel()

    def predict(self, indicator: NDArray[np.bool_], tolerance: float) -> ByFold:
        target = indicator[:, None].astype(np.float32)
        matrix = LinearOperator((self.trains.size,) * 2, self._times, dtype=np.float32)
        duals = cg(matrix, self._centred(target).ravel(), rtol=tolerance, maxiter=_MOST_STEPS)[0]
        duals = self._centred(duals.reshape(self.trains.shape))
        fitted = self._fitted(duals)
        return fitted + self._mean(target - fitted - self.penalties * duals)
