"""`segmentanomaly reviews`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from segmentanomaly.cli import options
from segmentanomaly.errors import InputError


def _address(parts: list[str]) -> dict[str, object]:
    from segmentanomaly.opinions.cube import Not

    address: dict[str, object] = {}
    for name, sign, value in (part.partition("=") for part in parts):
        if not sign:
            raise InputError(f"Write --where as brand=Acme or user!=Uma, not as {name!r}.")
        if value != "ALL":
            address[name.rstrip("! ").lower()] = Not(value.strip()) if name.endswith("!") else value.strip()
    return address


def reviews(
    table: Annotated[Path, Argument(help="A table of reviews, or a cube that --save wrote.")],
    by: Annotated[
        str | None, Option(help="Drill down by user, product, brand, aspect, place, year, month or day.")
    ] = None,
    where: Annotated[
        list[str] | None,
        Option(metavar="ADDRESS", help="brand=Acme, or user!=Uma for everything but. Repeatable."),
    ] = None,
    measure: Annotated[str | None, Option(help="rating, opinion or overall.")] = None,
    rule: Annotated[
        str | None, Option(help="Your own rule for bias, such as 'n >= 3 and peer_gap < -2'.")
    ] = None,
    also: Annotated[
        list[str] | None, Option(metavar="RULE", help="A rule to add to the others. Repeatable.")
    ] = None,
    skew: Annotated[float, Option(help="Above 1, the default rule asks for more evidence.")] = 1,
    exclude: Annotated[
        list[str] | None, Option(metavar="USER", help="Leave out this reviewer. Repeatable.")
    ] = None,
    restore: Annotated[list[str] | None, Option(metavar="USER", help="Undo that. Repeatable.")] = None,
    exclude_biased: Annotated[
        bool, Option("--exclude-biased", help="Leave out the facts of every finding.")
    ] = False,
    save: Annotated[Path | None, Option(metavar="FILE", help="Save the cube, with its exclusions.")] = None,
    synonyms: Annotated[
        Path | None, Option(metavar="FILE", help="A table with the columns synonym and name.")
    ] = None,
    lexicon: Annotated[
        Path | None, Option(metavar="FILE", help="A table with the columns word, value and perhaps aspect.")
    ] = None,
    user: options.Column = None,
    product: options.Column = None,
    brand: options.Column = None,
    rating: options.Column = None,
    time: options.Column = None,
    place: options.Column = None,
    text: options.Column = None,
    top: options.Top = 20,
    file_format: options.FormatOption = None,
    output: options.Output = None,
    fail_on_unusual: options.FailOnUnusual = False,
) -> None:
    """Sum up ratings and opinions, and find biased reviewers.

    Example: segmentanomaly reviews reviews.csv --by brand --exclude-biased
    """
    from segmentanomaly.cli.output import check_outputs, emit, format_for
    from segmentanomaly.opinions.cube import Cube, word_tables
    from segmentanomaly.opinions.cube.overview import overview

    check_outputs(file_format, output, inputs=[table])  # --save may replace the cube that was opened
    check_outputs(file_format, output, save, inputs=[synonyms, lexicon])
    address = _address(where or [])
    cube = Cube(
        table,
        synonyms=word_tables.synonyms(synonyms) if synonyms else None,
        lexicon=word_tables.lexicon(lexicon) if lexicon else None,
        user=user,
        product=product,
        brand=brand,
        rating=rating,
        time=time,
        place=place,
        text=text,
    )
    for name in restore or ():
        cube.restore(name)
    for name in exclude or ():
        cube.exclude(name)
    findings = cube.biased(rule, also=also or (), measure=measure, skew=skew)
    if exclude_biased:
        cube.exclude(findings)
    if save:
        cube.save(save)
    shown = top if format_for(file_format, output) in (options.Format.TEXT, options.Format.HTML) else None
    emit(overview(cube, findings, measure, by, address, shown), file_format, output, top=top)
    if fail_on_unusual and findings:
        raise Exit(1)
