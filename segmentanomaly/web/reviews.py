"""The page of a review cube. It is drawn on the server, and every action is a plain form."""

import json
import threading
from functools import lru_cache
from pathlib import Path
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from segmentanomaly.errors import InputError
from segmentanomaly.opinions.cube import Cube, schema
from segmentanomaly.opinions.cube.bias import Findings, scope_text
from segmentanomaly.readers.json_lines import parse_json
from segmentanomaly.reports import findings as findings_view
from segmentanomaly.reports.html import render
from segmentanomaly.web.guard import HEADERS

_FILTERS = ("brand", "product", "place", "year")
_SHOWN = 8
_FINDINGS = 30


class _Page:
    def __init__(self, path: Path) -> None:
        self.cube = Cube(path)
        self.path = path if schema.is_cube(path) else None
        self.lock = threading.Lock()  # a DuckDB connection holds one result, whichever thread asked
        self.dimensions = self.cube.dimensions
        # Suspects are judged against all the facts, so that one who is excluded can be seen and restored.
        self.suspects = lru_cache(8)(lambda rule: self.cube.biased(rule, with_excluded=True))
        self.draw({})

    def draw(self, query: dict[str, str]) -> str:
        with self.lock:
            try:
                return render("cube.html", **self._values(query), error="")
            except InputError as error:
                return render(
                    "cube.html", **self._values({}) | {"rule": query.get("rule", "")}, error=str(error)
                )

    def _values(self, query: dict[str, str]) -> dict[str, Any]:
        cube = self.cube
        rule = query.get("rule", "").strip()
        where: dict[str, Any] = {name: query[name] for name in _FILTERS if query.get(name)}
        suspects = self.suspects(rule)
        exclusions = cube.exclusions
        shown = [
            f for f in suspects if all(f.scope.get(name, value) == value for name, value in where.items())
        ]
        side = next(
            (name for name in ("brand", "product") if name in self.dimensions and name not in where), None
        )
        aspects = cube.drill("aspect", top=_SHOWN, **where) if "aspect" in self.dimensions else []
        columns = cube.drill(side, top=_SHOWN, **where) if side else []
        return {
            "cube": cube,
            "rule": rule,
            "where": where,
            "filters": [name for name in _FILTERS if name in self.dimensions],
            "total": cube.cell(**where),
            "marked": cube.suspect_counts(Findings(tuple(shown)), **where),
            "findings": [
                (f, findings_view.cells(f), (f.user, f.scope) in exclusions) for f in shown[:_FINDINGS]
            ],
            "suspects": len(shown),
            "exclusions": exclusions,
            "side": side,
            "columns": [
                (
                    c,
                    {a.name: a for a in cube.drill("aspect", top=60, **where | {side: c.name})}
                    if aspects and side
                    else {},
                )
                for c in columns
            ],
            "aspects": [(cell, cube.sentences(top=3, **where, aspect=cell.name)) for cell in aspects],
            "trend": [cell for cell in cube.drill("month", top=60, **where) if cell.name != "(none)"]
            if "month" in self.dimensions
            else [],
            "is_saved": self.path is not None,
            "view": findings_view,
            "scope_text": scope_text,
            "as_json": json.dumps,
        }

    def act(self, form: dict[str, str]) -> None:
        scope = parse_json(form.get("scope", "{}"), "The scope")
        if not isinstance(scope, dict) or not set(scope) <= set(self.dimensions):
            raise InputError("The scope must map dimensions to values.")
        with self.lock:
            if form.get("action") == "exclude_all":
                self.cube.exclude(self.suspects(form.get("rule", "")))
            elif form.get("action") == "restore_all":
                self.cube.restore()
            else:
                (self.cube.restore if form.get("action") == "restore" else self.cube.exclude)(
                    form.get("user", ""), **scope
                )
            if self.path:
                self.cube.save(self.path)


def review_routes(path: Path) -> list[Route]:
    page = _Page(path)

    async def reviews(request: Request) -> Response:
        query = dict(request.query_params)
        if request.method == "POST":
            async with request.form(max_files=0) as form:
                await run_in_threadpool(page.act, query | {name: str(value) for name, value in form.items()})
            return RedirectResponse(f"/reviews?{request.url.query}", 303)
        return HTMLResponse(await run_in_threadpool(page.draw, query), headers=HEADERS)

    return [Route("/reviews", reviews, methods=["GET", "POST"])]
