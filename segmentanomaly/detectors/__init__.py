"""Outlier detectors for any matrix, as scikit-learn estimators."""

from typing import TYPE_CHECKING

from segmentanomaly.lazy import importer

if TYPE_CHECKING:
    from segmentanomaly.detectors.estimators import (
        ABOD,
        INFLO,
        KNN,
        LDOF,
        LOF,
        ODIN,
        OOF,
        OUTRES,
        AntiHub,
        AntiHub2,
        Combined,
        FastABOD,
        PCOut,
        SubspaceLOF,
    )
    from segmentanomaly.detectors.registry import score_all
    from segmentanomaly.detectors.unification import unify

__all__ = [
    "ABOD",
    "INFLO",
    "KNN",
    "LDOF",
    "LOF",
    "ODIN",
    "OOF",
    "OUTRES",
    "AntiHub",
    "AntiHub2",
    "Combined",
    "FastABOD",
    "PCOut",
    "SubspaceLOF",
    "score_all",
    "unify",
]

__getattr__, __dir__ = importer(
    __name__, dict.fromkeys(__all__, "estimators") | {"score_all": "registry", "unify": "unification"}
)
