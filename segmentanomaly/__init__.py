"""Find the passage, post, log line or reviewer that does not belong, and say why."""

import importlib
from typing import TYPE_CHECKING, Any

from segmentanomaly.errors import InputError

if TYPE_CHECKING:
    from segmentanomaly.documents.batch import scan_many
    from segmentanomaly.documents.scan import scan, scan_text
    from segmentanomaly.evaluation import evaluate
    from segmentanomaly.features import feature_table
    from segmentanomaly.posts import audit
    from segmentanomaly.scorers import rank
    from segmentanomaly.streams import watch
    from segmentanomaly.tables import outliers

__version__ = "0.1.0"
__all__ = [
    "InputError",
    "audit",
    "evaluate",
    "feature_table",
    "outliers",
    "rank",
    "scan",
    "scan_many",
    "scan_text",
    "watch",
]

# Imported on first use, so that each job pays only for its own libraries.
_HOMES = {
    "audit": "posts",
    "evaluate": "evaluation",
    "feature_table": "features",
    "outliers": "tables",
    "rank": "scorers",
    "scan": "documents.scan",
    "scan_many": "documents.batch",
    "scan_text": "documents.scan",
    "watch": "streams",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'segmentanomaly' has no attribute {name!r}")
    return getattr(importlib.import_module(f"segmentanomaly.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
