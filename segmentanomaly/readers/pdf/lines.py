"""A page's lines with their places. PDFium is asked about a few characters of each, never all."""

import ctypes
import math
import re
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from pypdfium2 import raw

from segmentanomaly.readers.decoding import paired
from segmentanomaly.readers.pdf.objects import Survey, quarter_turns
from segmentanomaly.readers.pdf.unseen import unseen_characters

HYPHEN = "\ufffe"  # PDFium's mark for a hyphen at the end of a line
_LINE = re.compile(r"[^\s\ufffe][^\r\n\ufffe]*\ufffe?")
_WIDE_GAP = 1.4  # font sizes
_OPENING_NUMBER = re.compile(r"(?:^|[\n\ufffe]) *(\d{1,5})(?: +(?=\S)|(?= *(?:\r|$)))")
_NOTE_MARK = re.compile(r"[\d*†‡∗]{1,3}")


@dataclass(slots=True)
class Line:
    """In points, turned so that the text runs to the right. `y` is the baseline and grows downward."""

    text: str
    left: float
    right: float
    y: float
    size: float
    turn: int = 0
    marks: tuple[tuple[int, str], ...] = ()  # footnote marks taken out of it, each after its offset
    after_space: bool = False
    opens_note: bool = False


@dataclass
class Page:
    lines: list[Line] = field(default_factory=list)
    asides: list[tuple[str, str]] = field(default_factory=list)
    is_picture: bool = False


class _Text:
    def __init__(self, textpage: Any) -> None:
        self.handle, count = textpage.raw, textpage.count_chars()
        self.text = textpage.get_text_range(errors="replace") if count > 0 else ""
        if len(self.text) != count:  # offsets must be PDFium's character indices
            points = (raw.FPDFText_GetUnicode(self.handle, index) for index in range(count))
            self.text = "".join(HYPHEN if point == 2 else chr(min(point, 0x10FFFF)) for point in points)
        self._matrix = raw.FS_MATRIX()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()

    def _origin(self, index: int, turn: int) -> tuple[float, float]:
        raw.FPDFText_GetCharOrigin(self.handle, index, self._x, self._y)
        x, y = self._x.value, self._y.value
        return ((x, -y), (y, x), (-x, y), (-y, -x))[turn]

    def line(self, start: int, end: int) -> Line:
        text = self.text[start:end].rstrip()
        middle = start + len(text[: len(text) // 2 + 1].rstrip()) - 1
        raw.FPDFText_GetMatrix(self.handle, middle, self._matrix)
        matrix = self._matrix
        size = abs(raw.FPDFText_GetFontSize(self.handle, middle)) * math.hypot(matrix.c, matrix.d) or 1
        turn = round(quarter_turns(matrix)) % 4 if matrix.b or matrix.a < 0 else 0
        right = self._origin(start + len(text) - 1, turn)[0] + size / 2
        left = self._origin(start, turn)[0]
        baseline = self._origin(middle, turn)[1]
        after_space = self.text[start - 1 : start] == " "
        return Line(
            text if text.isascii() else paired(text), left, right, baseline, size, turn, (), after_space
        )

    def take(self, indices: set[int]) -> str:
        """Blank these characters, and return their words."""
        taken = "".join(letter if index in indices else " " for index, letter in enumerate(self.text))
        self.text = "".join(" " if index in indices else letter for index, letter in enumerate(self.text))
        return paired(taken.replace(HYPHEN, ""))

    def line_numbers(self) -> set[int]:
        """The digits in a manuscript's margin: they count up, and stand apart from most of its lines."""
        openings = list(_OPENING_NUMBER.finditer(self.text))
        alone = sum(found.end() == found.end(1) for found in openings)
        fewest = max(5, (self.text.count("\n") - alone) / 2)
        if len(openings) < fewest:
            return set()
        apart = [found for found in openings if self._stands_apart(found)]
        values = {int(found[1]) for found in apart}
        counting = {value for value in values if value - 1 in values or value + 1 in values}
        if len(counting) < fewest:
            return set()
        return {index for found in apart if int(found[1]) in counting for index in range(*found.span(1))}

    def _stands_apart(self, number: re.Match[str]) -> bool:
        if number.end() == number.end(1):
            return True
        digit = self.line(number.end(1) - 1, number.end(1))
        return self._origin(number.end(), digit.turn)[0] - digit.right > 0.6 * digit.size

    def wide_gaps(self, start: int, end: int, line: Line) -> list[int]:
        """The spaces at which a line jumps, as from one column to the next."""
        spaces = [space.span() for space in re.compile(r" +(?=\S)").finditer(self.text, start, end)]
        jumps = ((b, self._origin(b, line.turn)[0] - self._origin(a - 1, line.turn)[0]) for a, b in spaces)
        return [after for after, jump in jumps if jump > (_WIDE_GAP + 0.6) * line.size]


def _lines(text: _Text) -> list[Line]:
    spans = [found.span() for found in _LINE.finditer(text.text)]
    lines = [text.line(*span) for span in spans]
    widest = sorted(range(len(lines)), key=lambda place: lines[place].left - lines[place].right)
    probes = widest[: max(2, len(widest) // 2)][1::4][:3]
    if not probes or not all(0 < len(text.wide_gaps(*spans[place], lines[place])) < 3 for place in probes):
        return lines
    # Columns that were drawn row by row.
    cuts = [
        [start, *text.wide_gaps(start, end, line), end]
        for (start, end), line in zip(spans, lines, strict=True)
    ]
    return [text.line(start, end) for own in cuts for start, end in pairwise(own)]


def _whole_lines(pieces: list[Line]) -> list[Line]:
    """PDFium breaks a line at each raised or lowered letter. Raised numbers cite footnotes, and go."""
    lines: list[Line] = []
    for piece in pieces:
        last = lines[-1] if lines else piece
        size = max(last.size, piece.size)
        gap = piece.left - last.right
        if last is piece or abs(piece.y - last.y) > 0.62 * size or not -size < gap < _WIDE_GAP * size:
            lines.append(piece)
            continue
        if (
            piece.size < 0.85 * last.size
            and piece.y < last.y - 0.15 * size
            and _NOTE_MARK.fullmatch(piece.text)
        ):
            last.marks += ((len(last.text), piece.text),)
        else:
            if (
                last.size < 0.85 * piece.size
                and last.y < piece.y - 0.15 * size
                and _NOTE_MARK.fullmatch(last.text)
            ):
                last.opens_note = len(piece.text) > 15
            if len(piece.text) > len(last.text):
                last.y, last.size = piece.y, piece.size
            is_apart = gap > 0.15 * size or last.marks or piece.after_space
            last.text += (" " if is_apart and piece.text[0] not in ".,;:)" else "") + piece.text
        last.right = piece.right
    return lines


def read_page(document: Any, number: int) -> Page:
    with closing(document[number]) as source, closing(source.get_textpage()) as textpage:
        text, page = _Text(textpage), Page()
        found = Survey(source, text.handle).characters(text.text)
        if found["slanted"]:
            page.asides.append(("fragment", text.take(set(found["slanted"]))))
        if unseen := {*found["cropped"], *unseen_characters(source, text.handle, found["faint"])}:
            page.asides.append(("hidden", text.take(unseen)))
        if numbers := text.line_numbers():
            page.asides.append(("fragment", text.take(numbers)))
        lines = _lines(text)
        if len(text.text.strip()) < 5 and not unseen:
            page.is_picture = any(True for _ in source.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    turns = Counter[int]()
    for line in lines:
        turns[line.turn] += len(line.text)
    main = turns.most_common(1)[0][0] if lines else 0
    page.lines = _whole_lines([line for line in lines if line.turn == main])
    page.asides.append(("fragment", " ".join(line.text for line in lines if line.turn != main)))
    return page
