"""Where the reports of a scan go."""

from pathlib import Path

from segmentanomaly.cli.options import Format
from segmentanomaly.cli.output import deliver, emit, format_for, say
from segmentanomaly.documents.batch import Batch
from segmentanomaly.errors import InputError
from segmentanomaly.readers.formats import READERS, ending_of
from segmentanomaly.readers.sources import Source
from segmentanomaly.reports.batch import file_stems
from segmentanomaly.reports.data import json_line


def write(
    batch: Batch,
    chosen: Format | None,
    output: Path | None,
    inputs: list[Path],
    top: int | None,
    *,
    is_single: bool,
) -> None:
    to_folder = (
        output is not None and not is_single and (output.is_dir() or not (output.suffix or output.exists()))
    )
    file_format = chosen or (Format.HTML if to_folder else format_for(None, output))
    if is_single:
        emit(batch.reports[0], file_format, output, inputs, top=top)
    elif file_format is Format.JSON:
        deliver("".join(map(json_line, (*batch.reports, *batch.failures))), output, inputs)
    elif file_format is Format.HTML and output is not None:
        _write_pages(batch, output / "index.html" if to_folder else output, inputs)
    else:
        emit(batch, file_format, output, inputs, top=top)


def _write_pages(batch: Batch, overview: Path, inputs: list[Path]) -> None:
    from segmentanomaly.reports.html import page

    links = [f"{overview.stem}-reports/{stem}.html" for stem in file_stems(batch)]
    deliver(page(batch, links=links), overview, inputs)
    for report, link in zip(batch.reports, links, strict=True):
        deliver(page(report), overview.parent / link, inputs)
    say(f"Wrote {overview}, which links to each report.")


def save_comments(
    batch: Batch, sources: list[Source], target: Path, inputs: list[Path], *, is_single: bool
) -> None:
    from segmentanomaly.reports.word import commented

    words = {source.name: source for source in sources if READERS.get(ending_of(source.name)) == "docx"}
    if not words:
        raise InputError(
            "Comments can be added only to a Word file. For other formats, write an HTML report."
        )
    for report, stem in zip(batch.reports, file_stems(batch), strict=True):
        if report.name in words and (is_single or report.passages):
            deliver(
                commented(words[report.name].load(), report),
                target if is_single else target / f"{stem}.docx",
                inputs,
            )
