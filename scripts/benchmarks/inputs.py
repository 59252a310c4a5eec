"""The benchmark's inputs, made from the test data when first asked for."""

import gzip
import random
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path

import duckdb
import numpy as np

from scripts.common import DATA, records, write_records
from segmentanomaly import scan


@cache
def paragraphs() -> list[str]:
    return [
        part
        for row in records("test/victorian")
        if row["form"] == "prose"
        for part in row["text"].split("\n\n")
    ]


def prose(words: int, first: int = 50) -> str:
    parts, total = [], 0
    while total < words:
        parts.append(paragraphs()[(first + len(parts)) % len(paragraphs())])
        total += len(parts[-1].split())
    return "\n\n".join(parts)


@cache
def covertype() -> np.ndarray:
    return np.loadtxt(DATA / "test/covertype/covtype_sample50k.csv.gz", delimiter=",", skiprows=1)[:, :54]


class Inputs:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def _made(self, name: str, make: Callable[[Path], object]) -> Path:
        if not (path := self.folder / name).exists():
            make(path)
        return path

    def text(self, words: int) -> Path:
        return self._made(f"{words}.txt", lambda path: path.write_text(prose(words)))

    def essays(self, count: int) -> Path:
        def make(folder: Path) -> None:
            folder.mkdir()
            for number in range(count):
                (folder / f"{number}.txt").write_text(prose(2_000, 67 * number))

        return self._made(f"essays-{count}", make)

    def thesis_as_text(self) -> Path:
        return self._made("thesis.txt", lambda path: path.write_text(scan(DATA / "files/thesis-a.pdf").text))

    def matrix(self) -> Path:
        return self._made("covertype.npy", lambda path: np.save(path, covertype()))

    def grown_table(self, rows: int) -> Path:
        """The sample's rows drawn again, with jitter in its ten measured columns."""

        def make(path: Path) -> None:
            draw = np.random.default_rng(0)
            table = covertype()[draw.integers(len(covertype()), size=rows)]
            table[:, :10] += draw.normal(0, 0.05, (rows, 10)) * table[:, :10].std(axis=0)
            np.savetxt(
                path,
                table,
                ["%.1f"] * 10 + ["%d"] * 44,
                ",",
                header=",".join(f"x{i}" for i in range(54)),
                comments="",
            )

        return self._made(f"grown-{rows}.csv", make)

    def posts(self, count: int) -> Path:
        rows = records("test/forum")
        copies = ((rows[n % len(rows)], n // len(rows)) for n in range(count))
        renamed = (
            row | {key: f"{row[key]}/{copy}" for key in ("id", "thread", "author")} for row, copy in copies
        )
        return self._made(f"posts-{count}.jsonl", lambda path: write_records(path, renamed))

    def log(self, lines: int) -> Path:
        """The five systems' lines in turn, each time with other digits."""

        def make(path: Path) -> None:
            draw = random.Random(0)
            texts = [log.read_text().rstrip() + "\n" for log in sorted((DATA / "test/logs").glob("*.log"))]
            with path.open("w") as out:
                for number in range(lines // 2_000):
                    out.write(
                        texts[number % 5].translate(
                            str.maketrans("0123456789", "".join(draw.sample("0123456789", 10)))
                        )
                    )

        return self._made(f"{lines}.log", make)

    def ratings(self, count: int) -> Path:
        query = f"""SELECT 'u' || hash(i, 1) % {count // 10} AS user, 'p' || hash(i, 2) % 5000 AS product,
            'b' || hash(i, 2) % 5000 % 100 AS brand, [1, 2, 3, 4, 4, 4, 5, 5, 5, 5][(hash(i, 3) % 10)::INT +
            1] AS rating,
            DATE '2020-01-01' + (hash(i, 4) % 1500)::INT AS date FROM range({count}) t(i)"""
        return self._made(f"ratings-{count}.csv", lambda path: duckdb.sql(query).write_csv(str(path)))

    def labelled(self, name: str, column: str, count: int) -> Path:
        """Each text joins the halves of two with the same label, so that no two are alike."""

        def make(path: Path) -> None:
            draw = random.Random(0)
            rows = records(f"test/{name}")
            by_label = defaultdict(list)
            for row in rows:
                by_label[row[column]].append(row["text"].split())

            def joined(label: str) -> dict[str, str]:
                first, last = draw.choices(by_label[label], k=2)
                return {"text": " ".join(first[: len(first) // 2] + last[len(last) // 2 :]), "label": label}

            write_records(path, (joined(draw.choice(rows)[column]) for _ in range(count)))

        return self._made(f"{name}-{count}.jsonl", make)

    def unzipped(self, name: str) -> Path:
        return self._made(
            f"{name}.jsonl",
            lambda path: path.write_bytes(gzip.decompress((DATA / f"test/{name}.jsonl.gz").read_bytes())),
        )
