"""Fit and calibrate the networks that find an off-topic post, a quarter of the threads held out at a time.

It needs PyTorch.
"""

import numpy as np
import torch

from scripts.common import print_table, records
from scripts.detector.examples import Example
from scripts.detector.levels import reached_by
from scripts.detector.stages import logits_of
from scripts.detector.training import fit, verdict_loss
from segmentanomaly.posts.auditing import spearman
from segmentanomaly.posts.cleaning import own_prose
from segmentanomaly.posts.embedding import embed
from segmentanomaly.posts.evidence import question
from segmentanomaly.posts.scoring import FEWEST, LENGTHS, LONGEST_THREAD, without_length
from segmentanomaly.posts.terms import Terms, terms_of
from segmentanomaly.scorers.learned.network import ensemble
from segmentanomaly.text import shipped

FOLDS, EXAMPLES = 4, 36  # for each thread
SHARES = np.array([1, 0.7, 0.5, 0.3, 0.2, 0.1, 0.05, 0.02, 1e-4])
SAFETY = 1.4  # a few hundred threads show a rate only roughly
LENGTH_REMOVED = 0.75  # of the trend; all of it would overshoot, since short posts are also harder to judge


def examples_of(
    threads: list[np.ndarray], terms: Terms, embeddings: np.ndarray | None, random: np.random.Generator
) -> list[Example]:
    """Threads, whole or in part, and seven in ten with a post from another."""
    posts = np.concatenate(threads)
    sizes = np.array(list(map(len, threads)))
    drawn = {}
    chances = np.minimum(sizes, 6) ** 2 * (sizes >= FEWEST["thread"])
    for place in random.choice(len(threads), EXAMPLES * int((sizes > 1).sum()), p=chances / chances.sum()):
        own = threads[place][: LONGEST_THREAD - 1]
        planted = random.random() < 0.7
        if whole := random.random() < 0.6:
            members = list(own)
        else:
            members = list(
                random.choice(own, random.integers(FEWEST["thread"] - planted, len(own) + 1), replace=False)
            )
        members = [random.choice(np.setdiff1d(posts, threads[place])), *members] if planted else members
        drawn.setdefault(len(members), []).append((members, planted, whole))
    examples = []
    for size, alike in drawn.items():
        rows = np.array([members for members, _, _ in alike])
        asked = question(terms, rows, embeddings)
        for i, (_, planted, whole) in enumerate(alike):
            arrays = {name: getattr(asked, name)[i] for name in ("tiles", "tile_words", "extras")}
            truth = (np.arange(size) == 0) * float(planted)
            examples.append(
                Example(
                    "whole" if whole else "part",
                    "",
                    "another" if planted else "clean",
                    size,
                    0,
                    terms.lengths[rows[i]],
                    truth,
                    arrays,
                )
            )
    return examples


def levels_of(clean: list[tuple[Example, np.ndarray]]) -> dict[str, np.ndarray]:
    highest = np.array([logits.max() for example, logits in clean if example.family == "whole"])
    lengths = np.log(np.concatenate([example.kinds for example, _ in clean]))
    logits = np.concatenate([own for _, own in clean])
    trend = np.polyval(np.polyfit(lengths, logits, 2), np.log(LENGTHS.clip(8, 600)))
    # The score is centred as the board's is: ordinary posts near 0.
    return {
        "shares": SHARES,
        "logits": reached_by(highest, SHARES, SAFETY, tail=0.07),
        "trend": LENGTH_REMOVED * (trend - logits.mean()) + logits.mean(),
    }


def build(name: str, rows: list[dict], terms: Terms, embeddings: np.ndarray | None) -> list[str]:
    random, boards = np.random.default_rng(0), {}
    for place in np.flatnonzero(terms.lengths):
        boards.setdefault(rows[place]["board"], {}).setdefault(rows[place]["thread"], []).append(place)
    by_board = [list(map(np.array, threads.values())) for threads in boards.values()]
    folds = [
        [e for threads in by_board for e in examples_of(threads[k::FOLDS], terms, embeddings, random)]
        for k in range(FOLDS)
    ]
    members = [
        fit([e for other in folds if other is not fold for e in other], verdict_loss, 1, epochs=2, seed=seed)
        for seed, fold in enumerate(folds)
    ]
    judged = [
        (e, logits_of(weights, e)[:, 0]) for weights, fold in zip(members, folds, strict=True) for e in fold
    ]
    clean = [pair for pair in judged if pair[0].sort == "clean"]
    levels = levels_of(clean)
    shipped.save(name, ensemble(members))
    shipped.save(f"{name}_levels", levels)
    trials = [
        (e, logits) for e, logits in judged if e.sort != "clean" and e.family == "whole" and e.words > 6
    ]
    lengths = np.concatenate([e.kinds for e, _ in clean])
    scores = without_length(np.concatenate([logits for _, logits in clean]), lengths, levels["trend"])
    firsts = np.mean(
        [
            (logits.argmax() == 0, without_length(logits, e.kinds, levels["trend"]).argmax() == 0)
            for e, logits in trials
        ],
        axis=0,
    )
    return [name, *(f"{share:.1%}" for share in firsts), f"{spearman(scores, lengths):+.2f}"]


if __name__ == "__main__":
    torch.set_num_threads(1)
    forum = records("train/forum")
    texts = [own_prose(row["text"]) for row in forum]
    counted = terms_of(texts)
    results = (
        build(name, forum, counted, embed(texts) if "embedded" in name else None)
        for name in ("threads", "threads_embedded")
    )
    print_table(
        ["Held-out threads", "Top-1 of the logit", "Top-1 of the score", "Correlation with length"], results
    )
