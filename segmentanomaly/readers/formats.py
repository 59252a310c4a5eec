"""Which reader a file needs."""

import importlib
import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from segmentanomaly.errors import InputError
from segmentanomaly.readers.archives import Archive
from segmentanomaly.readers.decoding import decode
from segmentanomaly.readers.sorting import from_flow, from_text
from segmentanomaly.text.document import Document

# The module under `readers` for each ending.
READERS = {
    ".txt": "text",
    ".text": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".pdf": "pdf",
    ".docx": "docx",
    ".docm": "docx",
    ".odt": "odt",
    ".rtf": "rtf",
    ".epub": "epub",
    ".tex": "latex",
}
UNREADABLE = (".doc", ".pages", ".wpd", ".wps", ".gdoc", ".rar", ".7z")
_SIGNED = {
    "pdf": "a PDF",
    "docx": "a Word document",
    "odt": "an OpenDocument text",
    "rtf": "an RTF document",
    "epub": "an EPUB book",
}
_IN_ARCHIVE = {
    "META-INF/container.xml": "epub",
    "content.xml": "odt",
    "encrypted-package": "odt",
    "word/": "docx",
}
_PAGE = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype html|html)", re.IGNORECASE)


def ending_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _signature(content: bytes, name: str) -> str | None:
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise InputError(f"{name} is encrypted. Save a copy without a password.")
        raise InputError(f"{name} is in the old binary Office format. Save it as .docx or PDF.")
    if content.startswith(b"PK\x03\x04"):
        members = Archive(content, name).members
        found = next(
            (kind for mark, kind in _IN_ARCHIVE.items() if any(m.startswith(mark) for m in members)), None
        )
        if found is None and ending_of(name) not in UNREADABLE:
            raise InputError(f"{name} is an archive, not a document. If it holds documents, name it .zip.")
        return found
    if re.match(rb"(?s).{0,40}%PDF-\d", content):
        return "pdf"
    return "rtf" if content.lstrip().startswith(b"{\\rtf") else None


def read_document(
    content: bytes, name: str, keep: Iterable[str] = (), language: str | None = None
) -> Document:
    named = READERS.get(ending_of(name))
    actual = _signature(content, name)
    if named and actual and named != actual:
        raise InputError(f"{name} is misnamed: it is {_SIGNED[actual]}. Give it the ending .{actual}.")
    if named in _SIGNED and not actual:
        fault = (
            "misnamed or damaged: its content is not that" if content else "empty: it has not even the header"
        )
        raise InputError(f"{name} is {fault} of {_SIGNED[named]}.")
    if not actual and ending_of(name) in UNREADABLE:
        raise InputError(f"{name} is in a format that cannot be read. Save it as .docx or PDF.")
    reader = actual or named or ("html" if _PAGE.match(content) else "text")
    if reader == "text":
        return from_text(decode(content, name), name, keep=keep, language=language)
    flow = importlib.import_module(f"segmentanomaly.readers.{reader}").read(content, name)
    return from_flow(flow, name, keep=keep, language=language)
