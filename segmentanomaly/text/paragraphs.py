"""Where paragraphs end, in wrapped text and in text with one paragraph to a line."""

import re

_LINE_ENDS = str.maketrans(dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"))
_LINE_GAP = re.compile(r"\n\s*")
_CLOSERS = "\"'”’»«“)] \t"
_LONGER_THAN_ANY_WRAP = 200


def paragraph_spans(text: str) -> list[tuple[int, int]]:
    """The offsets of each paragraph, without the white space around it."""
    text = text.replace("\r\n", " \n")
    if any(chr(end) in text for end in _LINE_ENDS):
        text = text.translate(_LINE_ENDS)
    gaps = [gap.span() for gap in _LINE_GAP.finditer(text)]
    blank_lines, line_ends, finished, line_start = [], 0, 0, 0
    for start, end in gaps:
        if text.count("\n", start, end) > 1:
            blank_lines.append((start, end))
        elif start > 0 and end < len(text):
            line = text[line_start:start].rstrip(_CLOSERS)
            line_ends += 1
            finished += line.endswith((".", "!", "?", "…", ":")) or len(line) > _LONGER_THAN_ANY_WRAP
        line_start = end
    # Wrapping breaks a line anywhere, so few wrapped lines happen to end a sentence.
    breaks = gaps if 2 * finished >= line_ends else blank_lines

    spans, start = [], 0
    for end, following in [*breaks, (len(text), len(text))]:
        paragraph = text[start:end]
        if body := paragraph.strip():
            first = start + len(paragraph) - len(paragraph.lstrip())
            spans.append((first, first + len(body)))
        start = following
    return spans
