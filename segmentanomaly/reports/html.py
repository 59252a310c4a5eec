"""Results as self-contained pages."""

from functools import cache
from html import escape
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from segmentanomaly.reports import view_of
from segmentanomaly.reports.charts import available, svg
from segmentanomaly.results import Result


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("segmentanomaly.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(svg=svg, number="{:,}".format)
    return templates


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values)


def page(result: Result, **values: Any) -> str:
    """Fill `templates/<kind>.html`, or failing that the page of tables. It sees `result` and its `view`."""
    view = view_of(result)

    def drawings() -> dict[str, Any]:
        return view.plots(result) if hasattr(view, "plots") and available() else {}

    template = _templates().select_template([f"{result.kind}.html", "tables.html"])
    return template.render(values, result=result, view=view, drawings=drawings)


def notebook_view(result: Result) -> str:
    """The page in a frame, so that its styles and the notebook's stay apart."""
    return (
        f'<iframe title="segmentanomaly {result.kind}" sandbox="allow-scripts" '
        f'style="width:100%;height:36rem;border:0" srcdoc="{escape(page(result))}"></iframe>'
    )
