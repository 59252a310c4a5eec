"""What RTF's control words say of the text that follows them."""

import re
from dataclasses import dataclass, replace

from segmentanomaly.readers.colours import is_pale
from segmentanomaly.readers.kinds import PROSE
from segmentanomaly.readers.styles import TINY, kind_of_style

_ASIDES = {
    "footnote": "footnote",
    "annotation": "footnote",
    "shptxt": "text_box",
    **{margin + pages: "running_header" for margin in ("header", "footer") for pages in ("", "l", "r", "f")},
}
_PARAGRAPH_WORDS = ("pard", "s", "li", "fi", "ls", "intbl", "cbpat")
_LETTER_WORDS = ("plain", "v", "deleted", "mvf", "fs", "cf", "highlight", "chcbpat", "cb")
WORDS = (*_ASIDES, *_PARAGRAPH_WORDS, *_LETTER_WORDS)
_COLOUR = re.compile(r"\\red(\d{1,3})\s*\\green(\d{1,3})\s*\\blue(\d{1,3})")
_STYLE = re.compile(r"\{\s*\\s(\d{1,9})([^{};]*+);")


@dataclass(frozen=True)
class Letters:
    hidden: bool = False
    deleted: bool = False
    tiny: bool = False
    white: bool = False
    highlighted: bool = False
    shaded: bool = False


@dataclass(frozen=True)
class Layout:
    """Of a paragraph. Lengths are in twentieths of a point."""

    kind: str = PROSE
    in_table: bool = False
    listed: bool = False
    shaded: bool = False
    left: int = 0
    hanging: int = 0

    @property
    def indent(self) -> float:
        return 0 if self.listed else (self.left - self.hanging) / 20


@dataclass(frozen=True)
class State:
    aside: str = ""
    letters: Letters = Letters()
    layout: Layout = Layout()

    @property
    def is_white_on_white(self) -> bool:
        shaded = self.letters.highlighted or self.letters.shaded or self.layout.shaded
        return self.letters.white and not (shaded or self.layout.in_table or self.aside)


class Formatting:
    """A document's colours and styles, which control words refer to by number."""

    def __init__(self, source: str) -> None:
        entries = source.partition("\\colortbl")[2].partition("}")[0].split(";")
        self.is_pale: dict[int | None, bool] = {
            number: is_pale(*map(int, channels.groups()))
            for number, entry in enumerate(entries)
            if (channels := _COLOUR.search(entry))
        }
        self.kinds: dict[int | None, str] = {}
        for number, definition in _STYLE.findall(source):
            last_word_and_name = definition.rpartition("\\")[2].split()
            self.kinds.setdefault(int(number), kind_of_style(" ".join(last_word_and_name[1:])))

    def after(self, state: State, word: str, value: int | None) -> State:
        if word in _LETTER_WORDS:
            return State(state.aside, self._letters(state.letters, word, value), state.layout)
        if word in _PARAGRAPH_WORDS:
            return State(state.aside, state.letters, self._layout(state.layout, word, value))
        return replace(state, aside=state.aside or _ASIDES[word])

    def _is_ground(self, colour: int | None) -> bool:
        return bool(colour) and not self.is_pale.get(colour, True)

    def _letters(self, letters: Letters, word: str, value: int | None) -> Letters:
        match word:
            case "v":
                return replace(letters, hidden=value != 0)
            case "deleted" | "mvf":  # the old place of a tracked move
                return replace(letters, deleted=value != 0)
            case "fs":
                return replace(letters, tiny=0 < (value or 0) <= 2 * TINY)
            case "cf":
                return replace(letters, white=self.is_pale.get(value, False))
            case "highlight":
                return replace(letters, highlighted=self._is_ground(value))
            case "chcbpat" | "cb":
                return replace(letters, shaded=self._is_ground(value))
        return Letters()

    def _layout(self, layout: Layout, word: str, value: int | None) -> Layout:
        match word:
            case "s":
                return replace(layout, kind=self.kinds.get(value, PROSE))
            case "li":
                return replace(layout, left=value or 0)
            case "fi":
                return replace(layout, hanging=max(0, -(value or 0)))
            case "ls":
                return replace(layout, listed=value != 0)
            case "intbl":
                return replace(layout, in_table=True)
            case "cbpat":
                return replace(layout, shaded=self._is_ground(value))
        return Layout()
