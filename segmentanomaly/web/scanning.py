"""Scans for the page and the API. They run in other processes, so the server stays responsive."""

import asyncio
import json
import multiprocessing
import posixpath
import signal
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any

from starlette.datastructures import UploadFile
from starlette.requests import Request

from segmentanomaly import limits
from segmentanomaly.documents.batch import scan_many
from segmentanomaly.documents.overview import Batch
from segmentanomaly.errors import InputError
from segmentanomaly.readers.decoding import decode
from segmentanomaly.readers.json_lines import parse_json
from segmentanomaly.readers.sources import Source
from segmentanomaly.reports.data import csv_text
from segmentanomaly.reports.html import page
from segmentanomaly.text.chunks import forget
from segmentanomaly.text.prose import parse

Job = tuple[list[Source], dict[str, Any]]
_WORKERS, _MOST_WAITING = 2, 16
_ANSWER_SECONDS = 0.02
_ONE_AT_A_TIME = threading.Lock()


def as_pages(batch: Batch) -> dict[str, Any]:
    is_single = len(batch.reports) + len(batch.failures) == 1
    overview = None if is_single else page(batch, links=[""] * len(batch.reports), framed=True)
    table = None if is_single else csv_text(batch.columns(), batch.rows())
    return {"overview": overview, "table": table, "reports": list(map(page, batch.reports))}


def as_data(batch: Batch) -> dict[str, Any]:
    return {
        "reports": [report.to_dict() for report in batch.reports],
        "failures": [f.to_dict() for f in batch.failures],
    }


def _scan(job: Job, present: Callable[[Batch], dict[str, Any]]) -> str:
    try:
        with _ONE_AT_A_TIME:
            batch = scan_many(job[0], workers=1, **job[1])
        if not batch.reports:
            raise InputError(" ".join(failure.error for failure in batch.failures[:5]))
        return json.dumps(present(batch))
    finally:
        forget()
        threading.Timer(_ANSWER_SECONDS, _make_ready).start()


def _make_ready() -> None:
    """Once the answer has left, rebuild the tokeniser that `forget` dropped with the words."""
    with _ONE_AT_A_TIME:
        parse("It's ready.")


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _scan(([Source("warm.txt", content=b"It's loaded before the first request comes. " * 80)], {}), as_pages)


def _numbered(name: str, earlier: int) -> str:
    """A browser sends no folders, so the files of a class may all have one name."""
    stem, ending = posixpath.splitext(name)
    return f"{stem} ({earlier + 1}){ending}" if earlier else name


async def job_of(request: Request) -> Job:
    """From JSON with `text`, or a form with `text` or any number of `file` and `reference` parts."""
    uploads: dict[str, list[Source]] = {"file": [], "reference": []}
    if request.headers.get("content-type", "").startswith("application/json"):
        fields = parse_json(decode(await request.body(), "The request"), "The request")
    else:
        fields = {}
        seen = Counter[tuple[str, str]]()
        async with request.form(max_files=limits.UPLOAD_FILES, max_part_size=limits.UPLOAD_BYTES) as form:
            for name, value in form.multi_items():
                if not isinstance(value, UploadFile):
                    fields[name] = value
                elif name in uploads and value.filename:
                    distinct = _numbered(value.filename, seen[name, value.filename])
                    seen[name, value.filename] += 1
                    uploads[name].append(Source(distinct, content=await value.read()))
    if isinstance(fields, dict) and isinstance(text := fields.get("text"), str) and text.strip():
        uploads["file"].append(Source("pasted text.txt", content=text.encode(errors="replace")))
    if not uploads["file"]:
        raise InputError("There is nothing to scan. Send a file, or some text.")
    try:
        alpha = float(fields.get("alpha", 0.05))
    except (TypeError, ValueError) as error:
        raise InputError("alpha must be a number, such as 0.05.") from error
    keep = fields.get("keep", [])
    named = {key: str(fields[key]) for key in ("method", "language") if fields.get(key)}
    kinds = list(map(str, keep)) if isinstance(keep, list) else str(keep).split(",")
    return uploads["file"], {"alpha": alpha, "keep": kinds, "reference": uploads["reference"], **named}


class Scanner:
    def __init__(self) -> None:
        self.waiting = 0
        self._start()

    def _start(self) -> None:
        self.pool = ProcessPoolExecutor(_WORKERS, multiprocessing.get_context("spawn"), _start_worker)
        self.pool.submit(int)

    async def scan(self, request: Request, present: Callable[[Batch], dict[str, Any]]) -> str:
        limits.check(self.waiting + 1, _MOST_WAITING, "scans waiting")
        self.waiting, pool = self.waiting + 1, self.pool
        try:
            return await asyncio.wrap_future(pool.submit(_scan, await job_of(request), present))
        except BrokenExecutor as error:
            if pool is self.pool:
                self._start()
            raise InputError("The scan stopped, perhaps for lack of memory.") from error
        finally:
            self.waiting -= 1

    def close(self) -> None:
        for worker in multiprocessing.active_children():
            worker.terminate()
        self.pool.shutdown(cancel_futures=True)
