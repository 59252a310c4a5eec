"""`segmentanomaly evaluate`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from segmentanomaly.cli import options
from segmentanomaly.cli.plugins import named_object
from segmentanomaly.errors import InputError


def evaluate(
    tasks: Annotated[
        list[str] | None,
        Argument(
            help="authorship, opinion, genre and translation (the default); novels or theses, each also with "
            "_on_topic or _control; human_translation, llm, thread, author."
        ),
    ] = None,
    method: Annotated[
        list[str] | None, Option("--method", "-m", help="A scorer's name, or file.py:function. Repeatable.")
    ] = None,
    words: Annotated[
        list[int] | None, Option(min=1, help="The size of a segment. Repeatable. Default: 100.")
    ] = None,
    trials: Annotated[int, Option(min=1, help="Trials for each task and size.")] = 500,
    data: options.Data = None,
    hosts: Annotated[Path | None, Option(help="Your own corpus: a folder or a JSON Lines file.")] = None,
    intruders: Annotated[Path | None, Option(help="What to plant in it. Default: its other authors.")] = None,
    export: Annotated[Path | None, Option(help="Save the trials as JSON Lines.")] = None,
    replay: Annotated[Path | None, Option(help="Run saved trials.")] = None,
    distance: options.Distance = "cityblock",
    scale: options.Scale = True,
    group: options.Groups = None,
    seed: options.Seed = 0,
    workers: options.Workers = 1,
    scheduler: options.Scheduler = None,
    plots: options.Plots = None,
    file_format: options.FormatOption = None,
    output: options.Output = None,
) -> None:
    """Plant one segment among fifty, and see where each scorer ranks it.

    Example: segmentanomaly evaluate novels --data DIR -m auto -m txtcompdist
    """
    from segmentanomaly import evaluation, files
    from segmentanomaly.cli.output import emit, progress, save_plots
    from segmentanomaly.evaluation.tasks import GUTHRIES

    if sum(map(bool, (tasks, hosts, replay))) > 1 or (intruders and not hosts):
        raise InputError("Give one of: task names, --hosts (with or without --intruders), or --replay.")
    inputs = [file for path in (hosts, intruders, replay) if path for file in (path, *path.rglob("*"))]
    if export:
        files.protect(export, inputs)
    with progress("Scoring trials") as advance:
        result = evaluation.evaluate(
            (hosts, intruders) if hosts else tasks or list(GUTHRIES),
            [named_object(name) if ":" in name else name for name in options.listed(method) or ["auto"]],
            words or 100,
            trials,
            data,
            seed,
            distance=distance,
            scale=scale,
            groups=options.listed(group),
            export=export,
            replay=replay,
            workers=workers,
            scheduler=scheduler,
            progress=advance,
        )
    emit(result, file_format, output, inputs)
    save_plots(result, plots)
