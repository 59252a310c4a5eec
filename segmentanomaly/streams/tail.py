"""The lines of a file, a growing file or standard input, a batch at a time."""

import codecs
import gzip
import os
import sys
import time
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from segmentanomaly import limits
from segmentanomaly.errors import InputError

_BLOCK, _HEAD, _PAUSE = 2**16, 256, 0.1
_LONGEST = 4 * limits.LINE_CHARACTERS + 4  # bytes


@dataclass
class Position:
    """How far a file has been read. The checksum of its first bytes tells it from its successor."""

    offset: int = 0
    head: int = 0


class _Reader:
    def __init__(self, stream: Any, name: str, position: Position) -> None:
        self.stream = stream
        self.position = position
        self.pending = b""
        self.dropped = 0
        start = stream.peek(_HEAD)[:_HEAD]
        self.encoding = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}.get(
            start[:2], "utf-8"
        )
        if self.encoding == "utf-8" and start.rstrip(b"\0").lstrip(b"\0").count(0) > 2:
            raise InputError(f"{name} is a binary file, not a log.")
        self.newline = ("\r" if b"\r" in start[:-1] and b"\n" not in start else "\n").encode(self.encoding)
        self.start = start
        if not (
            stream.seekable()
            and self._head() == position.head
            and stream.seek(position.offset) == position.offset
        ):
            position.offset = 0

    def _head(self) -> int:
        return zlib.crc32(self.start[: self.position.offset])

    def batch(self, *, final: bool = False) -> list[str] | None:
        """The whole lines that have arrived, or None at the end.

        With `final`, also an unfinished last one.
        """
        block = self.stream.read1(_BLOCK)
        self.start = (
            (self.start[: self.position.offset + len(self.pending)] + block)[:_HEAD]
            if len(self.start) < _HEAD
            else self.start
        )
        data = self.pending + block
        end = (
            len(data)
            if final and not block
            else (data.rfind(self.newline) + 1 or 1 - len(self.newline)) + len(self.newline) - 1
        )
        self.pending = data[end : end + _LONGEST]
        if end:
            self.position.offset += end + self.dropped
            self.dropped = 0
            self.position.head = self._head()
        self.dropped += len(data) - end - len(self.pending)
        text = data[:end].decode(self.encoding, "replace").removeprefix("\ufeff")
        separator = self.newline.decode(self.encoding)
        return text.removesuffix(separator).split(separator) if end else [] if block else None


def _opened(path: Path) -> Any:
    return gzip.open(path) if path.suffix == ".gz" else path.open("rb")


def _is_replaced(path: Path, stream: Any) -> bool:
    try:
        named = path.stat()
    except FileNotFoundError:  # between one file and the next
        return False
    return not os.path.samestat(named, os.fstat(stream.fileno())) or named.st_size < stream.tell()


def batches(path: Path, position: Position, *, follow: bool) -> Iterator[list[str]]:
    """`position` moves with each batch. While nothing arrives, empty batches come."""
    is_file = str(path) != "-" and path.is_file()
    if is_file and path.suffix != ".gz" and path.stat().st_size < position.offset:
        position.offset = 0
    while True:
        try:
            with sys.stdin.buffer if str(path) == "-" else _opened(path) as stream:
                reader = _Reader(stream, str(path), position if is_file else Position())
                while follow and is_file and not _is_replaced(path, stream):
                    if (lines := reader.batch()) is None:
                        time.sleep(_PAUSE)
                    yield lines or []
                while (lines := reader.batch(final=True)) is not None:
                    yield lines
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise InputError(f"{path} is a damaged or truncated gzip file.") from error
        if not (follow and is_file):
            return
        position.offset = position.head = 0
