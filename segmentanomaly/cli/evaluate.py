"""`segmentanomaly evaluate`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from segmentanomaly.cli import options, plugins
from segmentanomaly.errors import InputError


def evaluate(
    tasks: Annotated[
        list[str] | None,
        Argument(
            metavar="TASK",
            help="authorship, opinion, genre and translation (the default); novels or theses, each also with "
            "_on_topic or _control; human_translation, llm, thread, author.",
        ),
    ] = None,
    method: Annotated[
        list[str] | None,
        Option("--method", "-m", metavar="SCORER", help="A scorer's name, or file.py:function. Repeatable."),
    ] = None,
    words: Annotated[
        list[int] | None, Option(min=1, metavar="N", help="The size of a segment. Repeatable. Default: 100.")
    ] = None,
    trials: Annotated[
        int | None, Option(min=1, metavar="N", help="Trials for each task and size. Default: 500.")
    ] = None,
    data: options.Data = None,
    hosts: Annotated[Path | None, Option(help="Your own corpus: a folder or a JSON Lines file.")] = None,
    intruders: Annotated[Path | None, Option(help="What to plant in it. Default: its other authors.")] = None,
    plant: Annotated[
        list[str] | None,
        Option(
            metavar="KIND",
            help="With --hosts: other (the default), on_topic, or control for the same author. Repeatable.",
        ),
    ] = None,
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

    Example: segmentanomaly evaluate --hosts class --words 8 -m txtcompdist
    """
    from segmentanomaly import evaluation
    from segmentanomaly.cli.output import check_outputs, emit, progress, save_plots
    from segmentanomaly.evaluation.choosing import Request, chosen_tasks, input_files
    from segmentanomaly.evaluation.tasks import GUTHRIES

    if sum(map(bool, (tasks, hosts, replay))) > 1 or (intruders and not hosts):
        raise InputError("Give one of: task names, --hosts (with or without --intruders), or --replay.")
    request: Request = (hosts, intruders) if hosts else tasks or list(GUTHRIES)
    names = options.listed(method) or ["auto"]
    corpora = [replay] if replay else input_files(chosen_tasks(request).values(), data)
    # Standard output is kept clear only if the results go there, so that --export can still use it.
    with progress("Scoring trials") as advance, nullcontext() if output else plugins.printing_aside():
        methods = [_scorer(name, seed) for name in names]
        check_outputs(file_format, output, export, plots, inputs=[*corpora, *plugins.code_files(names)])
        result = evaluation.evaluate(
            None if replay else request,
            methods,
            words or None,
            trials,
            data,
            seed,
            plant=options.listed(plant) or None,
            distance=distance,
            scale=scale,
            groups=options.listed(group),
            export=export,
            replay=replay,
            workers=workers,
            scheduler=scheduler,
            progress=advance,
        )
    emit(result, file_format, output)
    save_plots(result, plots)


def _scorer(name: str, seed: int) -> Any:
    from segmentanomaly.evaluation.user_code import seeded

    if ":" not in name and not name.endswith(".py"):
        return name
    with seeded(seed):  # a file may draw numbers as it loads
        scorer = plugins.named_object(name)
    if not callable(scorer):
        raise InputError(f"{name} is not a function. A scorer takes a list of segments, and returns scores.")
    return scorer
