"""Results as terminal text, JSON, CSV, HTML and Word."""

import importlib
from types import ModuleType

from segmentanomaly.results import Result


def view_of(result: Result) -> ModuleType:
    """The module that presents this kind of result.

    It has `grids(result, **options)` or `show(result, console, **options)`, and perhaps `plots(result)`.
    """
    return importlib.import_module(f"segmentanomaly.reports.{result.kind}")
