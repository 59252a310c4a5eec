"""The documents in files, folders, archives and standard input."""

import posixpath
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from segmentanomaly import limits
from segmentanomaly.errors import InputError
from segmentanomaly.files import PathLike
from segmentanomaly.readers.archives import Archive
from segmentanomaly.readers.formats import READERS, UNREADABLE, ending_of, read_document
from segmentanomaly.readers.latex_inputs import flattened
from segmentanomaly.text.document import Document

_ARCHIVES_DEEP = 2  # a course's export, and a student's archive inside it


@dataclass(frozen=True)
class Source:
    """A document to read, from `path` or from `content`. One with an `error` cannot be read."""

    name: str
    path: Path | None = None
    content: bytes | None = field(default=None, repr=False)
    error: str | None = None

    @classmethod
    def at(cls, path: PathLike) -> "Source":
        """A file, or with "-", standard input."""
        if str(path) == "-":
            return cls("standard input", content=sys.stdin.buffer.read(limits.DOCUMENT_BYTES + 1))
        return cls(str(path), Path(path))

    @property
    def size(self) -> int:
        return self.path.stat().st_size if self.path and self.path.is_file() else len(self.content or b"")

    def load(self) -> bytes:
        if self.error:
            raise InputError(self.error)
        content = _bytes_of(self.path) if self.content is None and self.path else self.content or b""
        limits.check(len(content), limits.DOCUMENT_BYTES, f"bytes in {self.name}")
        return (
            flattened(content, self.name, self._neighbour).encode(errors="replace")
            if _is_latex(self.name)
            else content
        )

    def loaded(self) -> "Source":
        """One that needs no disk, to send to another machine."""
        return _attempt(self.name, lambda: replace(self, content=self.load()))

    def read(self, *, keep: Iterable[str] = (), language: str | None = None) -> Document:
        return read_document(self.load(), self.name, keep, language)

    def _neighbour(self, relative: str) -> bytes | None:
        if self.path is None or "\0" in relative:
            return None
        folder = self.path.parent.resolve()
        target = (folder / relative).resolve()
        return _bytes_of(target) if target.is_relative_to(folder) and target.is_file() else None


@dataclass
class Found:
    """`skipped` names the files in folders and archives that are not documents.

    `paths` are all that the sources come from, archives included.
    """

    sources: list[Source] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    paths: list[Path] = field(default_factory=list)
    _unpacked: int = 0

    def add(self, source: Source, depth: int = 0) -> None:
        if source.path is not None:
            self.paths.append(source.path)
        if source.path is not None and source.path.is_dir():
            self._add_folder(source.path)
        elif ending_of(source.name) == ".zip":
            try:
                self._add_archive(source, depth + 1)
            except InputError as error:
                self.sources.append(Source(source.name, error=str(error)))
        else:
            self.sources.append(source)

    def _add_folder(self, folder: Path) -> None:
        paths = {
            path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()
        }
        root = folder.resolve()
        outside = {name for name, path in paths.items() if not path.resolve().is_relative_to(root)}
        self.skipped += [str(paths.pop(name)) for name in sorted(outside)]
        for name in self._documents(paths, lambda name: _bytes_of(paths[name])):
            self.add(Source.at(paths[name]))

    def _add_archive(self, source: Source, depth: int) -> None:
        limits.check(depth, _ARCHIVES_DEEP, f"levels of archives in {source.name}")
        archive = Archive(source.load(), source.name)
        self._unpacked = archive.size + (self._unpacked if depth > 1 else 0)
        limits.check(self._unpacked, limits.EXPANDED_BYTES, f"bytes unpacked from {source.name}")
        for member in self._documents(sorted(archive.members), archive.read):
            self.add(_member(archive, member), depth)

    def _documents(self, names: Iterable[str], read: Callable[[str], bytes]) -> Iterator[str]:
        """A LaTeX file is part of another if a main file stands beside or above it."""
        visible = [name for name in names if not any(map(_is_clutter, name.split("/")))]

        def peek(name: str) -> bytes:
            try:
                return read(name)
            except InputError:  # reported when the file is read as a document
                return b""

        mains = [name for name in visible if _is_latex(name) and b"\\documentclass" in peek(name)]
        projects = tuple(name.removesuffix(posixpath.basename(name)) for name in mains)
        for name in visible:
            if ending_of(name) not in (*READERS, *UNREADABLE, ".zip"):
                self.skipped.append(name)
            elif ending_of(name) == ".html" and is_own_page(peek(name)):
                continue
            elif name in mains or not (_is_latex(name) and name.startswith(projects)):
                yield name


Paths = PathLike | Source | Iterable[PathLike | Source]


def find_sources(paths: Paths) -> Found:
    found = Found()
    for path in paths if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]:
        source = path if isinstance(path, Source) else Source.at(path)
        before = len(found.sources)
        found.add(source)
        if len(found.sources) == before:
            found.sources.append(
                Source(source.name, error=f"{source.name} holds no document. Readable: {' '.join(READERS)}.")
            )
    return found


def is_own_page(content: bytes) -> bool:
    """Whether this is a report of ours, as when reports are kept beside the submissions."""
    return "· segmentanomaly</title>".encode() in content[:4_096]


def _member(archive: Archive, member: str) -> Source:
    name = f"{archive.name}/{member}"

    def neighbour(relative: str) -> bytes | None:
        path = posixpath.join(posixpath.dirname(member), relative)
        return archive.read(path) if path in archive.members else None

    def unpacked() -> Source:
        content = archive.read(member)
        return Source(
            name,
            content=flattened(content, name, neighbour).encode(errors="replace")
            if _is_latex(name)
            else content,
        )

    return _attempt(name, unpacked)


def _attempt(name: str, make: Callable[[], Source]) -> Source:
    try:
        return make()
    except InputError as error:
        return Source(name, error=str(error))


def _is_latex(name: str) -> bool:
    return READERS.get(ending_of(name)) == "latex"


def _is_clutter(part: str) -> bool:
    return part not in (".", "..") and part.startswith((".", "~$", "__MACOSX"))


def _bytes_of(path: Path) -> bytes:
    try:
        limits.check(size := path.stat().st_size, limits.DOCUMENT_BYTES, f"bytes in {path}")
        with path.open("rb") as stream:  # a pipe has no size
            return stream.read(size or limits.DOCUMENT_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from error
