"""LaTeX. The structure is read here, and pylatexenc spells the accents and symbols."""

import re
from functools import cache, lru_cache
from typing import Any

from segmentanomaly import limits
from segmentanomaly.readers.flow import Flow
from segmentanomaly.readers.kinds import PROSE
from segmentanomaly.readers.latex_inputs import MISSING
from segmentanomaly.readers.latex_source import Cursor
from segmentanomaly.text.languages.base import word_set


def _table(**kinds: str) -> dict[str, str]:
    return {name: kind for kind, names in kinds.items() for name in names.split()}


# Environments whose source is set aside whole, and those whose paragraphs get a kind.
_OPAQUE = _table(
    formula="equation align alignat gather multline eqnarray displaymath math flalign",
    code="verbatim Verbatim lstlisting minted alltt algorithmic tikzpicture picture",
    footnote="comment",
)
_ENVIRONMENTS = _table(
    quotation="quote quotation verse displayquote",
    table="table tabular tabularx longtable tabbing sidewaystable",
    caption="figure wrapfigure sidewaysfigure",
    code="algorithm",
    references="thebibliography",
    front_matter="titlepage acknowledgements acknowledgments dedication",
)
_BLOCKS = _table(
    heading="part chapter section subsection subsubsection paragraph subparagraph",
    caption="caption",
    front_matter="title author date",
    quotation="epigraph blockquote",
)
_ASIDES = _table(footnote="footnote footnotetext endnote marginpar thanks todo", hidden="phantom")
# How many arguments are not text.
_SILENT = dict.fromkeys(
    word_set(
        """label index includegraphics vspace hspace usepackage documentclass bibliography bibliographystyle
        nocite
        pagestyle thispagestyle pagenumbering bibitem hyphenation href color hypersetup addbibresource
        cline"""
    ),
    1,
) | {
    "setlength": 2,
    "setcounter": 2,
    "addtolength": 2,
    "addtocounter": 2,
    "rule": 2,
    "multicolumn": 2,
    "addcontentsline": 3,
    "newenvironment": 3,
    "renewenvironment": 3,
    "newtheorem": 2,
}
_DEFINERS = word_set("newcommand renewcommand providecommand def DeclareRobustCommand")
_ACCENTS = frozenset("`'^\"~=.cvuHkrdb")
_TOKEN = re.compile(r"\\(?:([a-zA-Z@]+)\*?[ \t]*|(.))|\$\$?|[{}&]|\n[ \t]*\n\s*", re.DOTALL)
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "~": " "}
_LIGATURE = re.compile("|".join(_LIGATURES))


@cache
def _speller() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()


@lru_cache(maxsize=4096)
def _symbol(command: str) -> str:
    spelling = _speller().latex_context.get_macro_spec(command)
    found = getattr(spelling, "simplify_repl", None)
    return found if isinstance(found, str) and "%" not in found else ""


class _Reader:
    def __init__(self, name: str, size: int) -> None:
        self.name = name
        self.macros = dict[str, tuple[int, str | None, str]]()
        self.missing = list[str]()
        self.depth, self.work, self.most_work = 0, 0, 1_000_000 + 20 * size
        self.expanding, self.kinds = set[str](), [PROSE]

    def text_of(self, source: str) -> str:
        inner = Flow()
        self.walk(source, inner)
        return inner.text

    def walk(self, source: str, flow: Flow) -> None:
        self.depth, self.work = self.depth + 1, self.work + len(source) + 10
        limits.check(self.depth, limits.NESTING, f"levels of nesting in {self.name}")
        limits.check(self.work, self.most_work, f"characters from macros in {self.name}")
        cursor = Cursor(source)
        while True:
            token = _TOKEN.search(source, cursor.place)
            plain = source[cursor.place : token.start() if token else None]
            flow.current.add(_LIGATURE.sub(lambda found: _LIGATURES[found[0]], plain))
            if token is None:
                break
            cursor.place = token.end()
            if command := token[1] or token[2]:
                self._command(command, cursor, flow)
            elif token[0] == "$$":
                flow.current.attach("formula", cursor.until("$$"))
            elif token[0] == "$":
                self._inline_formula(cursor.until("$"), flow)
            elif token[0] == "&":
                flow.current.add(" ")
            elif token[0] not in "{}":
                flow.begin(self.kinds[-1])
        self.depth -= 1

    def _inline_formula(self, source: str, flow: Flow) -> None:
        text = re.sub(r"[\s^_]", "", self.text_of(source))
        if len(text) > 12:
            flow.current.attach("formula", source)
        flow.current.add(text if len(text) <= 12 else "x")

    def _command(self, command: str, cursor: Cursor, flow: Flow) -> None:
        if command in ("begin", "end"):
            self._environment(command, cursor.argument().strip(), cursor, flow)
        elif command in _DEFINERS:
            self._define(command, cursor)
        elif command in _BLOCKS:
            flow.begin(_BLOCKS[command])
            flow.current.add(self.text_of(cursor.argument()))
            flow.begin(self.kinds[-1])
        elif command in _ASIDES:
            flow.current.attach(_ASIDES[command], self.text_of(cursor.argument()))
        elif command in _SILENT:
            for _ in range(_SILENT[command]):
                cursor.argument()
        elif command in self.macros and command not in self.expanding:
            self._expand(command, cursor, flow)
        else:
            self._inline(command, cursor, flow)

    def _inline(self, command: str, cursor: Cursor, flow: Flow) -> None:
        if command in ("item", "par"):
            cursor.option()
            flow.begin(self.kinds[-1])
        elif "cite" in command.lower() or command.endswith("ref"):
            cursor.argument()
            flow.current.add("1" if command.endswith("ref") else "[1]")
        elif command == "[":
            flow.current.attach("formula", cursor.until("\\]"))
        elif command == "(":
            self._inline_formula(cursor.until("\\)"), flow)
        elif command in ("verb", "url"):
            flow.current.add(cursor.argument() if command == "url" else cursor.until(cursor.take()))
        elif command == "textcolor" and cursor.argument() == "white":
            flow.current.attach("hidden", self.text_of(cursor.argument()))
            flow.current.add(" ")
        elif command == "enquote":
            flow.current.add(f"“{self.text_of(cursor.argument())}”")
        elif command == MISSING:
            self.missing.append(cursor.argument())
        elif command in _ACCENTS:
            letter = re.sub(r"[^a-zA-Z]", "", cursor.argument()[:5])
            flow.current.add(_speller().latex_to_text(f"\\{command}{{{letter}}}") if letter else "")
        elif command in "%&$#_{}":
            flow.current.add(command)
        elif command in "\\ \n,;":
            cursor.option()
            flow.current.add(" ")
        else:
            cursor.option()
            flow.current.add(_symbol(command))

    def _environment(self, edge: str, name: str, cursor: Cursor, flow: Flow) -> None:
        plain = name.rstrip("*")
        if edge == "begin" and plain in _OPAQUE:
            flow.current.attach(_OPAQUE[plain], cursor.until(f"\\end{{{name}}}"))
            flow.current.add(" ")
            return
        if edge == "begin":
            self.kinds.append(_ENVIRONMENTS.get(plain, self.kinds[-1]))
            while cursor.option() is not None or (cursor.next_is("{") and cursor.argument()):
                pass
        elif name == "document":
            cursor.place = len(cursor.source)
        elif len(self.kinds) > 1:
            self.kinds.pop()
        flow.begin(self.kinds[-1])

    def _define(self, definer: str, cursor: Cursor) -> None:
        name = cursor.argument().strip().lstrip("\\")
        if definer == "def":
            count, default = cursor.before("{").count("#"), None
        else:
            stated = (cursor.option() or "").strip()
            count = int(stated) if re.fullmatch("[1-9]", stated) else 0
            default = cursor.option()
        self.macros[name] = (min(count, 9), default, cursor.argument())

    def _expand(self, command: str, cursor: Cursor, flow: Flow) -> None:
        count, default, body = self.macros[command]
        values = [] if default is None else [cursor.option() or default]
        values += [cursor.argument() for _ in range(count - len(values))]
        limits.check(
            body.count("#") * max(map(len, values), default=0),
            self.most_work,
            f"characters from macros in {self.name}",
        )
        self.expanding.add(command)
        self.walk(re.sub("#([1-9])", lambda use: "".join(values[int(use[1]) - 1 : int(use[1])]), body), flow)
        self.expanding.remove(command)
        # Authors add \xspace or {} for the space that TeX drops after a command.
        flow.current.add(" " if not count and cursor.source[cursor.place - 1] == " " else "")


def read(content: bytes, name: str) -> Flow:
    """`content` is the source as `latex_inputs.flattened` gives it, in UTF-8."""
    source, flow = content.decode(), Flow()
    reader = _Reader(name, len(source))
    preamble, begins, body = source.rpartition("\\begin{document}")
    if begins:
        flow.current.attach("front_matter", reader.text_of(preamble))
        reader.kinds = [PROSE]
    reader.walk(body, flow)
    if reader.missing:
        flow.notes.append(
            "Not read, being absent or outside the document's folder: "
            f"{', '.join(dict.fromkeys(reader.missing))}."
        )
    return flow
