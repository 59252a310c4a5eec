"""`audit` on the test forum."""

from collections import defaultdict
from functools import cache

import numpy as np

from scripts.common import DATA, print_table, records
from segmentanomaly import audit, evaluate
from segmentanomaly.posts.cleaning import own_prose
from segmentanomaly.posts.embedding import embed
from segmentanomaly.posts.scoring import thread_scores
from segmentanomaly.posts.terms import terms_of

TRIALS = 1_500
REPEATED_TRIALS = 500


@cache
def embedded(text: str) -> np.ndarray:
    return embed([text])[0]


def with_embeddings(posts: list[str]) -> np.ndarray:
    texts = list(map(own_prose, posts))
    return thread_scores(terms_of(texts), [np.arange(len(texts))], np.array(list(map(embedded, texts))))[0]


def reworded(text: str, vocabulary: list[str], random: np.random.Generator) -> str:
    """With about one word in ten replaced."""
    return " ".join(
        vocabulary[random.integers(len(vocabulary))] if random.random() < 0.1 else word
        for word in text.split()
    )


def repeated_intruder_first(rows: list[dict], *, reword: bool) -> float:
    """How often a post from another thread of the board ranks first when it is posted two or three times."""
    random = np.random.default_rng(1)
    rows = [row | {"text": prose} for row in rows if (prose := own_prose(row["text"]))]
    vocabulary = [word for row in rows for word in row["text"].split()]
    hosts = [posts for posts in threads_of(rows) if len(posts) >= 6]
    firsts = []
    for _ in range(REPEATED_TRIALS):
        host = hosts[random.integers(len(hosts))]
        others = [
            row for row in rows if row["board"] == host[0]["board"] and row["thread"] != host[0]["thread"]
        ]
        intruder = others[random.integers(len(others))]["text"]
        copies = [
            reworded(intruder, vocabulary, random) if reword else intruder
            for _ in range(random.integers(1, 3))
        ]
        scores = audit([*(row["text"] for row in host), intruder, *copies]).scores
        firsts.append(scores.argmax() >= len(host))
    return float(np.mean(firsts))


def threads_of(rows: list[dict]) -> list[list[dict]]:
    threads = defaultdict(list)
    for row in rows:
        threads[row["thread"]].append(row)
    return list(threads.values())


if __name__ == "__main__":
    outcomes = [
        *evaluate("thread", ["auto", with_embeddings], trials=TRIALS, data=DATA, seed=1).outcomes,
        *evaluate("author", trials=500, data=DATA).outcomes,
    ]
    forum = records("test/forum")
    print_table(
        ["Task", "Scorer", "Top-1"],
        [
            *(
                [o.task, o.method, "{:.1%} ({:.1%} to {:.1%})".format(o.top[1], *o.intervals[1])]
                for o in outcomes
            ),
            *(
                [
                    f"thread, posted 2 or 3 times{how}",
                    "auto",
                    f"{repeated_intruder_first(forum, reword=reword):.1%}",
                ]
                for how, reword in (("", False), (", reworded", True))
            ),
        ],
    )
    threads = [[row["text"] for row in posts] for posts in threads_of(forum)]
    for fewest in (3, 6):
        flags = [bool(audit(posts).flagged) for posts in threads if len(posts) >= fewest]
        print(
            f"Untouched threads of {fewest} posts or more that get a flag: {np.mean(flags):.1%} of "
            f"{len(flags)}"
        )
    print(
        "Rank correlation of score with length: "
        f"{audit(DATA / 'test/forum.jsonl.gz').length_correlation:+.2f}"
    )
