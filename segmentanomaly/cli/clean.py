"""`segmentanomaly clean`."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from segmentanomaly.cli import options
from segmentanomaly.errors import InputError


def clean(
    table: options.TablePath,
    method: Annotated[
        str, Option("--method", "-m", help="label_noise, lof, subspace_lof or any other detector.")
    ] = "label_noise",
    remove: Annotated[
        float | None, Option(help="The share to remove, such as 0.05. Default: only clear cases.")
    ] = None,
    kept: Annotated[
        Path | None, Option(metavar="FILE", help="Write the kept rows here, as CSV or JSON Lines.")
    ] = None,
    removed: Annotated[Path | None, Option(metavar="FILE", help="Write the removed rows here.")] = None,
    sweep: Annotated[
        bool, Option("--sweep", help="Test whether removing 0 to 10% helps four classifiers.")
    ] = False,
    protocol: Annotated[
        str, Option(help="Of the sweep: honest, or paper, which cleans the test folds too.")
    ] = "honest",
    text: options.Column = None,
    label: options.Column = None,
    k: options.Neighbours = None,
    distance: Annotated[str, Option(help="A detector's: cityblock, euclidean or cosine.")] = "cityblock",
    top: options.Top = 10,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    plots: options.Plots = None,
    file_format: options.FormatOption = None,
    output: options.Output = None,
    fail_on_unusual: options.FailOnUnusual = False,
) -> None:
    """Find the rows of a labelled table whose label is probably wrong.

    Example: segmentanomaly clean comments.csv --kept kept.csv --removed removed.csv
    """
    from segmentanomaly import opinions
    from segmentanomaly.cli.output import check_outputs, deliver, emit, progress, save_plots
    from segmentanomaly.reports.data import records_text

    check_outputs(file_format, output, kept, removed, inputs=[table])
    if sweep and (kept or removed):
        raise InputError("A sweep removes nothing. Leave out --kept and --removed, or --sweep.")
    if sweep:
        with progress("Folds") as advance:
            swept = opinions.sweep(
                table,
                method,
                protocol=protocol,
                text=text,
                label=label,
                k=k,
                distance=distance,
                seed=seed,
                workers=workers,
                progress=advance,
            )
        emit(swept, file_format, output)
        save_plots(swept, plots)
        return
    result = opinions.clean(
        table, method, remove=remove, text=text, label=label, k=k, distance=distance, seed=seed
    )
    if kept or removed:
        header, *parts = result.parted()
        wanted = zip((kept, removed), parts, strict=True)
        contents = {path: records_text(header, rows, path) for path, rows in wanted if path}
        for path, content in contents.items():
            deliver(content, path)
    emit(result, file_format, output, top=top)
    save_plots(result, plots)
    if fail_on_unusual and result.removed:
        raise Exit(1)
