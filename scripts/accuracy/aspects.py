"""Aspects and polarities against Hu, Liu and Ding's annotations. The argument is train or test."""

import re
import sys
from collections import Counter

import numpy as np

from scripts.common import DATA, print_table
from segmentanomaly.opinions.aspects.extraction import GENERAL, opinions_in
from segmentanomaly.opinions.aspects.sentences import sentences_of, singular
from segmentanomaly.opinions.aspects.sentiment import Lexicon
from segmentanomaly.opinions.aspects.words import WHOLE

_MARK = re.compile(r"([^,\[\]]+)\[([+-])\d?\]((?:\[\w+\])*)")


def name_of(aspect: str) -> str:
    name = " ".join(map(singular, aspect.lower().split()))
    return GENERAL.lower() if name in WHOLE else name


def figures(path: object) -> list[float]:
    lines = [line.partition("##") for line in path.read_text(encoding="latin-1").splitlines() if "##" in line]
    gold = {
        (row, name_of(aspect)): 1 if sign == "+" else -1
        for row, (marks, _, text) in enumerate(lines)
        for aspect, sign, notes in _MARK.findall(marks)
        if aspect.strip().lower() in text.lower() and "[u]" not in notes and "[p]" not in notes
    }
    sentences = sentences_of([text for _, _, text in lines])
    found = {
        (o.review, name_of(o.aspect)): o.value
        for o in opinions_in(sentences, [""] * len(lines), Lexicon(), {})
        if o.aspect != GENERAL
    }
    gold = {key: value for key, value in gold.items() if key[1] != GENERAL.lower()}
    both = found.keys() & gold.keys()
    ours = Counter(name for _, name in found)
    theirs = Counter(name for _, name in gold)
    shared = ours.keys() & theirs.keys()
    return [
        *(len(shared) / len(side) for side in (ours, theirs)),
        *(sum(side[name] for name in shared) / side.total() for side in (ours, theirs)),
        *(len(both) / len(side) for side in (found, gold)),
        float(np.mean([found[key] == gold[key] for key in both])),
    ]


if __name__ == "__main__":
    paths = [path for path in sorted((DATA / sys.argv[1] / "aspects").iterdir()) if path.stem != "README"]
    *shares, polarity = np.mean(list(map(figures, paths)), axis=0)
    units = ("Distinct aspects", "Aspects, weighted by mentions", "Each mention in its sentence")
    rows = [
        (unit, *map("{:.2f}".format, (p, r, 2 * p * r / (p + r))))
        for unit, p, r in zip(units, shares[::2], shares[1::2], strict=True)
    ]
    print_table(["Exact matches, mean over products", "Precision", "Recall", "F1"], rows)
    print(f"Polarity right, of the mentions found: {polarity:.1%}")
