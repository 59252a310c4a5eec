"""Find the passage, post, log line or reviewer that does not belong, and say why."""

from typing import TYPE_CHECKING

from segmentanomaly.errors import InputError
from segmentanomaly.lazy import importer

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
__getattr__, __dir__ = importer(__name__, _HOMES)
