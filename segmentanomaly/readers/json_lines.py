"""JSON Lines files, plain or gzipped."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from segmentanomaly import limits
from segmentanomaly.errors import InputError
from segmentanomaly.readers.decoding import decode


def unzipped(path: Path, limit: int) -> bytes:
    """A file's bytes, unpacked if it is gzipped, and refused past `limit`."""
    try:
        limits.check(path.stat().st_size, limit, f"bytes in {path}")
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from error
    if content.startswith(b"\x1f\x8b"):
        limit = min(limit, limits.EXPANDED_BYTES + limits.GZIP_GROWTH * len(content))
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limit + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"{path} is a damaged or truncated gzip file.") from error
        limits.check(len(content), limit, f"bytes unpacked from {path}")
    return content


def parse_json(text: str, where: str) -> Any:
    try:
        return json.loads(text)
    except RecursionError as error:
        raise InputError(f"{where} is nested too deeply.") from error
    except ValueError as error:
        raise InputError(f"{where} is not valid JSON: {error}.") from error


def json_lines(path: Path) -> Iterator[Any]:
    lines = io.StringIO(decode(unzipped(path, limits.TABLE_BYTES), str(path)), newline=None)
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield parse_json(line, f"Line {number} of {path}")
