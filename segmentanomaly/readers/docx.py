"""Word documents."""

import posixpath
from itertools import chain
from typing import Any

from segmentanomaly.errors import InputError
from segmentanomaly.readers.archives import Archive, local_name
from segmentanomaly.readers.colours import is_ground, is_white
from segmentanomaly.readers.flow import PAGE, Flow
from segmentanomaly.readers.kinds import PROSE
from segmentanomaly.readers.styles import TINY, inherited, kind_of_style, points
from segmentanomaly.text.languages.base import word_set

_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-"}
# Word stores a drawing twice, under Choice and Fallback. Tracked deletions and ruby are not the text.
_UNREAD = word_set("Fallback del moveFrom rt pPr rPr tblPr tblGrid trPr tcPr sdtPr sectPr")
_NOTES = {"footnoteReference": "footnotes", "endnoteReference": "endnotes", "commentReference": "comments"}
_OFF = ("0", "false", "off")
_TINY_SIZES = {str(half_points) for half_points in range(1, 2 * TINY + 1)}
_SYMBOL_FONT = {
    f"{code:02X}": symbol
    for first, symbols in {
        0x41: "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ",
        0x61: "αβχδεφγηιϕκλμνοπθρστυϖωξψζ",
        0x2D: "−",
        0xA2: "′≤",
        0xB0: "°±″≥×∝∂•÷≠≡≈…|—",
    }.items()
    for code, symbol in enumerate(symbols, first)
}


class _Reader:
    def __init__(self, archive: Archive) -> None:
        main = _related(archive, "")
        self.archive = archive
        self.main = next(iter(main.get("officeDocument", [])), "word/document.xml")
        self.root, self.parts = archive.xml(self.main), _related(archive, self.main)
        # Strict files use another namespace.
        self.w = self.root.tag.removesuffix("document")
        definitions = [style for part in self._parts("styles") for style in part.iter(f"{self.w}style")]
        self.styles = inherited({style.get(f"{self.w}styleId"): self._style(style) for style in definitions})
        self.default_style: dict[str, Any] = {}
        for style in definitions:
            if style.get(f"{self.w}type") == "paragraph" and style.get(f"{self.w}default", "0") not in _OFF:
                self.default_style = self.styles[style.get(f"{self.w}styleId")]
        self.notes = {
            (name, note.get(f"{self.w}id")): note
            for name in _NOTES.values()
            for part in self._parts(name)
            for note in part
        }
        self.dark_page = any(
            is_ground(page.get(f"{self.w}color")) for page in self.root.iterfind(f"{self.w}background")
        )

    def _parts(self, relation: str) -> list[Any]:
        return [
            self.archive.xml(name) for name in self.parts.get(relation, []) if name in self.archive.members
        ]

    def _style(self, style: Any) -> dict[str, Any]:
        found = (
            self._properties(style)
            | self._properties(style.find(f"{self.w}pPr"))
            | self._properties(style.find(f"{self.w}rPr"))
        )
        kind = kind_of_style(found.get("name") or "")
        return found | {"parent": found.get("basedOn")} | ({"kind": kind} if kind != PROSE else {})

    def _properties(self, holder: Any) -> dict[str, Any]:
        found: dict[str, Any] = {}
        w = self.w
        for child in () if holder is None else holder:
            name = local_name(child.tag)
            if name == "ind":
                if left := child.get(f"{w}left") or child.get(f"{w}start"):
                    found["left"] = points(left)
                if child.get(f"{w}hanging") or child.get(f"{w}firstLine"):  # either replaces the other
                    found["hanging"] = points(child.get(f"{w}hanging", "0"))
            elif name == "numPr":
                found["numbered"] = child.find(f"{w}numId[@{w}val='0']") is None
            elif name == "framePr":
                found["runs_on"] = child.get(f"{w}dropCap", "none") != "none"
            elif name == "rPr":  # of the paragraph mark, which a tracked change may remove
                if any(local_name(change.tag) in ("del", "moveFrom") for change in child):
                    found["runs_on"] = True
            else:
                found[name] = child.get(f"{w}fill" if name == "shd" else f"{w}val", "")
        return found

    def read(self) -> Flow:
        flow = Flow()
        # Word records where it last broke the pages. Other writers do not, and then there are no pages.
        if breaks := list(self.root.iter(f"{self.w}lastRenderedPageBreak")):
            flow.current.attach(PAGE)
            self._drop_repeated(breaks)
        margins = (self.text_of(part) for name in ("header", "footer") for part in self._parts(name))
        for text in dict.fromkeys(margins):
            flow.current.attach("running_header", text)
        self._walk(self.root, flow, PROSE, {"ground": self.dark_page})
        return flow

    def _drop_repeated(self, breaks: list[Any]) -> None:
        """A break across a table row is recorded in each cell. The cell that runs furthest counts."""
        for row in dict.fromkeys(row for mark in breaks for row in mark.iterancestors(f"{self.w}tr")):
            by_cell = [list(cell.iter(f"{self.w}lastRenderedPageBreak")) for cell in row]
            for mark in chain(*sorted(by_cell, key=len, reverse=True)[1:]):
                mark.getparent().remove(mark)

    def text_of(self, element: Any) -> str:
        inner = Flow()
        self._walk(element, inner, PROSE, {})
        return inner.text

    def _walk(self, parent: Any, flow: Flow, kind: str, look: dict[str, Any]) -> None:
        runs_on = False
        for element in parent:
            name = local_name(element.tag)
            if name == "r":
                self._run(element, flow, look)
            elif name == "p":
                own = self._properties(element.find(f"{self.w}pPr"))
                own = self.styles.get(own.get("pStyle", ""), self.default_style) | own
                paragraph = flow.current if runs_on else flow.begin()
                paragraph.kind = own.get("kind", PROSE) if kind == PROSE else kind
                paragraph.indent = _indent(own)
                own["ground"] = look.get("ground") or is_ground(own.get("shd"))
                self._walk(element, flow, kind, own)
                runs_on = own.get("runs_on", False)
            elif name == "tbl":
                self._walk(element, flow, kind, look)
                runs_on = False
            elif (
                name == "sdt"
                and self._properties(element.find(f"{self.w}sdtPr")).get("showingPlcHdr", "0") not in _OFF
            ):
                flow.current.attach("fragment", self.text_of(element))  # the template's prompt
            elif name == "oMath":
                flow.current.attach("formula", "".join(element.itertext()))
            elif name == "tc":  # table styles give header rows a ground
                self._walk(element, flow, "table", {"ground": True})
            elif name == "txbxContent":
                box = Flow()
                self._walk(element, box, "text_box", {"ground": True})
                flow.anchor(box)
            elif name not in _UNREAD:
                self._walk(element, flow, kind, look)

    def _character(self, element: Any, name: str) -> str | None:
        if name == "sym":
            is_known = element.get(f"{self.w}font") == "Symbol"
            return _SYMBOL_FONT.get(element.get(f"{self.w}char", "")[-2:].upper(), " ") if is_known else " "
        if name == "AlternateContent":  # an emoji, unless it is a drawing
            return element.findtext(f"{{*}}Fallback/{self.w}t")
        return _CHARACTERS.get(name)

    def _run(self, run: Any, flow: Flow, look: dict[str, Any]) -> None:
        for element in run:
            name = local_name(element.tag)
            if text := element.text if name == "t" else self._character(element, name):
                white = is_white(look.get("color")) and not (
                    look.get("ground") or is_ground(look.get("shd")) or is_ground(look.get("highlight"))
                )
                if white or look.get("vanish", "0") not in _OFF or look.get("sz") in _TINY_SIZES:
                    flow.current.hide(text, leaves_gap=white)
                else:
                    flow.current.add(text)
            elif name == "rPr":
                own = self._properties(element)
                look = look | self.styles.get(own.get("rStyle", ""), {}) | own
            elif name in ("br", "cr"):
                flow.begin(flow.current.kind, flow.current.indent)
            elif name == "lastRenderedPageBreak":
                flow.current.attach(PAGE)
            elif name in _NOTES:
                if (note := self.notes.pop((_NOTES[name], element.get(f"{self.w}id")), None)) is not None:
                    flow.current.attach("footnote", self.text_of(note))
            elif len(element):
                self._walk(element, flow, PROSE, look)


def _indent(properties: dict[str, Any]) -> float:
    if properties.get("numbered") or "list" in properties.get("name", "").lower():
        return 0
    return properties.get("left", 0) - properties.get("hanging", 0)


def _related(archive: Archive, part: str) -> dict[str, list[str]]:
    """The parts that `part` refers to, by the kind of relation."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    found: dict[str, list[str]] = {}
    for relation in archive.xml(listing) if listing in archive.members else ():
        target = posixpath.normpath(posixpath.join("/", folder, relation.get("Target", ""))).lstrip("/")
        found.setdefault(relation.get("Type", "").rpartition("/")[2], []).append(target)
    return found


def read(content: bytes, name: str) -> Flow:
    reader = _Reader(Archive(content, name))
    flow = reader.read()
    if reader.root.find(f".//{reader.w}altChunk") is not None:
        remedy = "Open it in Word and save it again."
        if not any(paragraph.text for paragraph in flow.paragraphs):
            raise InputError(f"{name} only wraps a web page or another file. {remedy}")
        flow.notes.append(f"The file wraps a web page or another file, which was not read. {remedy}")
    return flow
