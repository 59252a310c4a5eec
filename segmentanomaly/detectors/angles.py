"""The angle-based outlier factor (Kriegel, Schubert and Zimek 2008)."""

import numpy as np
from scipy import sparse

from segmentanomaly import limits
from segmentanomaly.detectors.points import Floats, Points, dense

FLOOR = 1e-300
MOST_ROWS = 3_000  # the exact factor takes cubic time


def _variance(products: Floats) -> Floats:
    """From the dot products of the arms from a point to the others. It overwrites their diagonal."""
    squares = np.einsum("...ii->...i", products)
    unit = np.maximum(squares.mean(axis=-1), 1e-140)
    products /= unit[..., None, None]
    weights = 1 / np.sqrt(np.maximum(squares, 1e-50))
    squares[...] = 0

    def total(matrix: Floats, vector: Floats) -> Floats:
        return ((matrix @ vector[..., None])[..., 0] * vector).sum(axis=-1)

    mass = 2 * (weights[..., 1:] * weights.cumsum(axis=-1)[..., :-1]).sum(axis=-1)
    mean = total(products, weights**3) / mass
    mean_square = total(products * products, weights**5) / mass
    return np.clip((mean_square - mean * mean).clip(0, 1e20) / unit**2, FLOOR, None)


def _arm_products(kernel: Floats) -> Floats:
    return kernel[..., 1:, 1:] - kernel[..., :1, 1:] - kernel[..., 1:, :1] + kernel[..., :1, :1]


def angle_variance(coordinates: Floats, degree: int) -> Floats:
    """Seen from the first member of each group, under the kernel (x·y)^degree."""
    if degree == 1:
        arms = coordinates[:, 1:] - coordinates[:, :1]
        return _variance(arms @ arms.mT)
    return _variance(_arm_products((coordinates @ coordinates.mT) ** degree))


def exact_abof(points: Points, degree: int = 1) -> Floats:
    limits.check(len(points), MOST_ROWS, "distinct rows for abod (use fastabod)")
    if len(points) < 4:
        return 1 / (1 + points.from_all(np.arange(len(points))) @ points.copies)
    rows = (
        points.rows if degree > 1 or sparse.issparse(points.rows) else points.rows - points.rows.mean(axis=0)
    )
    kernel = dense(rows @ rows.T) ** degree
    factors = np.empty(len(points))
    for row in range(len(points)):  # each swap brings the next row to the front
        kernel[[0, row]] = kernel[[row, 0]]
        kernel[:, [0, row]] = kernel[:, [row, 0]]
        factors[row] = _variance(_arm_products(kernel))
    return factors
