"""The `segmentanomaly` command. Each subcommand imports its libraries only when it runs."""

import gc
import importlib
import os
import signal
import sys
from typing import Annotated

import typer

from segmentanomaly import __version__
from segmentanomaly.cli.scan import with_each_reference_named
from segmentanomaly.errors import InputError
from segmentanomaly.parallel import collect_seldom

COMMANDS = (
    "scan",
    "features",
    "audit",
    "watch",
    "outliers",
    "clean",
    "fuse",
    "reviews",
    "evaluate",
    "corpora",
    "serve",
)

app = typer.Typer(
    name="segmentanomaly",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for name in COMMANDS:
    app.command(name)(getattr(importlib.import_module(f"segmentanomaly.cli.{name}"), name))


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"segmentanomaly {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Find the passage, post, log line or reviewer that does not belong, and say why.

    Example: segmentanomaly scan thesis.pdf
    """


def main() -> None:
    """Run the command. Bad input ends in one line and status 2."""
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    if "scan" in sys.argv[1:2]:
        sys.argv[2:] = with_each_reference_named(sys.argv[2:])
    if sys.argv[1:2] != ["outliers"]:  # elsewhere the matrices are small, and idle threads only burn time
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    collect_seldom()
    # Unwinding, unlike the default, removes half-written scratch files.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        try:
            app()
        finally:
            gc.freeze()  # or Python would search all that is loaded for cycles as it exits
            sys.stdout.flush()
    except Exception as error:
        if str(error) == "Query interrupted":  # DuckDB's form of Ctrl-C
            sys.exit(130)
        if not isinstance(error, InputError | OSError) and not _is_lack_of_memory(error):
            raise
        # Output that could not be written must not fail again as Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(141)
        from segmentanomaly.cli.output import say

        say(f"Error: {_cause(error)}")
        sys.exit(2)


def _is_lack_of_memory(error: Exception) -> bool:
    """As Python and DuckDB report it."""
    return isinstance(error, MemoryError) or type(error).__name__ == "OutOfMemoryException"


def _cause(error: Exception) -> str:
    if _is_lack_of_memory(error):
        return "This input needs more memory than is free."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return str(error)
