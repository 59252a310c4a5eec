"""Time every job through each interface, beside its peer.

Arguments: a working folder, then the names of jobs (by default all), and "alone" to leave out the peers.
"""

import compileall
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx

from scripts.benchmarks.inputs import Inputs
from scripts.benchmarks.measure import command, measure, python
from scripts.common import DATA, ROOT, peer_command, print_table
from segmentanomaly import scan
from segmentanomaly.opinions import Cube, Not

Rows = Iterator[list[str]]
WITH_PEERS = "alone" not in sys.argv


def row(
    name: str, ours: list[str], peer: list[str] | None = None, *, cores: int = 1, scale: float = 1
) -> list[str]:
    """`scale` is how many times larger our input is than the peer's."""
    own = measure(ours, cores)
    other = measure(peer) if peer and WITH_PEERS else None
    theirs = (
        [f"{other.cpu * scale:.1f}{'*' * (scale != 1)}", f"{other.cpu * scale / own.cpu:.1f}"]
        if other
        else ["", ""]
    )
    return [name, f"{own.cpu:.2f}" if cores == 1 else "", f"{own.wall:.2f}", f"{own.megabytes:,.0f}", *theirs]


def timed(name: str, work: Callable[[], object], peer: float | None = None) -> list[str]:
    """The middle of three runs, in a process that has started."""
    seconds = []
    for _ in range(3):
        started = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - started)
    middle = sorted(seconds)[1]
    return [name, "", f"{middle:.3f}", "", *([f"{peer:.1f}", f"{peer / middle:.1f}"] if peer else ["", ""])]


@contextmanager
def served(*options: object) -> Iterator[httpx.Client]:
    with subprocess.Popen(
        command("serve", "--port", 0, "--no-open", *options), stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            yield httpx.Client(
                base_url=server.stderr.readline().split()[2].removesuffix("reviews"),
                timeout=600,
                trust_env=False,
            )
        finally:
            server.send_signal(signal.SIGINT)


def documents(inputs: Inputs) -> Rows:
    yield row("`--help`", command("--help"))
    for words in (3_000, 500_000, 1_200_000):
        yield row(
            f"`scan`, {words:,} words",
            command("scan", inputs.text(words)),
            peer_command("scan", inputs.text(words)),
        )
    yield row("`scan`, 5,000,000 words", command("scan", inputs.text(5_000_000)))
    yield row(
        "`scan -m txtcompdist`, 500,000 words", command("scan", inputs.text(500_000), "-m", "txtcompdist")
    )
    yield row("`features`, 500,000 words", command("features", inputs.text(500_000), "-f", "csv"))
    with served() as page:
        for words in (3_000, 500_000):
            path = inputs.text(words)
            yield timed(f"`scan()`, {words:,} words", lambda path=path: scan(path))
            yield timed(
                f"Page, {words:,} words",
                lambda path=path: page.post(
                    "/pages", files={"file": (path.name, path.read_bytes())}
                ).raise_for_status(),
            )


def files(inputs: Inputs) -> Rows:
    yield row("Thesis, PDF to HTML", command("scan", DATA / "files/thesis-a.pdf", "-f", "html"))
    yield row("Thesis, as plain text", command("scan", inputs.thesis_as_text()))
    yield row(
        "Thesis, PDFium's bare extraction",
        [sys.executable, *peer_command("pdf", DATA / "files/thesis-a.pdf")[1:]],
    )


def batches(inputs: Inputs) -> Rows:
    some = sorted(inputs.essays(500).iterdir())[:250]
    yield row("`scan`, 500 essays", command("scan", inputs.essays(500)), peer_command("scan", *some), scale=2)
    yield row("`scan`, 500 essays, two cores", command("scan", inputs.essays(500)), cores=2)
    yield row("`scan`, 5,000 essays", command("scan", inputs.essays(5_000)))
    yield row("`scan`, 5,000 essays, two cores", command("scan", inputs.essays(5_000)), cores=2)


def experiment(_: Inputs) -> Rows:
    methods = "txtcompdist,meancomp,clustdist,sdedist,pcout,random"
    yield row(
        "`evaluate`, Guthrie's whole experiment",
        command(
            "evaluate", "--data", DATA, "-m", methods, *("--words", 100, "--words", 500, "--words", 1000)
        ),
    )


def tables(inputs: Inputs) -> Rows:
    code = (
        "import numpy; from segmentanomaly.detectors import score_all; "
        f"score_all(numpy.load('{inputs.matrix()}'), 10)"
    )
    yield row("`score_all()`, 50,000 × 54", python(code), peer_command("outliers", inputs.matrix()))
    forest = ("outliers", DATA / "test/covertype/forestcover_odds_286k.csv.gz", "--labels", "is_outlier")
    yield row("`outliers`, 286,048 × 10", command(*forest))
    yield row("`outliers`, the same, two workers", command(*forest, "--workers", 2), cores=2)
    yield row("`outliers`, the same, local mode", command(*forest, "--mode", "local"))
    yield row("`outliers`, 581,012 × 54", command("outliers", inputs.grown_table(581_012)))
    yield row(
        "`outliers`, the same, two workers",
        command("outliers", inputs.grown_table(581_012), "--workers", 2),
        cores=2,
    )


def posts(inputs: Inputs) -> Rows:
    yield row("`audit`, 2,500 posts", command("audit", inputs.posts(2_500)))
    yield row(
        "`audit`, 100,000 posts",
        command("audit", inputs.posts(100_000)),
        peer_command("audit", inputs.posts(2_500)),
        scale=40,
    )


def logs(inputs: Inputs) -> Rows:
    yield row(
        "`watch`, 500,000 lines",
        command("watch", inputs.log(500_000)),
        peer_command("watch", inputs.log(500_000)),
    )
    yield row("`watch`, 5,000,000 lines", command("watch", inputs.log(5_000_000)))


def labels(inputs: Inputs) -> Rows:
    films = inputs.unzipped("movie_reviews")
    yield row("`clean`, 2,000 reviews, against TF-IDF", command("clean", films), peer_command("clean", films))
    yield row(
        "`clean`, the same, against embeddings",
        command("clean", films),
        peer_command("clean", films, "minilm"),
    )
    many_films = inputs.labelled("movie_reviews", "label", 20_000)
    yield row("`clean`, 20,000 reviews", command("clean", many_films), peer_command("clean", many_films))
    tweets = inputs.unzipped("airline_tweets")
    many_tweets = inputs.labelled("airline_tweets", "sentiment", 146_400)
    for count, path in (("14,640", tweets), ("146,400", many_tweets)):
        yield row(f"`fuse`, {count} tweets, two cores", command("fuse", path, "-f", "html"), cores=2)


def sweeps(inputs: Inputs) -> Rows:
    for count in (2_000, 20_000):
        films = inputs.labelled("movie_reviews", "label", count)
        yield row(
            f"`clean --sweep`, {count:,} reviews, two cores", command("clean", films, "--sweep"), cores=2
        )


def reviews(inputs: Inputs) -> Rows:
    yield row(
        "`reviews --by aspect`, 44,851 texts",
        command("reviews", inputs.unzipped("product_reviews"), "--by", "aspect"),
    )
    yield row(
        "`reviews`, 5,000,000 ratings, two cores",
        command("reviews", path := inputs.ratings(5_000_000)),
        cores=2,
    )
    cube = Cube(path)
    yield timed("`Cube.cell()`, everything but one reviewer", lambda: cube.cell(brand="b7", user=Not("u5")))
    yield timed("`Cube.drill()`, by brand", lambda: cube.drill("brand"))
    yield timed("`Cube.exclude()`, then `restore()`", lambda: (cube.exclude("u5"), cube.restore("u5")))
    yield timed(
        "`Cube.biased()`",
        cube.biased,
        float(subprocess.check_output(peer_command("biased", path)).split()[0]) if WITH_PEERS else None,
    )
    with served("--reviews", path) as page:
        yield timed("Reviews page, one brand", lambda: page.get("/reviews?brand=b7").raise_for_status())


JOBS = {
    job.__name__: job
    for job in (documents, files, batches, experiment, tables, posts, logs, labels, sweeps, reviews)
}

if __name__ == "__main__":
    (folder := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
    compileall.compile_dir(ROOT / "segmentanomaly", quiet=1)  # as an installation does, and did for the peers
    chosen = [JOBS[name] for name in sys.argv[2:] if name != "alone"] or JOBS.values()
    header = ["Job", "CPU seconds", "Wall seconds", "MB", "Peer's seconds", "Times the peer's speed"]
    print_table(header, (found for job in chosen for found in job(Inputs(folder))))
