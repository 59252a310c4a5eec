"""Rich Text Format. striprtf gives the text; marks put in beforehand keep the structure that it drops."""

import re
from dataclasses import dataclass, replace

from striprtf.striprtf import rtf_to_text

from segmentanomaly import limits
from segmentanomaly.errors import InputError
from segmentanomaly.readers.colours import is_pale
from segmentanomaly.readers.flow import Flow
from segmentanomaly.readers.kinds import PROSE

_TOKEN = re.compile(
    r"\\[\\{}]|[{}]|(?:\\\*\s*)?\\(footnote|header[lrf]?|footer[lrf]?|pard?|line|cell|li|fi|intbl|ls|v"
    r"|cf|plain)(-?\d{1,9})?(?![a-zA-Z]) ?"
)
_COLOUR = re.compile(r"\\red(\d{1,3})\s*\\green(\d{1,3})\s*\\blue(\d{1,3})")
_MARK = re.compile("\x01([^\x01\x02]*)\x02")


@dataclass(frozen=True)
class _State:
    aside: str = ""
    hidden: bool = False
    white: bool = False
    kind: str = PROSE
    left: int = 0
    first: int = 0


def _after(state: _State, word: str, value: int | None, whites: set[int]) -> _State:
    match word:
        case "pard":
            return replace(state, kind=PROSE, left=0, first=0)
        case "plain":
            return replace(state, hidden=False, white=False)
        case "li":
            return replace(state, left=value or 0)
        case "fi" | "ls":
            return replace(state, first=min(0, value or 0) if word == "fi" else -state.left)
        case "intbl":
            return replace(state, kind="table")
        case "v":
            return replace(state, hidden=value != 0)
        case "cf":
            return replace(state, white=value in whites)
    return replace(state, aside="footnote" if word == "footnote" else "running_header")


def read(content: bytes, name: str) -> Flow:
    limits.check(len(content), limits.MARKUP_BYTES, f"bytes of markup in {name}")
    source = content.decode("latin-1").replace("\x01", "").replace("\x02", "")
    colours = source.partition("\\colortbl")[2].partition("}")[0].split(";")
    whites = {
        i
        for i, entry in enumerate(colours)
        if (rgb := _COLOUR.search(entry)) and is_pale(*map(int, rgb.groups()))
    }
    stack, states = [_State()], {_State(): 0}

    def marked(token: re.Match[str]) -> str:
        before, kept = stack[-1], token[0]
        if token[1] in ("par", "line", "cell"):
            return "\x01\x02"
        if token[1]:
            stack[-1], kept = _after(before, token[1], int(token[2]) if token[2] else None, whites), "{}"
        elif kept == "{":
            stack.append(before)
            limits.check(len(stack), limits.NESTING, f"levels of nesting in {name}")
        elif kept == "}" and len(stack) > 1:
            stack.pop()
        return kept if stack[-1] == before else f"{kept}\x01{states.setdefault(stack[-1], len(states))}\x02"

    source = _TOKEN.sub(marked, source)
    if len(stack) > 1:
        raise InputError(f"{name} is truncated: its groups do not close. Save or download it again.")
    try:
        text = (
            rtf_to_text(source, errors="replace")
            .encode("utf-16", "surrogatepass")
            .decode("utf-16", "replace")
        )
    except (LookupError, ValueError, TypeError) as error:
        raise InputError(f"{name} is damaged: {error}.") from error
    return _flow(text, {str(number): state for state, number in states.items()})


def _flow(text: str, states: dict[str, _State]) -> Flow:
    flow, state, aside = Flow(), _State(), list[str]()
    first, *rest = _MARK.split(text)
    for mark, piece in [("0", first), *zip(rest[::2], rest[1::2], strict=True)]:
        before, state = state, states.get(mark, state)
        if before.aside and not state.aside:
            flow.current.attach(before.aside, "".join(aside))
            aside.clear()
        if state.aside:
            aside.append(piece if mark else f" {piece}")
            continue
        paragraph = flow.current if mark else flow.begin()
        if state.hidden or (state.white and state.kind == PROSE):
            paragraph.attach("hidden", piece)
            piece = "" if state.hidden else " "
        if piece.strip():
            paragraph.kind, paragraph.indent = state.kind, (state.left + state.first) / 20
        paragraph.add(piece)
    return flow
