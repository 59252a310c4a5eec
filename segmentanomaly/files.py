"""Writing files so that none is ever half written and no input is overwritten."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from segmentanomaly.errors import InputError

PathLike = str | os.PathLike[str]


def protect(outputs: Iterable[PathLike], inputs: Iterable[PathLike]) -> None:
    """Refuse any output that is one of the inputs, under whatever name."""
    if existing := [output for output in outputs if Path(output).exists()]:
        read = {_identity(path) for path in inputs if Path(path).exists()}
        for output in existing:
            if _identity(output) in read:
                raise InputError(
                    f"{output} is an input, and inputs are never overwritten. Choose another name."
                )


def _identity(path: PathLike) -> tuple[int, int]:
    """What `samefile` compares."""
    status = Path(path).stat()
    return status.st_dev, status.st_ino


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` if the block succeeds."""
    if Path(path).is_dir():
        raise InputError(f"{path} is a folder. Name a file to write.")
    if Path(path).exists() and not Path(path).is_file():  # a device or a pipe must stay one
        yield Path(path)
        return
    target = Path(path).resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = target.with_name(f".{os.getpid()}.{target.name[-200:]}")
    try:
        yield scratch
        with scratch.open("r+b") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


def write(path: PathLike, content: str | bytes) -> None:
    """Write all of `content` (text as UTF-8) or nothing."""
    with replacing(path) as scratch:
        scratch.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
