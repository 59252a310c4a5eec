"""The review cube: ratings and opinions by reviewer, product, brand, aspect, time and place."""

from segmentanomaly.opinions.cube.cube import Cube
from segmentanomaly.opinions.cube.selection import ALL, Not

__all__ = ["ALL", "Cube", "Not"]
