"""Draw the example tables and the example log. Nothing in them is real."""

import csv
import random
from collections.abc import Iterator
from datetime import date, datetime, timedelta

from scripts.common import ROOT, write_records

FOLDER = ROOT / "corpora/examples"
GOOD = ("excellent", "great", "superb", "reliable", "wonderful", "solid")
BAD = ("terrible", "awful", "poor", "flimsy", "disappointing", "useless")
ASPECTS = ("battery", "screen", "sound", "case", "cable")
PRODUCTS = {
    "Acme One": "Acme",
    "Acme Two": "Acme",
    "Birch Mini": "Birch",
    "Birch Max": "Birch",
    "Cobalt Go": "Cobalt",
    "Cobalt Pro": "Cobalt",
}


def course(draw: random.Random) -> Iterator[dict[str, str]]:
    actions = {
        "viewed page": 10,
        "viewed forum": 4,
        "downloaded file": 3,
        "posted reply": 1,
        "submitted quiz": 2,
    }
    for step in range(900):
        student = f"s{draw.randrange(1, 21):02}"
        action = draw.choices(list(actions), list(actions.values()))[0]
        action = "opened quiz review" if student == "s17" and step > 60 else action
        level, action = ("error", "grade export failed") if step == 700 else ("info", action)
        yield {
            "time": (datetime(2026, 3, 2, 9) + timedelta(minutes=3 * step)).isoformat(),
            "level": level,
            "student": student,
            "action": action,
        }


def grades(draw: random.Random) -> Iterator[tuple[object, ...]]:
    yield "student", "attendance", "homework", "midterm", "exam"
    for number in range(1, 81):
        ability = draw.gauss(64, 9)
        marks = [min(100, round(ability + shift + draw.gauss(0, 4))) for shift in (12, 4, 0, -2)]
        yield f"s{number:03}", *([41, 38, 35, 96] if number == 42 else marks)


def opinion(draw: random.Random, is_good: bool) -> str:
    return " ".join(
        f"The {aspect} is {draw.choice(GOOD if is_good else BAD)}." for aspect in draw.sample(ASPECTS, 2)
    )


def comments(draw: random.Random) -> Iterator[tuple[str, str]]:
    yield "text", "label"
    for number in range(1, 201):
        is_good = draw.random() < 0.6
        yield opinion(draw, is_good), "positive" if is_good != (number % 20 == 0) else "negative"


def reviews(draw: random.Random) -> Iterator[tuple[object, ...]]:
    yield "user", "product", "brand", "rating", "date", "text"
    usual = {"Acme": (3, 4, 4, 5), "Birch": (2, 3, 3, 3), "Cobalt": (3, 4, 4, 4)}
    rows = [
        (f"u{n:02}", p, draw.choice(usual[PRODUCTS[p]]))
        for n in range(1, 41)
        for p in draw.sample(list(PRODUCTS), 3)
    ]
    rows += [("mallory", product, 1 if brand == "Acme" else 4) for product, brand in PRODUCTS.items()]
    rows += [("sid", product, 5) for product in ("Birch Mini", "Birch Max")]
    for user, product, stars in rows:
        day = date(2026, 1, 1) + timedelta(draw.randrange(240))
        yield user, product, PRODUCTS[product], stars, day, opinion(draw, stars + draw.random() > 3.4)


if __name__ == "__main__":
    write_records(FOLDER / "course.jsonl", course(random.Random(0)))
    for table in (grades, comments, reviews):
        with (FOLDER / f"{table.__name__}.csv").open("w", newline="") as out:
            csv.writer(out, lineterminator="\n").writerows(table(random.Random(0)))
