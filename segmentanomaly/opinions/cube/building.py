"""From a table of reviews to the cube's facts."""

import json
from collections.abc import Mapping
from typing import Any

from segmentanomaly.errors import InputError
from segmentanomaly.opinions.cube import schema
from segmentanomaly.opinions.cube.schema import MEASURES
from segmentanomaly.readers.table import Table
from segmentanomaly.readers.table.database import row_count, storable

_LARGEST_RATING = 1e100  # squares are summed
NAMES = {
    "user": (
        "user reviewer",
        "userid reviewerid",
        "username reviewername reviewsusername",
        "author customer customerid",
    ),
    "product": ("product", "productid asin", "productname item itemid", "asins candidate"),
    "brand": ("brand", "brandname manufacturer maker"),
    "rating": ("rating", "stars starrating reviewsrating", "overall", "score"),
    "time": ("time date", "reviewdate reviewsdate unixreviewtime timestamp", "reviewtime createdat"),
    "place": ("place", "location", "country", "city region"),
    "text": ("text", "reviewtext reviewstext reviewbody", "review body comment"),
}


def insert(database: Any, table: str, types: dict[str, str], rows: list[tuple[Any, ...]]) -> None:
    """JSON carries many rows in one statement."""
    columns = ", ".join(f"unnest(from_json(?, '[\"{kind}\"]')) AS {name}" for name, kind in types.items())
    values = [json.dumps([row[place] for row in rows]) for place in range(len(types))]
    database.execute(f"CREATE OR REPLACE TEMP TABLE {table} AS SELECT {columns}", values)


def build(table: Table, given: Mapping[str, str | None], synonyms: Mapping[str, str]) -> bool:
    """Turn the table's own database into a cube of ratings. True if there is text still to mine."""
    places = {
        role: (table.need if role == "user" else table.find)(role, given.get(role), names)
        for role, names in NAMES.items()
    }
    if places["product"] is None and places["brand"] is None:
        table.need("product", None, ())
    if places["rating"] is None and places["text"] is None:
        table.need("rating", None, ())
    database = table.database
    cells = {
        role: "NULL::VARCHAR" if place is None else f"nullif(trim(c{place}), '')"
        for role, place in places.items()
    }
    for role, read, what in (("rating", table.number, "a number"), ("time", table.time, "a date")):
        if (place := places[role]) is not None:
            cells[role] = read(place)
            table.check(place, cells[role], what)
    schema.create_tables(database)
    insert(database, "synonyms", {"other": "VARCHAR", "usual": "VARCHAR"}, list(synonyms.items()))
    coded = [role for role in schema.NAMED if places.get(role) is not None]
    joins = ""
    for role in coded:
        # Spellings that differ only in letter case are one name, except for users, whose ids may.
        key = "spelling" if role == "user" else "lower(coalesce(usual, spelling))"
        database.execute(
            f"""
            CREATE TEMP TABLE {role}_codes AS
                SELECT spelling, coalesce(usual, spelling) AS name, uses,
                    dense_rank() OVER (ORDER BY {key})::INTEGER AS code
                FROM (SELECT {cells[role]} AS spelling, count(*) AS uses FROM cells GROUP BY ALL)
                LEFT JOIN synonyms ON other = lower(spelling) WHERE spelling NOTNULL;
            INSERT INTO names
                SELECT '{role}', code, first(name ORDER BY uses DESC, name)
                FROM {role}_codes GROUP BY code ORDER BY code
            """
        )
        joins += f" LEFT JOIN {role}_codes ON {role}_codes.spelling = {cells[role]}"
    codes = ", ".join(
        f"{f'{role}_codes.code' if role in coded else 'NULL::INTEGER'} AS {role}" for role in schema.NAMED
    )
    database.execute(
        f"""
        CREATE TABLE reviews AS
            SELECT cells.rowid AS id, {codes}, ({cells["time"]})::DATE AS day,
                ({cells["rating"]})::DOUBLE AS value, {cells["text"]} AS text
            FROM cells{joins};
        INSERT INTO facts
            SELECT id, {MEASURES["rating"]}, user, product, brand, aspect, place, day, value
            FROM reviews WHERE value NOTNULL ORDER BY user, brand, product;
        DROP TABLE cells;
        DELETE FROM reviews WHERE text ISNULL
        """
    )
    unrated = len(table) - row_count(database, "facts")
    notes = [*table.notes, *([f"Reviews without stars: {unrated:,}."] if unrated else [])]
    database.execute(
        "INSERT INTO about VALUES (?, ?, ?, ?)", [schema.FORMAT, schema.VERSION, storable(table.name), notes]
    )
    has_text = bool(row_count(database, "reviews"))
    if unrated == len(table) and not has_text:
        raise InputError(f"{table.name} has neither a rating nor any text.")
    return has_text


def scale_of(database: Any, measure: str) -> tuple[float, float]:
    """Ratings that nearly all lie between 1 and 5 are taken to be on that scale."""
    if measure != "rating":
        return -1, 1
    lowest, highest, usual = database.execute(
        "SELECT min(value), max(value), avg((value BETWEEN 1 AND 5)::INT) FROM facts WHERE measure = "
        f"{MEASURES['rating']}"
    ).fetchone()
    if usual is not None and max(-lowest, highest) > _LARGEST_RATING:
        raise InputError(f"The rating {max(lowest, highest, key=abs):g} is too large to compare. Correct it.")
    return (1, 5) if usual is None or usual > 0.98 else (lowest, max(highest, lowest + 1))
