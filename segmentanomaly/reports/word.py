"""A copy of a Word document with a comment on each passage."""

import copy
import io
import zlib
from bisect import bisect_right
from itertools import accumulate
from typing import Any
from zipfile import BadZipFile

import docx
from docx.oxml.ns import qn
from docx.text.run import Run
from lxml.etree import XMLSyntaxError

from segmentanomaly.documents.report import Report
from segmentanomaly.errors import InputError
from segmentanomaly.reports.scan import CAUTION, chance

_NEEDLES = (80, 30, 10)  # letters by which an edge is found; hidden text can break a long one


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


class _Body:
    """The letters of the document's runs, in which a report's offsets are found again."""

    def __init__(self, document: Any, report: Report) -> None:
        self.document = document
        self.text = report.text
        self.scanned = _letters(report.text)
        self.letters = "".join(_letters(node.text or "") for node in self._nodes())

    def _nodes(self) -> list[Any]:
        outside = "ancestor::w:del|ancestor::w:moveFrom|ancestor::w:rt|ancestor::*[local-name()='Fallback']"
        return self.document.element.xpath(f"//w:r/w:t[not({outside})]")

    def find(self, offset: int, *, opening: bool) -> int:
        own = len(_letters(self.text[:offset]))
        for size in _NEEDLES:
            start, end = (own, own + size) if opening else (max(0, own - size), own)
            needle, found = self.scanned[start:end], -1
            for _ in range(self.scanned.count(needle, 0, end)):
                if (found := self.letters.find(needle, found + len(needle) if found >= 0 else 0)) < 0:
                    break
            if found >= 0:
                return found if opening else found + len(needle) - 1
        return min(len(self.letters) - 1, own * len(self.letters) // len(self.scanned))

    def run_at(self, letter: int, *, opening: bool) -> Any:
        """The run that opens or closes with this letter. A longer one is split, keeping its formatting."""
        nodes = self._nodes()
        totals = [0, *accumulate(len(_letters(node.text or "")) for node in nodes)]
        place = bisect_right(totals, letter) - 1
        node, run = nodes[place], nodes[place].getparent()
        text = node.text
        index = [i for i, mark in enumerate(node.text) if mark.isalnum()][letter - totals[place]]
        cut = text.rfind(" ", 0, index) + 1 if opening else f"{text} ".find(" ", index)
        if 0 < cut < len(text):
            second, position = copy.deepcopy(run), run.index(node)
            del run[position + 1 :]
            second[position].text, node.text = text[cut:], text[:cut]
            for piece in (node, second[position]):
                piece.set(qn("xml:space"), "preserve")
            del second[int(second[0].tag == qn("w:rPr")) : position]
            run.addnext(second)
            run = second if opening else run
        return Run(run, self.document)


def commented(content: bytes, report: Report) -> bytes:
    """`content` is the file that was scanned."""
    try:
        document = docx.Document(io.BytesIO(content))
    except (ValueError, KeyError, AttributeError, XMLSyntaxError, BadZipFile, zlib.error) as error:
        raise InputError(f"{report.name} cannot take comments. Save it as a plain .docx file.") from error
    body = _Body(document, report)
    for passage in report.passages:
        first = body.run_at(body.find(passage.start, opening=True), opening=True)
        last = body.run_at(body.find(passage.end, opening=False), opening=False)
        lines = [
            f"Differs in {passage.differs_in} ({chance(passage.p_value)}):",
            *(f"- {reason}" for reason in passage.reasons),
            CAUTION,
        ]
        document.add_comment([first, last], "\n".join(lines), author="segmentanomaly", initials="sa")
    out = io.BytesIO()
    document.save(out)
    return out.getvalue()
