"""`segmentanomaly scan`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from segmentanomaly.cli import options
from segmentanomaly.errors import InputError, some


def with_each_reference_named(arguments: list[str]) -> list[str]:
    """`--reference A B` means `--reference A --reference B`."""
    named: list[str] = []
    for argument in arguments:
        if named[-2:-1] == ["--reference"] and not argument.startswith("-"):
            named.append("--reference")
        named.append(argument)
    return named


def scan(
    paths: Annotated[
        list[Path] | None,
        Argument(
            metavar="FILE_OR_FOLDER", help="Documents, folders or ZIP archives, or - for standard input."
        ),
    ] = None,
    alpha: options.Alpha = 0.05,
    reference: Annotated[
        list[Path] | None, Option(metavar="FILE...", help="Other writing by the same author.")
    ] = None,
    earlier: Annotated[
        Path | None, Option(metavar="DIR", help="A folder with each student's earlier work, by name.")
    ] = None,
    keep: options.Keep = None,
    language: options.Language = None,
    file_format: options.FormatOption = None,
    output: options.Output = None,
    comments: Annotated[
        Path | None,
        Option(metavar="PATH", help="Save a copy of a Word file with comments. For a batch, name a folder."),
    ] = None,
    fail_on_unusual: options.FailOnUnusual = False,
    top: Annotated[
        int | None, Option(min=1, metavar="N", help="Also show this many of the highest-scoring segments.")
    ] = None,
    method: Annotated[
        str,
        Option(
            "--method",
            "-m",
            help=(
                "Scores the segments: auto, style, topic, txtcompdist, meancomp, clustdist, sdedist, "
                "pcout, random or a detector."
            ),
        ),
    ] = "auto",
    words: Annotated[
        int | None, Option(min=1, metavar="N", help="The size of a segment. Default: up to 100.")
    ] = None,
    by_paragraph: options.ByParagraph = False,
    distance: options.Distance = "cityblock",
    scale: options.Scale = True,
    group: options.Groups = None,
    model: options.Model = None,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Find passages that differ in style from the rest of their document.

    Example: segmentanomaly scan thesis.pdf -o report.html
    """
    from segmentanomaly.cli import scan_output
    from segmentanomaly.cli.output import check_outputs, progress, say
    from segmentanomaly.documents.batch import scan_many
    from segmentanomaly.documents.students import student_of
    from segmentanomaly.readers.sources import find_sources

    known = list(reference or ())
    paths = paths or ([known.pop()] if len(known) > 1 else [])
    if not paths:
        raise InputError("Name a document to scan, such as: segmentanomaly scan thesis.pdf")
    found, references = find_sources(paths), find_sources(known)
    if output and output.suffix.lower() == ".docx" and not comments:
        comments, output = output, None
    if comments and not any(path.resolve().is_relative_to(comments.resolve()) for path in paths):
        copies = scan_output.earlier_copies(comments)
        found.sources = [s for s in found.sources if s.path is None or s.path.resolve() not in copies]
    is_single = len(paths) == len(found.sources) == 1 and not paths[0].is_dir()
    if is_single and found.sources[0].path is None and student_of(found.sources[0].name):
        is_single = False  # a class's export, with one student so far
    inputs = [*found.paths, *references.paths, *(earlier.rglob("*") if earlier else ())]
    check_outputs(file_format, output, comments, inputs=[path for path in inputs if path.is_file()])
    with progress("Scanning") as advance:
        batch = scan_many(
            found,
            reference=references.sources,
            earlier=earlier,
            workers=workers,
            scheduler=scheduler,
            progress=advance,
            alpha=alpha,
            keep=options.listed(keep),
            language=language,
            method=method,
            words=words,
            by_paragraph=by_paragraph,
            distance=distance,
            scale=scale,
            groups=options.listed(group) or None,
            model=model,
            seed=seed,
        )
    if not batch.reports and is_single:
        raise InputError(batch.failures[0].error)
    for failure in batch.failures:
        say(f"Error: {failure.error}")
    if batch.skipped:
        say(f"Skipped, as not documents: {some(batch.skipped)}.")
    scan_output.write(batch, file_format, output, inputs, top, is_single=is_single)
    commented = not comments or scan_output.save_comments(
        batch, found.sources, comments, inputs, is_single=is_single
    )
    if batch.failures or not commented:
        raise Exit(2)
    if fail_on_unusual and batch.flagged:
        raise Exit(1)
