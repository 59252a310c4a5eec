"""Where the reports of a scan go."""

import re
from pathlib import Path

from segmentanomaly import files
from segmentanomaly.cli.options import Format
from segmentanomaly.cli.output import deliver, emit, format_for, say
from segmentanomaly.documents.overview import Batch
from segmentanomaly.errors import InputError, some
from segmentanomaly.readers.formats import READERS, ending_of
from segmentanomaly.readers.sources import Source, is_own_page
from segmentanomaly.reports.batch import file_stems
from segmentanomaly.reports.data import json_line

_NUMBERED = "[0-9][0-9][0-9]*-*"


def write(
    batch: Batch,
    chosen: Format | None,
    output: Path | None,
    inputs: list[Path],
    top: int | None,
    *,
    is_single: bool,
) -> None:
    to_folder = output is not None and not is_single and _names_a_folder(output)
    file_format = chosen or (Format.HTML if to_folder else format_for(None, output))
    if is_single:
        emit(batch.reports[0], file_format, output, inputs, top=top)
    elif file_format is Format.JSON:
        deliver("".join(map(json_line, (*batch.reports, *batch.failures))), output, inputs)
    elif file_format is Format.HTML and output is not None:
        overview = output / "index.html" if to_folder else output
        if to_folder and overview.is_file() and not is_own_page(overview.read_bytes()):
            raise InputError(f"{overview} is another page, and was left as it is. Choose another folder.")
        _write_pages(batch, overview, inputs)
    else:
        emit(batch, file_format, output, inputs, top=top)
    if not is_single and (output or file_format is not Format.TEXT):
        for note in batch.notes:
            say(note)


def _names_a_folder(path: Path) -> bool:
    """The dot in "Essay 1.2" starts no ending."""
    return path.is_dir() or not (path.exists() or re.fullmatch(r"\.[A-Za-z]\w*", path.suffix))


def _write_pages(batch: Batch, overview: Path, inputs: list[Path]) -> None:
    from segmentanomaly.reports.html import page

    folder = overview.with_name(f"{overview.stem}-reports")
    names = [f"{stem}.html" for stem in file_stems(batch)]
    paths = [folder / name for name in names]
    files.protect([*paths, overview], inputs)
    for report, path in zip(batch.reports, paths, strict=True):
        deliver(page(report, overview=f"../{overview.name}"), path)
    deliver(page(batch, links=[f"{folder.name}/{name}" for name in names]), overview)
    # Those of the overview that was just replaced would pass for current.
    for path in set(folder.glob(f"{_NUMBERED}.html")) - set(paths):
        if is_own_page(path.read_bytes()):
            path.unlink()
    say(f"Wrote {overview}, which links to each report.")


def earlier_copies(folder: Path) -> set[Path]:
    return {path.resolve() for path in folder.glob(f"{_NUMBERED}.docx")}


def _unnumbered(stem: str) -> str:
    return stem.partition("-")[2]


def save_comments(
    batch: Batch, sources: list[Source], target: Path, inputs: list[Path], *, is_single: bool
) -> bool:
    """In a batch, for the flagged Word files. Returns whether each took its comments."""
    from segmentanomaly.reports.word import commented

    words = {source.name: source for source in sources if READERS.get(ending_of(source.name)) == "docx"}
    if not words:
        raise InputError(
            "Comments can be added only to a Word file. For other formats, write an HTML report."
        )
    if is_single:
        deliver(commented(sources[0].load(), batch.reports[0]), target, inputs)
        return True
    flagged = {report.name for report in batch.flagged}
    # A teacher may have edited an earlier copy. Its number shifts as the class grows.
    earlier = {_unnumbered(path.stem) for path in earlier_copies(target)}
    written, kept = 0, 0
    for report, stem in zip(batch.reports, file_stems(batch), strict=True):
        if report.name not in flagged or report.name not in words:
            continue
        if _unnumbered(stem) in earlier:
            kept += 1
            continue
        try:
            deliver(commented(words[report.name].load(), report), target / f"{stem}.docx", inputs)
            written += 1
        except InputError as error:
            say(f"Error: {error}")
    say(f"Flagged Word files copied with comments to {target}: {written}.")
    if kept:
        say(f"Copies from an earlier run, left as they are: {kept}. Delete one to have it written again.")
    if others := sorted(flagged - words.keys()):
        say(f"Flagged, but not Word files: {some(others)}.")
    return written + kept == len(flagged & words.keys())
