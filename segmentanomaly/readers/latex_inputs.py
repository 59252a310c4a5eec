"""A LaTeX document as one source, with its comments out and its inputs in."""

import posixpath
import re
from collections.abc import Callable

from segmentanomaly import limits
from segmentanomaly.readers.decoding import decode

MISSING = "missinginput"
_COMMENT = re.compile(
    r"(\\begin\{(verbatim|lstlisting|minted)\}(?s:(?!\\begin\{\2).)*?\\end\{\2\}|\\(?:url|href)\{[^{}\n]*\}"
    r"|\\.)|%.*(?:\n[ \t]*+(?!\n))?"
)
_INPUT = re.compile(r"\\(?:input|include|subfile)(?![a-zA-Z])\s*(?:\{([^{}]{1,300})\}|([\w./-]{1,300}))")


def flattened(content: bytes, name: str, neighbour: Callable[[str], bytes | None]) -> str:
    """`neighbour` gives the file at a path inside the document's folder, if there is one."""
    total = uses = 0

    def expand(content: bytes, chain: tuple[str, ...]) -> str:
        nonlocal total, uses
        total, uses = total + len(content), uses + 1
        limits.check(total, limits.MARKUP_BYTES, f"bytes of markup in {name}")
        limits.check(uses, limits.ARCHIVE_MEMBERS, f"inputs in {name}")
        limits.check(len(chain), limits.NESTING, f"levels of inputs in {name}")

        def included(command: re.Match[str]) -> str:
            path = posixpath.normpath((command[1] or command[2]).strip())
            path = path if posixpath.splitext(path)[1] in (".tex", ".bbl") else f"{path}.tex"
            found = None if path.startswith(("/", "..")) or path in chain else neighbour(path)
            return f"\\{MISSING}{{{path}}}" if found is None else f"\n{expand(found, (*chain, path))}\n"

        source = _COMMENT.sub(lambda found: found[1] or "", re.sub(r"\r\n?", "\n", decode(content, name)))
        return _INPUT.sub(included, source)

    return expand(content, (posixpath.basename(name),))
