"""OpenDocument text."""

import re
from typing import Any

from segmentanomaly.errors import InputError
from segmentanomaly.readers.archives import Archive, local_name
from segmentanomaly.readers.colours import is_ground, is_white
from segmentanomaly.readers.flow import PAGE, Flow
from segmentanomaly.readers.kinds import PROSE
from segmentanomaly.readers.styles import TINY, inherited, kind_of_style, points

_CONTAINERS = {
    "table": "table",
    "table-of-content": "contents",
    **{
        f"{listed}-index": "contents"
        for listed in ("alphabetical", "illustration", "table", "object", "user")
    },
    "bibliography": "references",
}
# A source is the template of an index. The three namespaces say who wrote a comment and what a picture shows.
_UNREAD = re.compile(
    r"/dc/|:meta:|:svg-compatible:"
    r"|\}(?:tracked-changes|note-citation|binary-data|ruby-text|sender-initials|[\w-]+-source)$"
)
_HEADER = re.compile("(header|footer)(-left|-first)?")


def _attributes(element: Any) -> dict[str, str]:
    return {local_name(name): value for name, value in element.attrib.items()}


def _is_drawing(element: Any) -> bool:
    return ":drawing:" in str(element.tag)


def _has_ground(style: dict[str, Any]) -> bool:
    is_filled = style.get("fill") == "solid"  # as LibreOffice shades a paragraph
    return is_ground(style.get("fill-color" if is_filled else "background-color"))


def _style(element: Any) -> dict[str, Any]:
    own = {name: value for part in element.iter() for name, value in _attributes(part).items()}
    kind = kind_of_style(own.get("name", "").replace("_20_", " "))
    return own | {"parent": own.get("parent-style-name")} | ({"kind": kind} if kind != PROSE else {})


class _Reader:
    def __init__(self, roots: list[Any]) -> None:
        definitions = [_style(style) for root in roots for style in root.iter("{*}style")]
        self.styles = inherited({style.get("name", ""): style for style in definitions})
        self.paged = roots[-1].find(".//{*}soft-page-break") is not None
        self.page_is_empty = False

    def turn_page(self, flow: Flow) -> None:
        """One break may be recorded twice, as after a paragraph and before the next."""
        if self.paged and not self.page_is_empty:
            flow.current.attach(PAGE)
            self.page_is_empty = True

    def text_of(self, element: Any) -> str:
        inner = Flow()
        self.walk(element, inner, PROSE, {})
        return inner.text

    def walk(self, parent: Any, flow: Flow, kind: str, look: dict[str, Any]) -> None:
        self._write(parent.text, flow, look)
        for element in parent:
            name = local_name(element.tag)
            attributes = _attributes(element)
            style = self.styles.get(attributes.get("style-name", ""), {})
            if name in ("p", "h", "table"):
                self._block(element, flow, kind, style | {"ground": look.get("ground") or _has_ground(style)})
            elif name in ("note", "annotation"):
                flow.current.attach("footnote", self.text_of(element))
            elif name == "section" and attributes.get("display") == "none":
                flow.begin().attach("hidden", self.text_of(element))
            elif _is_drawing(element) and not _is_drawing(parent):
                box = Flow()
                self.walk(element, box, "text_box", {"ground": True})
                flow.anchor(box)
            elif name == "line-break":
                flow.begin(flow.current.kind, flow.current.indent)
            elif name == "soft-page-break":
                self.turn_page(flow)
            elif name in ("s", "tab"):
                flow.current.add(" ")
            elif not _UNREAD.search(str(element.tag)):
                self.walk(element, flow, _CONTAINERS.get(name, kind), look | style)
            self._write(element.tail, flow, look)

    def _block(self, element: Any, flow: Flow, kind: str, style: dict[str, Any]) -> None:
        """A paragraph, heading or table, with the page breaks that its style asks for."""
        name = local_name(element.tag)
        can_break = kind not in ("table", "text_box")
        paragraph = flow.begin(kind)
        if kind == PROSE:
            paragraph.kind = "heading" if name == "h" else style.get("kind", PROSE)
        if local_name(element.getparent().tag) != "list-item":
            hanging = min(0, points(style.get("text-indent", "")))
            paragraph.indent = points(style.get("margin-left", "")) + hanging
        if can_break and (style.get("break-before") == "page" or style.get("master-page-name")):
            self.turn_page(flow)
        self.walk(element, flow, _CONTAINERS.get(name, kind), style)
        self.page_is_empty &= not can_break
        if can_break and style.get("break-after") == "page":
            self.turn_page(flow)

    def _write(self, text: str | None, flow: Flow, look: dict[str, Any]) -> None:
        if not text:
            return
        paragraph = flow.current
        on_ground = look.get("ground") or _has_ground(look) or paragraph.kind == "table"
        white = is_white(look.get("color")) and not on_ground
        if white or look.get("display") == "none" or 0 < points(look.get("font-size", "")) <= TINY:
            paragraph.hide(text, leaves_gap=white)
        else:
            paragraph.add(text)
            self.page_is_empty &= not text.strip() or paragraph.kind == "text_box"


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
    for margin in roots[0].iterfind(".//{*}master-page/*"):
        if _HEADER.fullmatch(local_name(margin.tag)):
            flow.current.attach("running_header", reader.text_of(margin))
    reader.turn_page(flow)
    flow.begin()  # a drawing that is anchored to the first page goes before this
    for body in roots[-1].iterfind("{*}body"):
        reader.walk(body, flow, PROSE, {})
    return flow
