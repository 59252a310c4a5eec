"""From a table of reviews to the cube's facts."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from segmentanomaly.errors import InputError
from segmentanomaly.opinions.cube import schema
from segmentanomaly.opinions.cube.schema import MEASURES
from segmentanomaly.readers.table import Table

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


def _insert(database: Any, table: str, types: dict[str, str], rows: list[tuple[Any, ...]]) -> None:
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
    database, cells = (
        table.database,
        {
            role: "NULL::VARCHAR" if place is None else f"nullif(trim(c{place}), '')"
            for role, place in places.items()
        },
    )
    for role, read, what in (("rating", table.number, "a number"), ("time", table.time, "a date")):
        if (place := places[role]) is not None:
            cells[role] = read(place)
            table.check(place, cells[role], what)
    for name, columns in schema.TABLES.items():
        database.execute(f"CREATE TABLE {name} ({columns})")
    _insert(database, "synonyms", {"other": "VARCHAR", "usual": "VARCHAR"}, list(synonyms.items()))
    coded = [role for role in schema.NAMED if places.get(role) is not None]
    joins = ""
    for role in coded:
        # Spellings that differ only in letter case are one name, except for users, whose ids may.
        key = "spelling" if role == "user" else "lower(coalesce(usual, spelling))"
        database.execute(
            f"""CREATE TEMP TABLE {role}_codes AS SELECT spelling, coalesce(usual, spelling) AS name, uses,
            dense_rank() OVER (ORDER BY {key})::INTEGER AS code
            FROM (SELECT {cells[role]} AS spelling, count(*) AS uses FROM cells WHERE spelling NOTNULL GROUP
            BY ALL) LEFT JOIN synonyms ON other = lower(spelling);
            INSERT INTO names SELECT '{role}', code, first(name ORDER BY uses DESC, name) FROM {role}_codes
            GROUP BY code ORDER BY code"""
        )
        joins += f" LEFT JOIN {role}_codes ON {role}_codes.spelling = {cells[role]}"
    codes = ", ".join(
        f"{f'{role}_codes.code' if role in coded else 'NULL::INTEGER'} AS {role}" for role in schema.NAMED
    )
    database.execute(
        f"""CREATE TABLE reviews AS SELECT cells.rowid AS id, {codes}, ({cells["time"]})::DATE AS day,
        ({cells["rating"]})::DOUBLE AS value,
        {cells["text"]} AS text FROM cells{joins};
        INSERT INTO facts SELECT id, {MEASURES["rating"]}, user, product, brand, aspect, place, day, value
        FROM reviews WHERE value NOTNULL ORDER BY user, brand, product;
        DROP TABLE cells; DELETE FROM reviews WHERE text ISNULL"""
    )
    unrated = len(table) - database.table("facts").shape[0]
    notes = [*table.notes, *([f"Reviews without stars: {unrated:,}."] if unrated else [])]
    database.execute(
        "INSERT INTO about VALUES (?, ?, ?, ?)", [schema.FORMAT, schema.VERSION, table.name, notes]
    )
    has_text = bool(database.table("reviews").shape[0])
    if unrated == len(table) and not has_text:
        raise InputError(f"{table.name} has neither a rating nor any text.")
    return has_text


def mine(database: Any, synonyms: Mapping[str, str], entries: Mapping[tuple[str, str], float]) -> None:
    """Add the opinions in the text, and each review's overall sentiment. `entries` add to the lexicon."""
    from segmentanomaly.opinions.aspects import overall, words
    from segmentanomaly.opinions.aspects.extraction import opinions_in
    from segmentanomaly.opinions.aspects.sentences import sentences_of
    from segmentanomaly.opinions.aspects.sentiment import Lexicon, is_english

    query = """SELECT id, text, value, coalesce(name, '') FROM reviews LEFT JOIN names
        ON dimension = if(product ISNULL, 'brand', 'product') AND code = coalesce(product, brand) ORDER BY
        id"""
    rows = database.execute(query).fetchall()
    english = [row for row in rows if is_english(row[1])]
    if foreign := len(rows) - len(english):
        database.execute(
            "UPDATE about SET notes = list_append(notes, ?)",
            [f"Reviews not in English, whose text gives no facts: {foreign:,}."],
        )
    ids, texts, stars, products = ([row[place] for row in english] for place in range(4))
    general = {word: value for (aspect, word), value in entries.items() if not aspect}
    sentences, lexicon = (
        sentences_of(texts),
        Lexicon(words.opinion_words() | general, words.BY_ASPECT | dict(entries)),
    )
    opinions = [
        (
            ids[o.review],
            None if o.product == products[o.review] else o.product,
            o.aspect,
            o.value,
            o.cue.word,
            o.score,
            o.cue.intensifier,
            o.cue.factor,
            o.sentence.encode(errors="replace").decode(),
        )
        for o in opinions_in(sentences, products, lexicon, synonyms)
    ]
    lowest, highest = scale_of(database, "rating")
    shares = (np.array(stars, float) - lowest) / (highest - lowest)
    sides, unrated = (shares > 0.625).astype(int) - (shares < 0.375), np.flatnonzero(np.isnan(shares))
    if len(unrated) and min((sides > 0).sum(), (sides < 0).sum()) >= overall.FEWEST_EXAMPLES:
        sides[unrated] = overall.by_classifier(
            [texts[i] for i in np.flatnonzero(sides)], sides[sides != 0], [texts[i] for i in unrated]
        )
    elif len(unrated):
        sides[unrated] = np.array(overall.by_turney(sentences, len(texts), lexicon))[unrated]

    types = {
        "review": "BIGINT",
        "rival": "VARCHAR",
        "name": "VARCHAR",
        "value": "DOUBLE",
        "word": "VARCHAR",
        "score": "DOUBLE",
    }
    _insert(
        database,
        "said",
        types | {"intensifier": "VARCHAR", "factor": "DOUBLE", "sentence": "VARCHAR"},
        opinions,
    )
    _insert(
        database, "sides", {"id": "BIGINT", "side": "DOUBLE"}, list(zip(ids, sides.tolist(), strict=True))
    )
    database.execute(
        f"""INSERT INTO names SELECT 'aspect', row_number() OVER (ORDER BY name), name FROM (SELECT DISTINCT
        name FROM said);
        INSERT INTO quotes SELECT {2**40} + rowid, word, score, intensifier, factor, sentence FROM said;
        INSERT INTO facts SELECT {2**40} + said.rowid, {MEASURES["opinion"]}, user, if(rival ISNULL,
        r.product, other.product),
            if(rival ISNULL, r.brand, other.brand), a.code, place, day, said.value
        FROM said JOIN reviews r ON r.id = review JOIN names a ON a.dimension = 'aspect' AND a.name =
        said.name
        LEFT JOIN (SELECT name, any_value(product) AS product, mode(brand) AS brand FROM reviews JOIN names
            ON dimension = if(product ISNULL, 'brand', 'product') AND code = coalesce(product, brand) GROUP BY
            name) other ON other.name = rival;
        INSERT INTO facts SELECT {2**41} + id, {MEASURES["overall"]}, user, product, brand, NULL, place, day,
        side FROM sides JOIN reviews USING (id)"""
    )


def scale_of(database: Any, measure: str) -> tuple[float, float]:
    """Ratings that nearly all lie between 1 and 5 are taken to be on that scale."""
    if measure != "rating":
        return -1, 1
    lowest, highest, usual = database.execute(
        "SELECT min(value), max(value), avg((value BETWEEN 1 AND 5)::INT) FROM facts WHERE measure = "
        f"{MEASURES['rating']}"
    ).fetchone()
    return (1, 5) if usual is None or usual > 0.98 else (lowest, max(highest, lowest + 1))
