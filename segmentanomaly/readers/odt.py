"""OpenDocument text."""

import re
from typing import Any

from segmentanomaly.errors import InputError
from segmentanomaly.readers.archives import Archive, local_name
from segmentanomaly.readers.colours import is_ground, is_white
from segmentanomaly.readers.flow import PAGE, Flow
from segmentanomaly.readers.kinds import PROSE
from segmentanomaly.readers.styles import inherited, kind_of_style

_POINTS = {"cm": 28.35, "mm": 2.835, "in": 72, "pt": 1, "pc": 12}
_CONTAINERS = {
    "table": "table",
    "table-of-content": "contents",
    "alphabetical-index": "contents",
    "bibliography": "references",
}
_ASIDES = {"note": "footnote", "annotation": "footnote", "custom-shape": "text_box"}
_UNREAD = {
    "tracked-changes",
    "note-citation",
    "binary-data",
    "creator",
    "date",
    "title",
    "desc",
    "index-title-template",
}
_HEADER = re.compile("(header|footer)(-left|-first)?")


def _attributes(element: Any) -> dict[str, str]:
    return {local_name(name): value for name, value in element.attrib.items()}


def _points(length: str) -> float:
    measure = re.fullmatch(r"(-?\d*\.?\d+)(\w\w)", length)
    return float(measure[1]) * _POINTS.get(measure[2], 0) if measure else 0


def _style(element: Any) -> dict[str, Any]:
    own = {name: value for part in element.iter() for name, value in _attributes(part).items()}
    kind = kind_of_style(own.get("name", "").replace("_20_", " "))
    return own | {"parent": own.get("parent-style-name")} | ({"kind": kind} if kind != PROSE else {})


class _Reader:
    def __init__(self, roots: list[Any]) -> None:
        definitions = [_style(style) for root in roots for style in root.iter("{*}style")]
        self.styles = inherited({style.get("name", ""): style for style in definitions})
        self.paged = roots[-1].find(".//{*}soft-page-break") is not None

    def text_of(self, element: Any) -> str:
        inner = Flow()
        self.walk(element, inner, PROSE, {})
        return inner.text

    def walk(self, parent: Any, flow: Flow, kind: str, look: dict[str, Any]) -> None:
        self._write(parent.text, flow, look)
        for element in parent:
            name = local_name(element.tag)
            style = self.styles.get(_attributes(element).get("style-name", ""), {})
            if name in ("p", "h"):
                own = "heading" if name == "h" else style.get("kind", PROSE)
                indent = _points(style.get("margin-left", "")) + min(0, _points(style.get("text-indent", "")))
                flow.begin(
                    own if kind == PROSE else kind, 0 if local_name(parent.tag) == "list-item" else indent
                )
                if self.paged and style.get("break-before") == "page":
                    flow.current.attach(PAGE)
                self.walk(element, flow, kind, style)
            elif name in _ASIDES:
                flow.current.attach(_ASIDES[name], self.text_of(element))
            elif name == "text-box":
                anchor = flow.current
                self.walk(element, flow, "text_box", {})
                flow.begin(anchor.kind, anchor.indent)
            elif name == "line-break":
                flow.begin(flow.current.kind, flow.current.indent)
            elif name == "soft-page-break":
                flow.current.attach(PAGE)
            elif name in ("s", "tab"):
                flow.current.add(" ")
            elif name not in _UNREAD:
                self.walk(element, flow, _CONTAINERS.get(name, kind), look | style)
            self._write(element.tail, flow, look)

    @staticmethod
    def _write(text: str | None, flow: Flow, look: dict[str, Any]) -> None:
        white = (
            is_white(look.get("color"))
            and not is_ground(look.get("background-color"))
            and flow.current.kind != "table"
        )
        if text and (white or look.get("display") == "none"):
            flow.current.attach("hidden", text)
            text = " " if white else ""
        flow.current.add(text)


def read(content: bytes, name: str) -> Flow:
    archive, flow = Archive(content, name), Flow()
    if "META-INF/manifest.xml" in archive.members and b"encryption-data" in archive.read(
        "META-INF/manifest.xml"
    ):
        raise InputError(f"{name} is encrypted. Save a copy without a password.")
    roots = [
        *([archive.xml("styles.xml")] if "styles.xml" in archive.members else []),
        archive.xml("content.xml"),
    ]
    reader = _Reader(roots)
    if reader.paged:
        flow.current.attach(PAGE)
    for margin in roots[0].iterfind(".//{*}master-page/*"):
        if _HEADER.fullmatch(local_name(margin.tag)):
            flow.current.attach("running_header", reader.text_of(margin))
    for body in roots[-1].iterfind("{*}body"):
        reader.walk(body, flow, PROSE, {})
    return flow
