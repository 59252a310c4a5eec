"""Tags, sentence boundaries and passives on the EWT test file. Arguments name spaCy pipelines to compare."""

import gzip
import sys
from dataclasses import dataclass, field

import numpy as np

from scripts.common import DATA, print_table
from segmentanomaly.text.languages import ENGLISH
from segmentanomaly.text.pipelines import annotate
from segmentanomaly.text.prose import parse
from segmentanomaly.text.spellings import Spellings
from segmentanomaly.text.streams import Stream, bounds_of, numbered
from segmentanomaly.text.tagger import TAGS, tag


@dataclass
class Gold:
    text: str = ""
    opens_paragraph: bool = False
    tokens: list[list[str]] = field(default_factory=list)


def gold_sentences() -> list[Gold]:
    sentences = []
    for block in (
        gzip.decompress((DATA / "test/en_ewt-ud-test.conllu.gz").read_bytes()).decode().strip().split("\n\n")
    ):
        lines = block.splitlines()
        text = next(line.removeprefix("# text = ") for line in lines if line.startswith("# text = "))
        tokens = [line.split("\t") for line in lines if line.split("\t")[0].isdigit()]
        sentences.append(Gold(text, "# newpar" in block or "# newdoc" in block, tokens))
    return sentences


def tag_accuracy(gold: list[Gold], model: str | None = None) -> float:
    """On the gold tokens."""
    words = [token[1] for sentence in gold for token in sentence.tokens]
    tokens = Stream(*numbered(words), bounds_of(np.array([len(sentence.tokens) for sentence in gold])))
    if model:
        opens = np.isin(np.arange(len(words)), tokens.bounds)
        found = np.ravel(annotate(model, ENGLISH, [[word] for word in words], opens, opens)[1])
    else:
        found = tag(tokens, Spellings.of(tokens.types))
    return float(
        np.mean(np.array(TAGS)[found] == [token[4] for sentence in gold for token in sentence.tokens])
    )


def precision_and_recall(found: set[int], true: set[int]) -> str:
    return f"{len(found & true) / len(found):.1%}, {len(found & true) / len(true):.1%}"


def row(gold: list[Gold], model: str | None) -> list[str]:
    from segmentanomaly.features.grammar import passive_sentences

    pieces = [("\n\n" if sentence.opens_paragraph else "  ") + sentence.text for sentence in gold]
    starts = bounds_of(np.array(list(map(len, pieces))))[:-1] + 2
    prose = parse("".join(pieces), model=model)
    passives = np.searchsorted(starts, prose.ends[passive_sentences(prose)]) - 1
    true = {i for i, sentence in enumerate(gold) if any(token[7] == "aux:pass" for token in sentence.tokens)}
    boundaries = precision_and_recall(set(prose.starts), set(starts))
    return [
        model or "shipped",
        f"{tag_accuracy(gold, model):.1%}",
        boundaries,
        precision_and_recall(set(passives), true),
    ]


if __name__ == "__main__":
    header = ["Tagger", "Tags right", "Sentences: precision, recall", "Passives: precision, recall"]
    print_table(header, (row(gold_sentences(), model) for model in [None, *sys.argv[1:]]))
