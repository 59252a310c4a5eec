"""Options that mean the same in every command."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"
    HTML = "html"


FormatOption = Annotated[
    Format | None,
    Option("--format", "-f", case_sensitive=False, help="Default: by the ending of --output, else text."),
]
Output = Annotated[Path | None, Option("--output", "-o", help="Write here instead of standard output.")]
Top = Annotated[int, Option("--top", min=1, help="How many of the most unusual to show.")]
Seed = Annotated[int, Option("--seed", min=0, help="Seed for every random step.")]
Workers = Annotated[int | None, Option("--workers", min=1, help="How many local processes to use.")]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
]
FailOnUnusual = Annotated[
    bool, Option("--fail-on-unusual", help="Exit with status 1 if anything is flagged.")
]
