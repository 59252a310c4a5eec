"""`segmentanomaly audit`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from segmentanomaly.cli import options


def audit(
    posts: Annotated[Path, Argument(help="A table of posts, a Stack Exchange dump or a Discourse topic.")],
    alpha: options.Alpha = 0.05,
    top: options.Top = 10,
    text: options.Column = None,
    thread: options.Column = None,
    board: options.Column = None,
    author: options.Column = None,
    time: options.Column = None,
    id: options.Column = None,
    title: options.Column = None,
    link: options.Column = None,
    embeddings: Annotated[
        bool, Option("--embeddings", help="Add a small embedding model, downloaded once.")
    ] = False,
    model: Annotated[str | None, Option(metavar="DIR", help="Take that model from this folder.")] = None,
    file_format: options.FormatOption = None,
    output: options.Output = None,
    fail_on_unusual: options.FailOnUnusual = False,
) -> None:
    """Rank posts that are off topic, or unlike their author's others.

    Example: segmentanomaly audit forum.csv -o audit.html
    """
    from segmentanomaly.cli.output import check_outputs, emit, format_for, say
    from segmentanomaly.posts import audit
    from segmentanomaly.reports.audit import hints

    check_outputs(file_format, output, inputs=[posts])
    result = audit(
        posts,
        alpha=alpha,
        top=top,
        embeddings=model or embeddings,
        text=text,
        thread=thread,
        board=board,
        author=author,
        time=time,
        id=id,
        title=title,
        link=link,
    )
    emit(result, file_format, output, top=top)
    if format_for(file_format, output) is options.Format.CSV:  # which has no place for notes
        for hint in hints(result):
            say(hint)
    if fail_on_unusual and result.flagged:
        raise Exit(1)
