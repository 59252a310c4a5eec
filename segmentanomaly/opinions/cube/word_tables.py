"""A user's own synonyms and opinion words."""

from segmentanomaly.files import PathLike
from segmentanomaly.readers.table import read_table


def synonyms(path: PathLike) -> dict[str, str]:
    table = read_table(path)
    pairs = zip(*(table.texts(table.named(name)) for name in ("synonym", "name")), strict=True)
    return {other.strip(): usual.strip() for other, usual in pairs if other.strip() and usual.strip()}


def lexicon(path: PathLike) -> dict[tuple[str, str], float]:
    table = read_table(path)
    column = table.named("value")
    aspect = table.find("aspect", None, ("aspect",))
    table.check(column, number := table.number(column), "a number")
    rows = zip(
        [""] * len(table) if aspect is None else table.texts(aspect),
        table.texts(table.named("word")),
        table.values(f"coalesce({number}, 0)"),
        strict=True,
    )
    return {(own.strip().lower(), word.strip().lower()): float(value) for own, word, value in rows}
