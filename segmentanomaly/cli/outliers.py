"""`segmentanomaly outliers`."""

from typing import Annotated

from typer import Exit, Option

from segmentanomaly.cli import options
from segmentanomaly.detectors.names import DETECTORS


def outliers(
    table: options.TablePath,
    method: Annotated[str, Option("--method", "-m", help=f"{', '.join(DETECTORS)}.")] = "knn_weight",
    k: options.Neighbours = None,
    distance: Annotated[str, Option(help="euclidean, cityblock or cosine.")] = "euclidean",
    scale: Annotated[bool, Option("--scale/--no-scale", help="Give every column the same spread.")] = True,
    column: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="Compare by this column only. Repeatable.")
    ] = None,
    ignore: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="Leave this column out. Repeatable.")
    ] = None,
    labels: Annotated[
        str | None, Option(metavar="COLUMN", help="It marks the true outliers: report accuracy.")
    ] = None,
    top: options.Top = 10,
    mode: Annotated[
        str, Option(help="exact, or local: score each partition alone, which is approximate.")
    ] = "exact",
    partitions: Annotated[
        int | None, Option(min=1, metavar="N", help="Default: one for each worker, or 4.")
    ] = None,
    contiguous: Annotated[
        bool, Option("--contiguous", help="Deal the rows in blocks, not at random.")
    ] = False,
    workers: options.Workers = 1,
    scheduler: options.Scheduler = None,
    seed: options.Seed = 0,
    plots: options.Plots = None,
    file_format: options.FormatOption = None,
    output: options.Output = None,
    fail_on_unusual: options.FailOnUnusual = False,
) -> None:
    """Rank the rows of a table, and name the columns that make each odd.

    Example: segmentanomaly outliers grades.csv --top 5
    """
    from segmentanomaly import tables
    from segmentanomaly.cli.output import check_outputs, emit, save_plots

    check_outputs(file_format, output, inputs=[table])
    result = tables.outliers(
        table,
        method,
        k=k,
        distance=distance,
        scale=scale,
        columns=column or (),
        ignore=ignore or (),
        labels=labels,
        top=top,
        mode=mode,
        partitions=partitions,
        contiguous=contiguous,
        workers=workers,
        scheduler=scheduler,
        seed=seed,
    )
    emit(result, file_format, output, brief=True)
    save_plots(result, plots)
    if fail_on_unusual and result.isolated_rows:
        raise Exit(1)
