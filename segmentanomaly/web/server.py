"""The local server."""

import asyncio
import socket
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from segmentanomaly.errors import InputError
from segmentanomaly.reports.html import render
from segmentanomaly.web.guard import HEADERS, guarded, refusal
from segmentanomaly.web.scanning import Scanner, as_data, as_pages


def application(reviews: Path | None = None) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[dict[str, Scanner]]:
        scanner = Scanner()
        yield {"scanner": scanner}
        scanner.close()

    async def home(_: Request) -> Response:
        return HTMLResponse(render("upload.html", has_reviews=reviews is not None), headers=HEADERS)

    async def scan(request: Request) -> Response:
        present = as_pages if request.url.path == "/pages" else as_data
        try:
            answer = await request.state.scanner.scan(request, present)
        except asyncio.CancelledError:  # Ctrl-C
            return refusal(503, "The server was stopped.")
        return Response(answer, headers=HEADERS, media_type="application/json")

    async def refuse(_: Request, error: Exception) -> Response:
        return refusal(getattr(error, "status_code", 400), getattr(error, "detail", str(error)))

    routes = [
        Route("/", home),
        Route("/pages", scan, methods=["POST"]),
        Route("/api/scan", scan, methods=["POST"]),
    ]
    if reviews is not None:
        from segmentanomaly.web.reviews import review_routes

        routes += review_routes(reviews)
    return guarded(
        Starlette(
            routes=routes, lifespan=lifespan, exception_handlers={InputError: refuse, HTTPException: refuse}
        )
    )


def run(port: int, reviews: Path | None, *, open_browser: bool) -> None:
    app = application(reviews)
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise InputError(f"Port {port} is not free. Choose another with --port.") from error
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/{'reviews' if reviews else ''}"
    print(f"Serving at {address} (Ctrl-C stops it)", file=sys.stderr, flush=True)
    if open_browser:
        webbrowser.open(address)
    uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1)).run([listener])
