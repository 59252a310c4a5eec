"""Where lines stand on their pages: running headers, columns and footnotes."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from segmentanomaly.readers.flow import finished
from segmentanomaly.readers.pdf.lines import Line, Page

_NUMBERS = re.compile(r"\d+|\b[ivxlc]{1,6}\b")
_NOTE_OPENING = re.compile(r"(?:\d{1,3}|[*†‡∗])(?:\s?[^\W\d]|\s?[\"“‘(\[])")
_NOTE_NUMBER = re.compile(r"\d{1,3}|[*†‡∗]")
_RUN_IN_MARK = re.compile(
    r"(?:(?<=[a-z)”’][a-z.,;:)”’?!])|(?<=[a-z.?!][\"'”’])|(?<=[\"'][.,;:])|(?<=[A-Z]{5}))\d{1,3}(?= |$)"
)
_SMALL = 0.94  # of the size of the body


def body_size(pages: list[Page]) -> float:
    sizes = Counter[float]()
    for page in pages:
        for line in page.lines:
            sizes[round(line.size, 1)] += len(line.text)
    return max(sizes.most_common(1)[0][0], 0.1) if sizes else 10


def usual_leading(pages: list[Page], size: float) -> float:
    """The distance between the lines of a paragraph."""
    pairs = (pair for page in pages for pair in pairwise(page.lines) if abs(pair[0].size - size) < 0.3)
    steps = Counter(
        round(b.y - a.y) for a, b in pairs if 0.8 * size < b.y - a.y < 3.2 * size and not finished(a.text)
    )
    return steps.most_common(1)[0][0] if steps else 1.2 * size


def _edge_rows(page: Page, leading: float) -> list[list[Line]]:
    """Up to two rows at the top and two at the foot, if a gap parts them from the body."""
    rows: list[list[Line]] = []
    for line in sorted(page.lines, key=lambda line: line.y):
        if rows and line.y - rows[-1][0].y < 3:
            rows[-1].append(line)
        else:
            rows.append([line])
    edges: dict[int, list[Line]] = {}
    for order in (rows, rows[::-1]):
        gaps = [abs(a[0].y - b[0].y) > 1.25 * leading for a, b in pairwise(order[:3])] + [len(order) < 3]
        edges |= {id(row): row for place, row in enumerate(order[:2]) if any(gaps[place:2])}
    return list(edges.values())


def remove_running_headers(pages: list[Page], size: float, leading: float) -> None:
    """A height holds headers if most of what stands there recurs, numbers aside, or counts the pages."""
    heights: dict[int, list[tuple[Page, list[Line], str, list[int]]]] = defaultdict(list)
    for number, page in enumerate(pages):
        for row in _edge_rows(page, leading):
            text = " ".join(line.text for line in row)
            shifts = [int(digits) - number for digits in re.findall(r"^\d{1,4}\b|\b\d{1,4}$", text)]
            if max(line.size for line in row) < 1.25 * size and len(text) < 160:
                heights[round(row[0].y / 4)].append((page, row, _NUMBERS.sub("", text).strip(), shifts))
    for rows in heights.values():
        stems = Counter(row[2] for row in rows)
        offsets = Counter(offset for row in rows for offset in set(row[3]))
        fewest = 2 if len(pages) < 6 else 3
        recurring = [
            not stem or stems[stem] >= fewest or any(offsets[o] >= fewest for o in own)
            for _, _, stem, own in rows
        ]
        mostly = sum(recurring) > 0.6 * len(rows)
        for (page, row, stem, _), recurs in zip(rows, recurring, strict=True):
            if (mostly and (recurs or len(rows) > 5)) or not stem:
                page.asides.append(("running_header", " ".join(line.text for line in row)))
                page.lines = [line for line in page.lines if all(line is not other for other in row)]


def _gutter(lines: list[Line]) -> float | None:
    """The left edge of a second column: prose starts there, beside lines that end before it."""
    worded = [line for line in lines if len(line.text) >= 10]
    start = min((line.left for line in worded), default=0)
    edges = Counter(round(line.left / 3) * 3 for line in worded if line.left > start + 8 * line.size)
    found = []
    for edge, _ in edges.most_common(5):
        before = [line for line in worded if line.right < edge]
        after = [line for line in worded if line.left >= edge - 4]
        if min(len(before), len(after)) >= 2:
            top = min(line.y for line in after)
            bottom = max(line.y for line in after)
            beside = [line for line in before if top - 3 <= line.y <= bottom + 3]
            crossing = sum(top <= line.y <= bottom and line.left < edge - 4 < line.right for line in worded)
            if len(beside) >= max(2, 3 * crossing):
                found.append((len(before) + len(after), edge - 4))
    return max(found)[1] if found else None


def columns(lines: list[Line], depth: int = 0) -> list[list[Line]]:
    """In reading order. A line across the gutter, such as a title, ends the columns above it."""
    lines = sorted(lines, key=lambda line: (round(line.y / 2), line.left))
    if depth > 2 or (gutter := _gutter(lines)) is None:
        return [lines] if lines else []
    found: list[list[Line]] = []
    across = list[Line]()
    before = list[Line]()
    after = list[Line]()
    for line in [*lines, None]:
        if line is None or line.left < gutter < line.right - line.size:
            if before or after or line is None:
                found += [across, *columns(before, depth + 1), *columns(after, depth + 1)]
                across, before, after = [], [], []
            across += [line] if line else []
        else:
            (before if line.left < gutter else after).append(line)
    return [column for column in found if column]


def first_footnote(column: list[Line], size: float, leading: float, carried_over: bool) -> int:
    """Notes open with a raised mark, or are small lines at the foot that open with a number or run on."""
    for place, line in enumerate(column[1:], 1):
        if line.opens_note and line.y - column[place - 1].y > 1.1 * leading and len(column) - place < 30:
            return place
    start = len(column)
    while start and column[start - 1].size < _SMALL * size:
        start -= 1
    if start == 0:
        return len(column)
    for place in range(start, len(column)):
        apart = column[place].y - column[place - 1].y > 1.1 * leading
        if (_NOTE_OPENING.match(column[place].text) and (apart or place == start)) or (
            apart and carried_over
        ):
            return place
    return len(column)


def take_marks(body: list[Line], notes: list[Line]) -> None:
    """Move the notes' numbers from the text to `marks`, where PDFium has run them into a word."""
    numbers = {found[0] for line in notes if (found := _NOTE_NUMBER.match(line.text))}
    if not numbers:
        return
    for line in body:
        removed = 0
        for found in _RUN_IN_MARK.finditer(line.text):
            if found[0] in numbers:
                start = found.start() - removed
                line.marks += ((start, found[0]),)
                line.text = line.text[:start] + line.text[start + len(found[0]) :]
                removed += len(found[0])


def notes_by_mark(body: list[Line], notes: list[Line]) -> dict[str, list[Line]]:
    """Lines before the first note that the body cites go under the empty mark."""
    cited = {mark for line in body for _, mark in line.marks}
    parted: dict[str, list[Line]] = {"": []}
    current = ""
    for line in notes:
        if (found := _NOTE_NUMBER.match(line.text)) and found[0] in cited and found[0] not in parted:
            current = found[0]
        parted.setdefault(current, []).append(line)
    return parted
