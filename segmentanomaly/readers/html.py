"""HTML, which also carries Markdown, EPUB and the posts of a forum."""

import re
from typing import Any

from lxml import etree

from segmentanomaly import limits
from segmentanomaly.errors import InputError
from segmentanomaly.readers.colours import is_ground, is_white
from segmentanomaly.readers.decoding import decode
from segmentanomaly.readers.flow import Flow
from segmentanomaly.readers.kinds import PROSE
from segmentanomaly.text.languages.base import word_set

_KINDS = dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "heading") | {
    "blockquote": "quotation",
    "pre": "code",
    "table": "table",
    "figure": "caption",
    "figcaption": "caption",
    "caption": "caption",
    "nav": "contents",
    "aside": "text_box",
    "footer": "running_header",
}
# What a class, a role or an EPUB type says.
_ROLES = {
    **dict.fromkeys(word_set("footnote footnotes endnote endnotes rearnotes"), "footnote"),
    **dict.fromkeys(word_set("bibliography biblioentry references"), "references"),
    **dict.fromkeys(word_set("titlepage copyright-page colophon dedication acknowledgments"), "front_matter"),
    **dict.fromkeys(word_set("quote blockquote epigraph"), "quotation"),
    "toc": "contents",
    "caption": "caption",
}
_BLOCKS = word_set(
    "p div li dd dt ul ol dl td th tr section article main header address hr body details"
) | set(_KINDS)
_UNREAD = word_set("head script style template noscript svg select button rt rp annotation")
_DECLARATION = re.compile(r"([\w-]{1,30})\s*:\s*([^;!]*)")
_NOT_RULES = re.compile(
    r"/\*.*?(?:\*/|\Z)"
    r"|@media\s+(?:screen|all)\s*\{"  # the opening alone, as its rules hold
    r"|@[^@{};]*+\{(?:[^{}]*+\{[^{}]*+\})*+\s*\}",  # rules for some screens, or for print
    re.DOTALL,
)
_NOTE_MARK = re.compile(r"\s*\[?[\d*†]{1,3}\]?\s*")


def _declarations(css: str) -> dict[str, str]:
    return {name: value.strip() for name, value in _DECLARATION.findall(css.lower())}


def _kind_of_mark(element: Any, tag: str, roles: list[str]) -> str | None:
    """For the mark of a note, or the number of a printed page, that stands in a sentence."""
    if tag != "sup" and "noteref" not in roles and "pagebreak" not in roles:
        return None
    text = "".join(element.itertext())
    if len(text.split()) > 1:
        return None
    if "pagebreak" in roles:
        return "running_header" if tag not in _BLOCKS else None
    return "footnote" if "noteref" in roles or _NOTE_MARK.fullmatch(text) else None


class _Reader:
    def __init__(self, root: Any, flow: Flow) -> None:
        self.flow, self.rules = flow, dict[str, dict[str, str]]()
        sheets = "".join(style.text or "" for style in root.iter("style"))
        for rule in _NOT_RULES.sub("", sheets).split("}"):
            if rule.count("{") == 1:
                selectors, _, body = rule.partition("{")
                for selector in selectors.split(","):
                    self.rules.setdefault(selector.strip(), {}).update(_declarations(body))

    def _look(self, element: Any, tag: str, names: list[str], outer: dict[str, Any]) -> dict[str, Any]:
        own = _declarations(element.get("style", ""))
        if self.rules:
            for selector in (
                f"#{element.get('id')}",
                *(f"{t}.{name}" for name in names for t in (tag, "")),
                tag,
            ):
                own = self.rules.get(selector, {}) | own
        colour = own.get("color") or element.get("color")
        gone = (
            own.get("display") == "none"
            or "hidden" in element.attrib
            or bool(re.fullmatch(r"[01](px|pt)?", own.get("font-size", "")))
        )
        return {
            "gone": outer.get("gone") or gone,
            "clear": outer.get("clear") or own.get("visibility") == "hidden" or own.get("opacity") == "0",
            "white": is_white(colour) and tag not in ("html", "body") if colour else outer.get("white"),
            "ground": outer.get("ground")
            or is_ground(own.get("background-color") or own.get("background") or element.get("bgcolor")),
        }

    def walk(self, element: Any, kind: str, outer: dict[str, Any]) -> None:
        flow, tag = self.flow, str(element.tag).rpartition(":")[2]
        names = " ".join(element.get(key, "") for key in ("class", "role", "epub:type")).split()
        if tag in _UNREAD:
            return
        roles = [name.lower().removeprefix("doc-") for name in names]
        if mark := _kind_of_mark(element, tag, roles):
            flow.current.attach(mark, "".join(element.itertext()))
            return
        role = next((_ROLES[name] for name in roles if name in _ROLES), None)
        if tag == "math" or (role == "footnote" and tag == "span"):
            flow.current.attach(role or "formula", " ".join(element.itertext()))
            return
        look = self._look(element, tag, names, outer)
        is_block = tag in _BLOCKS
        inner = (role or _KINDS.get(tag, kind)) if is_block else kind
        if is_block or tag == "br":
            flow.begin(inner)
        for place, piece in enumerate(
            re.split(r"\n\s*\n", element.text or "") if tag == "pre" else [element.text]
        ):
            self._write(piece, look, inner if place else None)
        for child in element:
            self.walk(child, inner, look)
            self._write(child.tail, look)
        if is_block:
            flow.begin(kind)

    def _write(self, text: str | None, look: dict[str, Any], anew: str | None = None) -> None:
        paragraph = self.flow.begin(anew) if anew else self.flow.current
        if text and (look["gone"] or look["clear"] or (look["white"] and not look["ground"])):
            paragraph.hide(text, leaves_gap=not look["gone"])
        else:
            paragraph.add(text)


def read_markup(markup: str, name: str, flow: Flow | None = None) -> Flow:
    """Add the page's paragraphs to `flow`."""
    limits.check(len(markup), limits.MARKUP_BYTES, f"bytes of markup in {name}")
    flow = flow or Flow()
    parser = etree.HTMLParser(
        encoding="utf-8", no_network=True, remove_comments=True, remove_pis=True, huge_tree=True
    )
    root = etree.fromstring(markup.encode(errors="replace") or b" ", parser)
    if root is not None:
        if root.xpath("boolean(" + "*/" * limits.NESTING + "*)"):
            raise InputError(f"{name} is nested too deeply: the limit is {limits.NESTING} levels.")
        _Reader(root, flow).walk(root, PROSE, {})
    return flow


def read(content: bytes, name: str) -> Flow:
    return read_markup(decode(content, name), name)
