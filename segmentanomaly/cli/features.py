"""`segmentanomaly features`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from segmentanomaly.cli import options


def features(
    file: Annotated[Path, Argument(help="A document, or - for standard input.")],
    words: options.SegmentWords = 100,
    by_paragraph: options.ByParagraph = False,
    group: options.Groups = None,
    categories: Annotated[
        Path | None, Option(help="Your own word lists for tone: on each line a name, then its words.")
    ] = None,
    keep: options.Keep = None,
    language: options.Language = None,
    model: options.Model = None,
    file_format: options.FormatOption = None,
    output: options.Output = None,
) -> None:
    """Give the named style features of each segment of a document.

    Example: segmentanomaly features essay.txt -o features.csv
    """
    from segmentanomaly.cli.output import check_outputs, emit
    from segmentanomaly.features import feature_table
    from segmentanomaly.readers.categories import read_categories
    from segmentanomaly.readers.sources import Source
    from segmentanomaly.text.segments import segments_of

    check_outputs(file_format, output, inputs=[file, categories])
    document = Source.at(file).read(keep=options.listed(keep), language=language)
    segments = segments_of(document.parse(model), None if by_paragraph else words)
    lists = read_categories(categories) if categories else None
    table = feature_table(segments, groups=options.listed(group), categories=lists)
    emit(table, file_format, output)
