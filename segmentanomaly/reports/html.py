"""Results as self-contained pages."""

from functools import cache
from html import escape
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from segmentanomaly.reports.charts import svg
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
    """Fill `templates/<kind>.html`, which sees `result` and, as `view`, the module `reports/<kind>.py`."""
    from segmentanomaly.reports import view_of

    return render(f"{result.kind}.html", result=result, view=view_of(result), **values)


def notebook_view(result: Result) -> str:
    """The page in a frame, so that its styles and the notebook's stay apart."""
    return (
        f'<iframe title="segmentanomaly {result.kind}" sandbox="allow-scripts" '
        f'style="width:100%;height:36rem;border:0" srcdoc="{escape(page(result))}"></iframe>'
    )
