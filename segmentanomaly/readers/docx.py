"""Word documents."""

import posixpath
import re
from typing import Any

from segmentanomaly.readers.archives import Archive, local_name
from segmentanomaly.readers.colours import is_ground, is_white
from segmentanomaly.readers.flow import PAGE, Flow
from segmentanomaly.readers.kinds import PROSE
from segmentanomaly.readers.styles import inherited, kind_of_style

_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-"}
# Word stores a drawing twice, under Choice and Fallback. Tracked deletions are not the text.
_UNREAD = {"Fallback", "del", "moveFrom", "pPr", "rPr", "tblPr", "tblGrid", "trPr", "tcPr", "sdtPr", "sectPr"}
_NOTES = {"footnoteReference": "footnotes", "endnoteReference": "endnotes", "commentReference": "comments"}
_OFF = ("0", "false", "off")


class _Reader:
    def __init__(self, archive: Archive) -> None:
        main = _related(archive, "")
        self.archive, self.main = archive, next(iter(main.get("officeDocument", [])), "word/document.xml")
        self.root, self.parts = archive.xml(self.main), _related(archive, self.main)
        # Strict files use another namespace.
        self.w = self.root.tag.removesuffix("document")
        definitions = [style for part in self._parts("styles") for style in part.iter(f"{self.w}style")]
        self.styles = inherited({style.get(f"{self.w}styleId"): self._style(style) for style in definitions})
        self.notes = {
            (name, note.get(f"{self.w}id")): note
            for name in _NOTES.values()
            for part in self._parts(name)
            for note in part
        }
        # Word records where it last broke the pages. Other writers do not, and then there are no pages.
        self.paged = self.root.find(f".//{self.w}lastRenderedPageBreak") is not None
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
                twips = (child.get(f"{w}left") or child.get(f"{w}start"), child.get(f"{w}hanging") or "0")
                if all(re.fullmatch(r"-?\d{1,6}", value or "") for value in twips):
                    found["indent"] = (int(twips[0]) - int(twips[1])) / 20
            else:
                found[name] = child.get(f"{w}fill" if name == "shd" else f"{w}val", "")
        return found

    def read(self) -> Flow:
        flow = Flow()
        if self.paged:
            flow.current.attach(PAGE)
        margins = (self.text_of(part) for name in ("header", "footer") for part in self._parts(name))
        for text in dict.fromkeys(margins):
            flow.current.attach("running_header", text)
        self._walk(self.root, flow, PROSE, {"ground": self.dark_page})
        return flow

    def text_of(self, element: Any, look: dict[str, Any] | None = None) -> str:
        inner = Flow()
        self._walk(element, inner, PROSE, look or {})
        return inner.text

    def _walk(self, parent: Any, flow: Flow, kind: str, look: dict[str, Any]) -> None:
        for element in parent:
            name = local_name(element.tag)
            if name == "r":
                self._run(element, flow, look)
            elif name == "p":
                own = self._properties(element.find(f"{self.w}pPr"))
                own = self.styles.get(own.get("pStyle", ""), {}) | own
                indent = (
                    0 if "numPr" in own or "list" in own.get("name", "").lower() else own.get("indent", 0)
                )
                flow.begin(own.get("kind", PROSE) if kind == PROSE else kind, indent)
                self._walk(
                    element, flow, kind, own | {"ground": look.get("ground") or is_ground(own.get("shd"))}
                )
            elif name == "oMath":
                flow.current.attach("formula", "".join(element.itertext()))
            elif name == "tc":  # table styles give header rows a ground
                self._walk(element, flow, "table", {"ground": True})
            elif name == "txbxContent":
                self._text_box(element, flow)
            elif name not in _UNREAD:
                self._walk(element, flow, kind, look)

    def _text_box(self, element: Any, flow: Flow) -> None:
        """It comes before the paragraph that anchors it."""
        anchor = flow.paragraphs.pop() if flow.paragraphs else None
        self._walk(element, flow, "text_box", {"ground": True})
        flow.paragraphs += [anchor] if anchor else []

    def _run(self, run: Any, flow: Flow, look: dict[str, Any]) -> None:
        for element in run:
            name = local_name(element.tag)
            if name == "t" or name in _CHARACTERS:
                text = _CHARACTERS.get(name) or element.text or ""
                white = is_white(look.get("color")) and not (
                    look.get("ground") or is_ground(look.get("shd")) or is_ground(look.get("highlight"))
                )
                if white or look.get("vanish", "0") not in _OFF or look.get("sz") in ("1", "2", "3", "4"):
                    flow.current.attach("hidden", text)
                    flow.current.add(" " if white else "")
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
    return _Reader(Archive(content, name)).read()
