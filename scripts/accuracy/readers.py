"""How much of the clean prose each real file gives back, and how much else.

Words are matched in runs of four.
"""

import re
import time
from collections import Counter

import numpy as np

from scripts.common import DATA, print_table, records
from segmentanomaly.readers.sources import Source

FILES = ("thesis-a.pdf", "thesis-b.pdf", "book-a.docx", "book-b.epub", "thesis-c-latex/main.tex")


def words_of(text: str) -> list[str]:
    return re.findall(r"[a-z]+", text.lower())


def runs_of(words: list[str]) -> list[tuple[str, ...]]:
    return list(zip(words, words[1:], words[2:], words[3:], strict=False))


def covered(words: list[str], other: list[str]) -> float:
    known = set(runs_of(other))
    places = {start + step for start, run in enumerate(runs_of(words)) if run in known for step in range(4)}
    return len(places) / len(words)


def row(name: str, theses: list[list[str]]) -> list[str]:
    started = time.process_time()
    document = Source.at(DATA / "files" / name).read()
    seconds = time.process_time() - started
    read = words_of(document.prose_text())
    sample = set(runs_of(read[5_000:9_000]))
    clean = max(theses, key=lambda words: len(sample.intersection(runs_of(words))))
    # The clean text stops at about 40,000 words, so the comparison stops where it does.
    known = set(runs_of(clean))
    matched = np.convolve([run in known for run in runs_of(read)], np.ones(100), "same") > 95
    read = read[max(matched.argmax() - 50, 0) : len(read) - matched[::-1].argmax() + 50]
    shared = (Counter(read) & Counter(clean)).total()
    figures = (shared / len(read), shared / len(clean), covered(read, clean), covered(clean, read))
    return [name, *(f"{figure:.1%}" for figure in figures), f"{seconds:.1f}"]


if __name__ == "__main__":
    clean_texts = [
        words_of(thesis["text"]) for split in ("train", "test") for thesis in records(f"{split}/theses")
    ]
    header = ["File", "Word precision", "Word recall", "Precision in runs", "Recall in runs", "Seconds"]
    print_table(header, (row(name, clean_texts) for name in FILES))
