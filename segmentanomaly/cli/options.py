"""Options that mean the same in every command."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"
    HTML = "html"


FORMAT_HELP = "Default: by the ending of --output, else text."
FormatOption = Annotated[
    Format | None,
    Option("--format", "-f", case_sensitive=False, help=FORMAT_HELP),
]
Output = Annotated[Path | None, Option("--output", "-o", help="Write here instead of standard output.")]
Top = Annotated[int, Option("--top", min=1, metavar="N", help="How many of the most unusual to show.")]
Seed = Annotated[int, Option("--seed", min=0, metavar="N", help="Seed for every random step.")]
Workers = Annotated[
    int | None, Option("--workers", min=1, metavar="N", help="How many local processes to use.")
]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
]
FailOnUnusual = Annotated[
    bool, Option("--fail-on-unusual", help="Exit with status 1 if anything is flagged.")
]
TablePath = Annotated[
    Path, Argument(help="A CSV, TSV, Excel, Parquet or JSON Lines file, or - for standard input.")
]
Column = Annotated[str | None, Option(metavar="COLUMN", help="Default: recognised by its name.")]
Neighbours = Annotated[
    int | None, Option("--k", "-k", metavar="N", help="The number of neighbours. Default: to suit the table.")
]
Plots = Annotated[Path | None, Option("--plots", metavar="DIR", help="Save the charts here as PNG files.")]
Data = Annotated[
    Path | None, Option("--data", metavar="DIR", help="The folder of corpora. Default: the cache.")
]
Distance = Annotated[str, Option("--distance", help="cityblock, euclidean, cosine or pearson.")]
Scale = Annotated[bool, Option("--scale/--no-scale", help="Put each feature between 0 and 1.")]
Groups = Annotated[
    list[str] | None,
    Option(
        "--group",
        metavar="GROUP",
        help="surface, readability, obscurity, part_of_speech, rank_lists or tone. Repeatable.",
    ),
]
SegmentWords = Annotated[int, Option("--words", min=1, metavar="N", help="The size of a segment.")]
ByParagraph = Annotated[bool, Option("--by-paragraph", help="Make each paragraph a segment.")]
Language = Annotated[str | None, Option("--language", help="A code such as en or de. Default: recognise it.")]
Model = Annotated[str | None, Option("--model", help="Take sentences and tags from this spaCy pipeline.")]
Keep = Annotated[
    list[str] | None,
    Option(
        "--keep",
        metavar="KIND",
        help="Score a kind that is set aside, such as quotation, or all. Repeatable.",
    ),
]
Alpha = Annotated[float, Option("--alpha", help="The accepted chance of a false alarm.")]


def listed(values: list[str] | None) -> list[str]:
    """The values of a repeatable option, which may also be joined by commas."""
    return [part.strip() for value in values or () for part in value.split(",") if part.strip()]
