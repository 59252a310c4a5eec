"""Outliers in opinion data: wrong labels, fused classifiers and biased reviewers."""

from typing import TYPE_CHECKING

from segmentanomaly.lazy import importer

if TYPE_CHECKING:
    from segmentanomaly.opinions.aspects.sentiment import sentiment
    from segmentanomaly.opinions.cleaning.noise import label_noise
    from segmentanomaly.opinions.cleaning.suspects import clean
    from segmentanomaly.opinions.cleaning.sweep import sweep
    from segmentanomaly.opinions.cube import ALL, Cube, Not
    from segmentanomaly.opinions.fusion.analysis import fuse
    from segmentanomaly.opinions.fusion.classifier import FusionClassifier

__all__ = ["ALL", "Cube", "FusionClassifier", "Not", "clean", "fuse", "label_noise", "sentiment", "sweep"]

_HOMES = {
    "ALL": "cube",
    "Cube": "cube",
    "Not": "cube",
    "sentiment": "aspects.sentiment",
    "FusionClassifier": "fusion.classifier",
    "clean": "cleaning.suspects",
    "fuse": "fusion.analysis",
    "label_noise": "cleaning.noise",
    "sweep": "cleaning.sweep",
}
__getattr__, __dir__ = importer(__name__, _HOMES)
