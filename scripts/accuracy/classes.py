"""What a teacher sees in a class of 200, of whom 10 have a foreign passage of 300 words."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from scripts.accuracy.verdicts import excerpts, joined, pool_of
from scripts.common import print_table, records
from segmentanomaly import scan_text
from segmentanomaly.documents.batch import q_values

CLASSES, STUDENTS, PLANTED, ALPHA = 10, 200, 10, 0.05
Essay = tuple[str, str]  # as written, and with a foreign passage


def academic() -> Iterator[Essay]:
    """1,800 words of a thesis, and an on-topic passage by another author."""
    for _, host, random in excerpts("theses", CLASSES * STUDENTS):
        passage = random.choice(pool_of("theses").intruders(host[:6], "on_topic"), 1)
        yield (
            joined("theses", host[:6]),
            joined("theses", np.insert(host[:6], random.integers(1, 6), passage)),
        )


def learners() -> Iterator[Essay]:
    """Essays long enough for a verdict, and a passage by a language model."""
    texts = [row["text"] for row in records("test/learner_essays")[1::2] if len(row["text"].split()) > 520]
    random = np.random.default_rng(0)
    for _ in range(CLASSES):
        for place in random.choice(len(texts), STUDENTS, replace=False):
            text = " ".join(texts[place].split())
            cut = text.find(". ", len(text) // 3) + 1
            passage = joined("llm", random.choice(pool_of("llm").full, 1))
            yield text, f"{text[:cut]} {passage} {text[cut:]}"


def row(name: str, essays: Iterator[Essay]) -> list[str]:
    seen = Counter[tuple[bool, str]]()
    for _ in range(CLASSES):
        planted = [student < PLANTED for student in range(STUDENTS)]
        p_values = [scan_text(next(essays)[own]).p_value or 1.0 for own in planted]
        for own, p, q in zip(planted, p_values, q_values(p_values), strict=True):
            seen[own, "flagged" if q <= ALPHA else "within chance" if p <= ALPHA else "nothing"] += 1
    shown = [(own, status) for status in ("flagged", "within chance") for own in (True, False)]
    return [name, *(f"{seen[key] / CLASSES:.1f}" for key in shown)]


if __name__ == "__main__":
    print_table(
        ["Mean of ten classes", "Flagged: planted", "honest", "Within chance: planted", "honest"],
        [row("theses", academic()), row("learners", learners())],
    )
