"""Rich Text Format. striprtf gives the text; marks put in beforehand keep the structure that it drops."""

import re
from functools import cache

from striprtf.striprtf import rtf_to_text

from segmentanomaly import limits
from segmentanomaly.errors import InputError
from segmentanomaly.readers.decoding import paired
from segmentanomaly.readers.flow import Flow
from segmentanomaly.readers.rtf_formatting import WORDS, Formatting, State

_BREAKS = ("par", "line", "cell", "nestcell", "page", "sect")
_NOTHING = "{}"  # ends a control word before it
_SKIP_GROUP = "\\*"
# striprtf would add a link's address to the text, skip text boxes, and lose the end of a picture.
_REPLACED = {
    **dict.fromkeys(("field", "shp", "shpgrp", "shpinst"), _NOTHING),
    **dict.fromkeys(("pict", "listtext"), _SKIP_GROUP),
}
_TOKEN = re.compile(
    r"\\[\\{}\r\n]|[{}]|(?:\\\*\s*)?\\("
    + "|".join((*_BREAKS, *_REPLACED, *WORDS))
    + r")(-?\d{1,9})?(?![a-zA-Z]) ?"
)
_BINARY = re.compile(r"\\\\|\\bin(\d{1,9}) ?")
_PICTURE_DATA = re.compile(r"\s[0-9a-fA-F]{40}[0-9a-fA-F\r\n]{200,}+")
_MARK = re.compile("\x01([^\x01\x02]*)\x02")


def _without_binary(source: str) -> str:
    """Raw bytes follow their count, and may look like braces."""
    pieces = []
    start = 0
    for found in _BINARY.finditer(source):
        if found[1] and found.start() >= start:
            pieces.append(source[start : found.start()])
            start = found.end() + int(found[1])
    return "".join([*pieces, source[start:]])


def _marked(source: str, name: str) -> tuple[str, dict[str, State]]:
    """With an empty mark at each break and a numbered one at each change, and the state for each number."""
    after = cache(Formatting(source).after)
    stack = [State()]
    numbers = {State(): 0}

    def replacement(token: re.Match[str]) -> str:
        before = stack[-1]
        kept, word, value = token.group(0, 1, 2)
        if word in _BREAKS or kept in ("\\\n", "\\\r"):  # macOS ends its paragraphs in the second way
            return _NOTHING if before.letters.deleted else "\x01\x02"
        if word in _REPLACED:
            return _REPLACED[word]
        if word:
            stack[-1] = after(before, word, int(value) if value else None)
            kept = _NOTHING
        elif kept == "{":
            stack.append(before)
            limits.check(len(stack), limits.NESTING, f"levels of nesting in {name}")
        elif kept == "}" and len(stack) > 1:
            stack.pop()
        return kept if stack[-1] == before else f"{kept}\x01{numbers.setdefault(stack[-1], len(numbers))}\x02"

    marked = _TOKEN.sub(replacement, source)
    if len(stack) > 1:
        raise InputError(f"{name} is truncated: its groups do not close. Save or download it again.")
    return marked, {str(number): state for state, number in numbers.items()}


def _write(piece: str, state: State, flow: Flow) -> None:
    paragraph = flow.current
    if state.letters.hidden or state.letters.tiny:
        paragraph.hide(piece, leaves_gap=False)
    elif state.is_white_on_white:
        paragraph.hide(piece, leaves_gap=True)
    else:
        paragraph.add(piece)
        if piece.strip():
            paragraph.kind = state.aside or ("table" if state.layout.in_table else state.layout.kind)
            paragraph.indent = state.layout.indent


def _flow(text: str, states: dict[str, State]) -> Flow:
    body = Flow()
    flow = body
    state = State()
    first, *rest = _MARK.split(text)
    for mark, piece in [("0", first), *zip(rest[::2], rest[1::2], strict=True)]:
        before = state
        state = states.get(mark, state)
        if state.aside != before.aside:
            if before.aside == "text_box":
                body.anchor(flow)
            elif before.aside:
                body.current.attach(before.aside, flow.text)
            flow = Flow() if state.aside else body
        if not mark:
            flow.begin()
        if not state.letters.deleted:
            _write(piece, state, flow)
    return body


def read(content: bytes, name: str) -> Flow:
    limits.check(len(content), limits.MARKUP_BYTES, f"bytes of markup in {name}")
    source = _without_binary(content.decode("latin-1")).replace("\x01", "").replace("\x02", "")
    source = _PICTURE_DATA.sub(" ", source)  # striprtf takes a second for each megabyte
    marked, states = _marked(source, name)
    try:
        text = rtf_to_text(marked, errors="replace")
    except (LookupError, ValueError, TypeError) as error:
        raise InputError(f"{name} is damaged: {error}.") from error
    return _flow(paired(text), states)
