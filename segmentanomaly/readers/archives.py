"""ZIP files, and the XML inside them, within the limits."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from segmentanomaly import limits
from segmentanomaly.errors import InputError


class Archive:
    """Members are read into memory by name, so no path in an archive ever reaches the disk."""

    def __init__(self, content: bytes, name: str, most_bytes: int | None = None) -> None:
        self.name = name
        with self._explained():
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        members = self._zip.infolist()
        limits.check(len(members), limits.ARCHIVE_MEMBERS, f"files in {name}")
        self.size = sum(member.file_size for member in members)
        limits.check(self.size, most_bytes or limits.EXPANDED_BYTES, f"bytes unpacked from {name}")
        self.members = {member.filename: member for member in members if not member.filename.endswith("/")}

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError) as error:
            raise InputError(f"{self.name} is truncated or damaged. Save or download it again.") from error

    def read(self, member: str) -> bytes:
        if member not in self.members:
            raise InputError(f"{self.name} is damaged: it lacks {member}.")
        if self.members[member].flag_bits & 1:
            raise InputError(f"{self.name} is encrypted. Save a copy without a password.")
        with self._explained(), self._zip.open(member) as stream:
            return stream.read(self.members[member].file_size)

    def xml(self, member: str) -> Any:
        if member in self.members:
            limits.check(
                self.members[member].file_size, limits.MARKUP_BYTES, f"bytes of markup in {self.name}"
            )
        return parse_xml(self.read(member), self.name)


def parse_xml(content: bytes, name: str) -> Any:
    """Entities are never expanded, and nothing is fetched."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"{name} is damaged or nested too deeply: its XML does not parse ({error.msg})."
        ) from error


def local_name(name: object) -> str:
    """A tag or an attribute without its namespace."""
    return str(name).rpartition("}")[2]
