"""Only this computer's own page may use the server, and only within the limits."""

from collections.abc import Awaitable, Callable

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from segmentanomaly import limits

_LOOPBACK = ("127.0.0.1", "localhost")
HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "X-Frame-Options": "DENY"}


def refusal(status: int, message: str) -> JSONResponse:
    return JSONResponse({"error": message}, status, HEADERS)


def _fault(method: str, headers: Headers) -> JSONResponse | None:
    host = headers.get("host", "")
    length = headers.get("content-length", "")
    if host.partition(":")[0] not in _LOOPBACK:  # another site may point its own name here
        return refusal(403, "Open this page at 127.0.0.1 or localhost.")
    if headers.get("origin", f"http://{host}") != f"http://{host}":
        return refusal(403, "Requests from other sites are refused.")
    if method == "POST" and (not length.isdigit() or "transfer-encoding" in headers):
        return refusal(411, "A request must state its Content-Length.")
    if method == "POST" and int(length) > limits.UPLOAD_BYTES:
        return refusal(413, f"The upload is too large: the limit is {limits.UPLOAD_BYTES // limits.MB} MB.")
    return None


def guarded(app: ASGIApp) -> Callable[[Scope, Receive, Send], Awaitable[None]]:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        fault = _fault(scope["method"], Headers(scope=scope)) if scope["type"] == "http" else None
        await (fault or app)(scope, receive, send)

    return serve
