"""`segmentanomaly watch`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from segmentanomaly.cli import options


def watch(
    log: Annotated[Path, Argument(help="Text or JSON Lines. Default: standard input.")] = Path("-"),
    follow: Annotated[bool, Option("--follow", help="Wait for more lines, through rotation.")] = False,
    key: Annotated[
        str | None, Option(help="Who acts: ip, a field's name, or a regular expression with a group.")
    ] = None,
    state: Annotated[
        Path | None, Option(metavar="FILE", help="Keep what was learned here, and resume from it.")
    ] = None,
    every: Annotated[bool, Option("--all", help="Write every entry, not only the alerts.")] = False,
    most_kinds: Annotated[
        int, Option(min=1, metavar="N", help="How many kinds of entry to remember.")
    ] = 10_000,
    file_format: Annotated[
        options.Format | None,
        Option("--format", "-f", case_sensitive=False, metavar="<text|json|csv>", help=options.FORMAT_HELP),
    ] = None,
    output: options.Output = None,
    fail_on_unusual: options.FailOnUnusual = False,
) -> None:
    """Print each odd entry of a log as it arrives.

    Example: segmentanomaly watch /var/log/auth.log --follow --key ip
    """
    from segmentanomaly.cli.watching import run
    from segmentanomaly.streams import Watcher

    watcher = Watcher(key, most_kinds)
    run(watcher, log, state, file_format, output, follow=follow, every=every)
    if fail_on_unusual and watcher.tally["alerts"]:
        raise Exit(1)
