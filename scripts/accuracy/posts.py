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


@cache
def embedded(text: str) -> np.ndarray:
    return embed([text])[0]


def with_embeddings(posts: list[str]) -> np.ndarray:
    texts = list(map(own_prose, posts))
    return thread_scores(terms_of(texts), [np.arange(len(texts))], np.array(list(map(embedded, texts))))[0]


if __name__ == "__main__":
    outcomes = [
        *evaluate("thread", ["auto", with_embeddings], trials=TRIALS, data=DATA, seed=1).outcomes,
        *evaluate("author", trials=500, data=DATA).outcomes,
    ]
    print_table(
        ["Task", "Scorer", "Top-1"],
        ([o.task, o.method, "{:.1%} ({:.1%} to {:.1%})".format(o.top[1], *o.intervals[1])] for o in outcomes),
    )
    threads = defaultdict(list)
    for row in records("test/forum"):
        threads[row["thread"]].append(row["text"])
    for fewest in (3, 6):
        flags = [bool(audit(posts).flagged) for posts in threads.values() if len(posts) >= fewest]
        print(
            f"Untouched threads of {fewest} posts or more that get a flag: {np.mean(flags):.1%} of "
            f"{len(flags)}"
        )
    print(
        "Rank correlation of score with length: "
        f"{audit(DATA / 'test/forum.jsonl.gz').length_correlation:+.2f}"
    )
