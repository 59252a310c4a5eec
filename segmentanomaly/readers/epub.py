"""EPUB books."""

import posixpath
from urllib.parse import unquote

from segmentanomaly import limits
from segmentanomaly.errors import InputError
from segmentanomaly.readers.archives import Archive
from segmentanomaly.readers.decoding import decode
from segmentanomaly.readers.flow import Flow
from segmentanomaly.readers.html import read_markup


def read(content: bytes, name: str) -> Flow:
    archive, flow = Archive(content, name), Flow()
    rootfile = archive.xml("META-INF/container.xml").find(".//{*}rootfile")
    path = "" if rootfile is None else rootfile.get("full-path", "")
    package = archive.xml(path)
    items = {
        item.get("id"): posixpath.normpath(
            posixpath.join(posixpath.dirname(path), unquote(item.get("href", "")))
        )
        for item in package.iter("{*}item")
    }
    spine = {items.get(entry.get("idref"), ""): entry.get("linear") for entry in package.iter("{*}itemref")}
    if "META-INF/encryption.xml" in archive.members:  # fonts alone may be encrypted in an open book
        locked = {
            cipher.get("URI") for cipher in archive.xml("META-INF/encryption.xml").iter("{*}CipherReference")
        }
        if locked & set(spine):
            raise InputError(f"{name} is encrypted. Use a copy without copy protection.")
    size = sum(member.file_size for member_name, member in archive.members.items() if member_name in spine)
    limits.check(size, limits.MARKUP_BYTES, f"bytes of markup in {name}")
    for member, linear in spine.items():
        section = read_markup(decode(archive.read(member), name), name)
        for paragraph in section.paragraphs if linear == "no" else ():
            paragraph.kind = "footnote" if flow.paragraphs else "front_matter"
        flow.paragraphs += section.paragraphs
    return flow
