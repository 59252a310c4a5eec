"""Matplotlib figures in the house style, imported only when something is drawn."""

import io
from importlib.util import find_spec
from typing import Any

from markupsafe import Markup, escape

from segmentanomaly.errors import require

# Okabe and Ito's palette, which stays distinct for colour-blind readers.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")


def available() -> bool:
    """Whether the `plots` extra is installed. A page without it leaves its charts out."""
    return find_spec("matplotlib") is not None


def figure(
    rows: int = 1, columns: int = 1, *, size: tuple[float, float] = (6.4, 3.4)
) -> tuple[Any, list[Any]]:
    """A figure and its axes, row by row."""
    drawing = require("matplotlib.figure", "plots").Figure(figsize=size, layout="constrained")
    axes = list(drawing.subplots(rows, columns, squeeze=False).flat)
    for panel in axes:
        panel.set_prop_cycle(color=COLOURS)
        panel.spines[["top", "right"]].set_visible(False)
    return drawing, axes


def label(text: object) -> str:
    """Users' text as a label, which Matplotlib would otherwise read as mathematics."""
    return str(text).replace("$", r"\$")


def image(drawing: Any, file_format: str = "png") -> bytes:
    out = io.BytesIO()
    with require("matplotlib", "plots").rc_context({"svg.fonttype": "none", "svg.hashsalt": "0"}):
        blank = dict.fromkeys(("Date", "Creator", "Format", "Type")) if file_format == "svg" else None
        drawing.savefig(out, format=file_format, dpi=130, metadata=blank)
    return out.getvalue()


def svg(drawing: Any, description: str) -> Markup:
    """A figure for a page: `{{ view.histogram(result) | svg("Histogram of scores") }}`."""
    markup = image(drawing, "svg").decode()
    body = markup[markup.index("<svg") :]
    return Markup(f'<figure class="chart" role="img" aria-label="{escape(description)}">{body}</figure>')
