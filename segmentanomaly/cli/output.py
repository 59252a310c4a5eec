"""Results to standard output or a file, and progress to standard error."""

import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from segmentanomaly import files
from segmentanomaly.cli.options import Format
from segmentanomaly.errors import InputError
from segmentanomaly.reports import terminal, view_of
from segmentanomaly.reports.data import csv_text, json_line
from segmentanomaly.reports.tabular import show_grids
from segmentanomaly.results import Result

_BY_ENDING = {
    ".json": Format.JSON,
    ".jsonl": Format.JSON,
    ".csv": Format.CSV,
    ".html": Format.HTML,
    ".htm": Format.HTML,
}
# Plain text under one of these names would only look like a damaged file.
_OTHER_FORMATS = ".xlsx .xls .ods .tsv .parquet .pdf .docx .doc .odt .rtf .tex .xml .png .svg .zip .gz"


def format_for(chosen: Format | None, output: Path | None) -> Format:
    ending = output.suffix.lower() if output else ""
    if chosen is None and ending in _OTHER_FORMATS.split():
        raise InputError(f"{ending} files cannot be written. End {output} in .csv, .json, .html or .txt.")
    return chosen or _BY_ENDING.get(ending, Format.TEXT)


def check_outputs(
    chosen: Format | None,
    output: Path | None,
    *others: Path | None,
    inputs: Iterable[files.PathLike | None] = (),
) -> None:
    """Before any work is done: each file to write must be its own, and none of the inputs."""
    paths = list(filter(None, (output, *others)))
    files.protect(paths, filter(None, inputs))
    taken = set()
    for path in paths:
        if path.resolve() in taken and not path.is_char_device():
            raise InputError(f"{path} is named for two outputs. Give each a file of its own.")
        taken.add(path.resolve())
    format_for(chosen, output)


def _show(result: Result, file: IO[str], options: dict[str, Any]) -> None:
    view, console = view_of(result), terminal.console(file)
    if hasattr(view, "show"):
        view.show(result, console, **options)
    else:
        show_grids(view.grids(result, **options), console)


def rendered(result: Result, file_format: Format, **view_options: Any) -> str:
    if file_format is Format.JSON:
        return json_line(result)
    if file_format is Format.CSV:
        return csv_text(result.columns(), result.rows())
    if file_format is Format.HTML:
        from segmentanomaly.reports.html import page

        return page(result)
    text = io.StringIO()
    _show(result, text, view_options)
    return text.getvalue()


def deliver(content: str | bytes, output: Path | None, inputs: Iterable[files.PathLike] = ()) -> None:
    if output is None:
        sys.stdout.buffer.write(content.encode(errors="replace") if isinstance(content, str) else content)
    else:
        files.protect([output], inputs)
        files.write(output, content)


def emit(
    result: Result,
    chosen: Format | None,
    output: Path | None,
    inputs: Iterable[files.PathLike] = (),
    **view_options: Any,
) -> None:
    """Write a result in the format asked for. `view_options` go to the terminal view's `show`."""
    file_format = format_for(chosen, output)
    if file_format is Format.TEXT and output is None:
        _show(result, sys.stdout, view_options)
    else:
        deliver(rendered(result, file_format, **view_options), output, inputs)


def save_plots(result: Result, folder: Path | None) -> None:
    if folder is not None:
        from segmentanomaly.reports.charts import image

        for name, drawing in view_of(result).plots(result).items():
            files.write(folder / (re.sub(r"\W+", "-", name.lower()) + ".png"), image(drawing))


def say(message: object) -> None:
    """One line on standard error."""
    print(terminal.plain(message), file=sys.stderr)


@contextmanager
def progress(description: str) -> Iterator[Callable[[int, int], None]]:
    """Yield a `(done, total)` callback that moves a bar, when standard error is a terminal."""
    from rich.progress import Progress

    console = terminal.console(stderr=True)
    with Progress(
        console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
