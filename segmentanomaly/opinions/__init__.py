"""Outliers in opinion data: wrong labels, fused classifiers and biased reviewers."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from segmentanomaly.opinions.cleaning.noise import label_noise
    from segmentanomaly.opinions.cleaning.suspects import clean
    from segmentanomaly.opinions.cleaning.sweep import sweep
    from segmentanomaly.opinions.cube import Cube
    from segmentanomaly.opinions.fusion.analysis import fuse
    from segmentanomaly.opinions.fusion.classifier import FusionClassifier

__all__ = ["Cube", "FusionClassifier", "clean", "fuse", "label_noise", "sweep"]

# Imported on first use: the cube needs no scikit-learn, and the classifiers no DuckDB.
_HOMES = {
    "Cube": "cube",
    "FusionClassifier": "fusion.classifier",
    "clean": "cleaning.suspects",
    "fuse": "fusion.analysis",
    "label_noise": "cleaning.noise",
    "sweep": "cleaning.sweep",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
