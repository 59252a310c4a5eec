"""False alarms and detections of `scan` on the test set.

An argument names a PNG of promised against observed.
"""

import sys
from collections.abc import Iterator
from functools import cache

import numpy as np

from scripts.common import DATA, print_table, records
from segmentanomaly import scan_text
from segmentanomaly.documents.report import Report
from segmentanomaly.evaluation.drawing import Pool
from segmentanomaly.evaluation.metrics import clustered_interval
from segmentanomaly.files import write
from segmentanomaly.readers.sources import Source
from segmentanomaly.reports import charts

TRIALS, HOST_SEGMENTS = 400, 13  # of 300 words
FILES = {
    "thesis-a.pdf": "Vogt",
    "paper-a.pdf": "Helland",
    "book-a.docx": "Bickerton",
    "book-b.epub": "Enfield",
    "proposal-a.docx": "Vidakovich",
    "chapter-a.odt": "Vidakovich",
    "thesis-c-latex/main.tex": "Ongaro",
    "thesis-d.rtf": "thesis-d",
}
Documents = list[tuple[str, str]]  # author and text


@cache
def works(name: str) -> list[dict]:
    if name == "novels":
        return [row for row in records("test/victorian") if row["form"] == "prose"]
    if name in ("de", "fr", "es"):  # the other half of the authors served for calibration
        rows = records("test/other_languages")
        held_out = {author for _, author in sorted({(row["lang"], row["author"]) for row in rows})[1::2]}
        return [row for row in rows if row["author"] in held_out and row["lang"] == name]
    if name == "files":  # as the readers give them
        paths = [DATA / "files" / name for name in FILES]
        return [
            {"author": author, "text": Source.at(path).read().prose_text()}
            for path, author in zip(paths, FILES.values(), strict=True)
        ]
    if name in ("mt", "llm"):
        rows = records("test/translation" if name == "mt" else "test/human_and_llm")
        return [row | {"author": row["id"]} for row in rows if row["kind"] == name]
    return records(f"test/{name}")


@cache
def pool_of(name: str) -> Pool:
    return Pool(works(name), 300, join=name in ("mt", "llm"))


def excerpts(name: str, count: int) -> Iterator[tuple[str, np.ndarray, np.random.Generator]]:
    pool, random = pool_of(name), np.random.default_rng(0)
    runs = pool.runs(HOST_SEGMENTS)
    for _ in range(count):
        host = pool.draw_run(runs, HOST_SEGMENTS, random)
        yield pool.author_names[pool.authors[host[0]]], host, random


def joined(name: str, host: np.ndarray) -> str:
    return " ".join(" ".join(pool_of(name).texts[i].split()) for i in host)


def rate(flags: list[bool], authors: list[str]) -> str:
    return "{:.1%} ({:.1%} to {:.1%})".format(np.mean(flags), *clustered_interval(flags, authors))


def honest_sets() -> dict[str, Documents]:
    essays = records("test/learner_essays")[1::2]  # the even ones served for calibration
    sets = {
        f"Excerpts of {name}": [(author, joined(name, host)) for author, host, _ in excerpts(name, TRIALS)]
        for name in ("theses", "novels")
    }
    sets |= {
        f"Whole {name}": [(row["author"], row["text"]) for row in works(name)]
        for name in ("theses", "novels")
    }
    sets["Excerpts of the real files"] = [
        (author, joined("files", host)) for author, host, _ in excerpts("files", TRIALS // 2)
    ]
    sets["News articles"] = [(row["id"], row["text"]) for row in works("news")]
    for name, low, high in (("Learner essays", 1, 5), ("Weak writers", 1, 2.5), ("Strong writers", 4, 5)):
        sets[name] = [(row["id"], row["text"]) for row in essays if low <= float(row["overall"]) <= high]
    for code, name in (("de", "German"), ("fr", "French"), ("es", "Spanish")):
        sets[f"Excerpts of {name} novels"] = [
            (author, joined(code, host)) for author, host, _ in excerpts(code, TRIALS // 2)
        ]
    return sets


def false_alarms(plot: str | None) -> Iterator[list[object]]:
    drawing, (panel,) = charts.figure(size=(6.4, 4.2))
    levels = np.linspace(0, 0.2, 81)
    for place, (name, documents) in enumerate(honest_sets().items()):
        judged = [(author, p) for author, text in documents if (p := scan_text(text).p_value) is not None]
        authors, p_values = map(list, zip(*judged, strict=True))
        if "writers" not in name and "Whole" not in name:
            panel.plot(
                levels,
                (np.array(p_values) <= levels[:, None]).mean(axis=1),
                "-" if place < 9 else "--",
                label=name,
            )
        yield [name, len(judged), rate([p <= 0.05 for p in p_values], authors)]
    panel.plot(levels, levels, ":", color="black", label="as promised")
    panel.set(xlabel="Promised false-alarm rate (alpha)", ylabel="Observed")
    panel.legend(frameon=False, fontsize=8)
    if plot:
        write(plot, charts.image(drawing))


def found(report: Report, start: int, end: int) -> bool:
    return any(
        (min(p.end, end) - max(p.start, start)) / (max(p.end, end) - min(p.start, start)) >= 0.3
        for p in report.passages
    )


def detection(name: str, source: str, count: int = TRIALS) -> list[str]:
    """One passage of 300 words in about 4,000. Paragraph breaks are removed, so none marks the splice."""
    pool, hits, authors = pool_of(name), [], []
    for author, host, random in excerpts(name, count):
        donor = source if source in ("mt", "llm") else name
        if len(options := pool.intruders(host, source) if donor == name else pool_of(donor).full):
            cut = random.integers(1, HOST_SEGMENTS)
            before = joined(name, host[:cut])
            passage = joined(donor, random.choice(options, 1))
            after = joined(name, host[cut:])
            hits.append(
                found(
                    scan_text(f"{before} {passage} {after}"), len(before) + 1, len(before) + 1 + len(passage)
                )
            )
            authors.append(author)
    return [name, source, rate(hits, authors)]


def with_known_writing(name: str, segments: int) -> list[object]:
    """An essay by the author of the known writing, and one wholly by someone else."""
    pool, flags, authors = pool_of(name), [[], []], []
    for author, host, random in excerpts(name, TRIALS // 2):
        starts = [pool.intruders(host, choice) for choice in ("same_author", "another")]
        starts = [own[np.isin(own + segments - 1, own)] for own in starts]
        if all(map(len, starts)):
            known = Source("known.txt", content=joined(name, host).encode())
            for side, own in zip(flags, starts, strict=True):
                side.append(
                    bool(
                        scan_text(
                            joined(name, random.choice(own) + np.arange(segments)), reference=known
                        ).passages
                    )
                )
            authors.append(author)
    return [name, 300 * segments, *(rate(side, authors) for side in flags)]


if __name__ == "__main__":
    print_table(
        ["Honest documents", "With a verdict", "Flagged at 5%"], false_alarms(next(iter(sys.argv[1:]), None))
    )
    cases = [
        (name, source) for name in ("theses", "novels") for source in ("on_topic", "another", "same_author")
    ]
    cases += [
        ("files", "on_topic", TRIALS // 2),
        ("theses", "mt"),
        ("theses", "llm"),
        *((code, "another", TRIALS // 2) for code in ("de", "fr", "es")),
    ]
    print_table(["Host", "Planted passage", "Flagged"], (detection(*case) for case in cases))
    rows = (with_known_writing(name, segments) for name in ("theses", "novels") for segments in (1, 5))
    print_table(["Known writing", "Words in the essay", "Own essay flagged", "Another's flagged"], rows)
