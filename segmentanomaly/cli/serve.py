"""`segmentanomaly serve`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from segmentanomaly.errors import require


def serve(
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 picks a free one.")] = 8765,
    reviews: Annotated[
        Path | None, Option(metavar="FILE", help="Also show this table of reviews, or this saved cube.")
    ] = None,
    browser: Annotated[bool, Option("--open/--no-open", help="Open the page in your browser.")] = True,
) -> None:
    """Open a page on this computer, on which to drop documents or explore reviews.

    Example: segmentanomaly serve --port 8765
    """
    require("uvicorn", "web")
    from segmentanomaly.web.server import run

    run(port, reviews, open_browser=browser)
