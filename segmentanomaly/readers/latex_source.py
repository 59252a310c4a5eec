"""A place in LaTeX source, and the arguments that follow it."""

import re
from functools import cached_property

_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_SINGLE = re.compile(r"\s*(\\[a-zA-Z@]+|\\?.|$)", re.DOTALL)
_OPTION = re.compile(r"\[([^\[\]]{0,300})\]")
_LONGEST_FORMULA = 5_000


class Cursor:
    """Whatever fails to close takes no text with it."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.place = 0
        self._unclosed = set[str]()

    @cached_property
    def _partners(self) -> dict[int, int]:
        partners, opened = {}, []
        for brace in _BRACE.finditer(self.source):
            if brace[0] == "{":
                opened.append(brace.start())
            elif brace[0] == "}" and opened:
                partners[opened.pop()] = brace.start()
        return partners

    def next_is(self, text: str) -> bool:
        return self.source.startswith(text, self.place)

    def take(self) -> str:
        """The next character, or the next command."""
        found = _SINGLE.match(self.source, self.place)
        self.place = found.end() if found else self.place
        return found[1] if found else ""

    def option(self) -> str | None:
        if found := _OPTION.match(self.source, self.place):
            self.place = found.end()
        return found[1] if found else None

    def argument(self) -> str:
        """The next group or token, past any options."""
        while self.option() is not None:
            pass
        if (token := self.take()) != "{":
            return token
        start = self.place
        self.place = self._partners.get(start - 1, start - 1) + 1
        return self.source[start : self.place - 1]

    def before(self, mark: str) -> str:
        start = self.place
        self.place = max(start, self.source.find(mark, start, start + 100))
        return self.source[start : self.place]

    def until(self, closer: str) -> str:
        """The source up to `closer`, which is passed too.

        A short closer is sought only within the paragraph.
        """
        start, limit = self.place, len(self.source)
        if len(closer) <= 2:
            limit = start + _LONGEST_FORMULA
            limit = blank if (blank := self.source.find("\n\n", start, limit)) >= 0 else limit
        if closer in self._unclosed or (end := self.source.find(closer, start, limit)) < 0:
            self._unclosed |= {closer} if len(closer) > 2 else set()
            return ""
        self.place = end + len(closer)
        return self.source[start:end]
