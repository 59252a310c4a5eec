"""The facts that the text of the reviews gives."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from segmentanomaly.opinions.aspects import overall, words
from segmentanomaly.opinions.aspects.extraction import opinions_in
from segmentanomaly.opinions.aspects.sentences import sentences_of
from segmentanomaly.opinions.aspects.sentiment import Lexicon, is_english
from segmentanomaly.opinions.cube.building import insert, scale_of
from segmentanomaly.opinions.cube.schema import MEASURES
from segmentanomaly.readers.table.database import storable

_OPINION_IDS, _OVERALL_IDS = 2**40, 2**41  # a rating's id is its row
# Each review with the name of its product or, failing that, its brand.
_NAMED = """reviews LEFT JOIN names
    ON dimension = if(product ISNULL, 'brand', 'product') AND code = coalesce(product, brand)"""


def mine(database: Any, synonyms: Mapping[str, str], entries: Mapping[tuple[str, str], float]) -> None:
    """Add the opinions in the text, and each review's overall sentiment. `entries` add to the lexicon."""
    query = f"SELECT id, text, value, coalesce(name, '') FROM {_NAMED} ORDER BY id"
    rows = database.execute(query).fetchall()
    english = [row for row in rows if is_english(row[1])]
    if foreign := len(rows) - len(english):
        database.execute(
            "UPDATE about SET notes = list_append(notes, ?)",
            [f"Reviews not in English, whose text gives no facts: {foreign:,}."],
        )
    ids, texts, stars, products = ([row[place] for row in english] for place in range(4))
    general = {word: value for (aspect, word), value in entries.items() if not aspect}
    sentences = sentences_of(texts)
    lexicon = Lexicon(words.opinion_words() | general, words.BY_ASPECT | dict(entries))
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
            storable(o.sentence),
        )
        for o in opinions_in(sentences, products, lexicon, synonyms)
    ]
    lowest, highest = scale_of(database, "rating")
    shares = (np.array(stars, float) - lowest) / (highest - lowest)
    sides = (shares > 0.625).astype(int) - (shares < 0.375)
    unrated = np.flatnonzero(np.isnan(shares))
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
    insert(
        database,
        "said",
        types | {"intensifier": "VARCHAR", "factor": "DOUBLE", "sentence": "VARCHAR"},
        opinions,
    )
    insert(database, "sides", {"id": "BIGINT", "side": "DOUBLE"}, list(zip(ids, sides.tolist(), strict=True)))
    database.execute(
        f"""
        INSERT INTO names
            SELECT 'aspect', row_number() OVER (ORDER BY name), name FROM (SELECT DISTINCT name FROM said);
        INSERT INTO quotes
            SELECT {_OPINION_IDS} + rowid, word, score, intensifier, factor, sentence FROM said;
        INSERT INTO facts
            SELECT {_OPINION_IDS} + said.rowid, {MEASURES["opinion"]}, user,
                if(rival ISNULL, r.product, other.product), if(rival ISNULL, r.brand, other.brand),
                a.code, place, day, said.value
            FROM said JOIN reviews r ON r.id = review
            JOIN names a ON a.dimension = 'aspect' AND a.name = said.name
            LEFT JOIN (
                SELECT name, any_value(product) AS product, mode(brand) AS brand FROM {_NAMED} GROUP BY name
            ) other ON other.name = rival;
        INSERT INTO facts
            SELECT {_OVERALL_IDS} + id, {MEASURES["overall"]}, user, product, brand, NULL, place, day, side
            FROM sides JOIN reviews USING (id)
        """
    )
