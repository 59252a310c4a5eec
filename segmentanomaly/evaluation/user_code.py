"""Run a user's own code so that it can be repeated, and say in one line where it failed."""

import pickle
import random
import signal
import site
import sysconfig
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from segmentanomaly.errors import InputError

_ONE_AT_A_TIME = threading.RLock()  # the threads of a Dask worker share the global generators


@contextmanager
def seeded(*entropy: int) -> Iterator[None]:
    """Seed the global generators of `random` and `np.random`, and put them back afterwards."""
    seed = int(np.random.SeedSequence(entropy).generate_state(1)[0])
    with _ONE_AT_A_TIME:
        python_state = random.getstate()
        numpy_state = np.random.get_state()  # noqa: NPY002
        random.seed(seed)
        np.random.seed(seed)  # noqa: NPY002
        try:
            yield
        finally:
            random.setstate(python_state)
            np.random.set_state(numpy_state)  # noqa: NPY002


class UserCodeError(InputError):
    """Carries the user's exception out of a worker process, which would drop a `__cause__`."""

    def __init__(self, message: str, original: BaseException) -> None:
        super().__init__(message)
        self.original = original

    def __reduce__(self) -> tuple[Any, ...]:
        try:
            copy = pickle.loads(pickle.dumps(self.original))
        except Exception:  # it holds something that cannot travel
            copy = RuntimeError(repr(self.original))
        copy.add_note("".join(traceback.format_tb(self.original.__traceback__)))
        return UserCodeError, (str(self), copy)


@contextmanager
def reported(failure: str) -> Iterator[None]:
    """Turn whatever the block raises into one line that starts with `failure`."""
    try:
        yield
    except (Exception, SystemExit) as error:
        if isinstance(error, SystemExit) and error.code == 128 + signal.SIGTERM:  # the command was stopped
            raise
        raise UserCodeError(f"{failure}: {_described(error)}.", error) from error


def _described(error: BaseException) -> str:
    places = [(_file_of(frame), line) for frame, line in traceback.walk_tb(error.__traceback__)]
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno or 1))
        message = error.msg
    what = " ".join(f"{type(error).__name__}: {message}".split()).rstrip(".:")
    own = [(file, line) for file, line in places if not _is_library(file)]
    # An installed scorer has no line outside the libraries, so the deepest one must do.
    file, line = (own or places)[-1]
    return what if file.startswith("<frozen") else f"{what} ({file}, line {line})"


def _file_of(frame: FrameType) -> str:
    """Code that was sent to a worker has lost its file's name, but its globals have not."""
    name = frame.f_code.co_filename
    return frame.f_globals.get("__file__", name) if name == "<dynamic-code>" else name


def _is_library(file: str) -> bool:
    this_package = str(Path(__file__).parents[1])
    folders = [
        this_package,
        sysconfig.get_path("stdlib"),
        site.getusersitepackages(),
        *site.getsitepackages(),
    ]
    return file.startswith("<frozen") or any(Path(file).is_relative_to(folder) for folder in folders)
