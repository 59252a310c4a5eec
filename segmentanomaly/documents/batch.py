"""Scan a class at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from segmentanomaly.documents.options import Options
from segmentanomaly.documents.report import Report
from segmentanomaly.documents.scan import read_known, scan_document
from segmentanomaly.documents.shared import Prints, fingerprints, shared_hashes, without_shared
from segmentanomaly.documents.students import EarlierWork
from segmentanomaly.errors import InputError
from segmentanomaly.files import PathLike
from segmentanomaly.parallel import Progress, map_jobs
from segmentanomaly.readers.kinds import kept_kinds
from segmentanomaly.readers.sources import Paths, Source, find_sources
from segmentanomaly.results import Result
from segmentanomaly.text.document import Document

_BYTES_WORTH_A_WORKER = 1_000_000  # less is scanned before another process could start


@dataclass(frozen=True)
class Failure(Result):
    """A document that could not be read."""

    kind: ClassVar[str] = "failure"

    name: str
    error: str


@dataclass(frozen=True)
class Batch(Result):
    """Reports in the order given, each with its `q_value`. `skipped` names files that are not documents."""

    kind: ClassVar[str] = "batch"

    reports: tuple[Report, ...]
    failures: tuple[Failure, ...]
    skipped: tuple[str, ...]

    @property
    def flagged(self) -> list[Report]:
        """Those that stay unusual when the false discovery rate of the whole batch is held to alpha."""
        return [
            report for report in self.reports if report.q_value is not None and report.q_value <= report.alpha
        ]

    def columns(self) -> list[str]:
        return ["document", "flagged", "q_value", "p_value", "verdict", "passages", "words", "summary"]

    def rows(self) -> list[dict[str, Any]]:
        flagged = set(map(id, self.flagged))
        rows: list[tuple[Any, ...]] = [
            (r.name, id(r) in flagged, r.q_value, r.p_value, r.verdict, len(r.passages), r.words, r.summary)
            for r in self.reports
        ]
        rows += [
            (failure.name, False, None, None, "unreadable", None, None, failure.error)
            for failure in self.failures
        ]
        return [dict(zip(self.columns(), row, strict=True)) for row in rows]


def q_values(p_values: Sequence[float]) -> list[float]:
    """Benjamini and Hochberg's."""
    order = np.argsort(p_values)[::-1]
    adjusted = np.minimum.accumulate(np.take(p_values, order) * len(order) / np.arange(len(order), 0, -1))
    return adjusted[np.argsort(order)].tolist()


@dataclass(frozen=True)
class _Read:
    document: Document
    known: list[Document]
    prints: Prints


def _read(options: Options, compare: bool, job: tuple[Source, list[Source] | None]) -> _Read | Failure:
    source, earlier = job
    try:
        document = source.read(keep=options.keep, language=options.language)
    except InputError as error:
        return Failure(source.name, str(error))
    except (
        Exception
    ) as error:  # a damaged file can fail anywhere inside a library, and must not stop the rest
        return Failure(source.name, f"{source.name} seems damaged, and could not be read: {error!r}.")
    known, notes = [], ["No earlier work was found under this student's name."] if earlier == [] else []
    for other in earlier or ():
        try:
            known += read_known(other, options)
        except InputError as error:
            notes.append(f"Earlier work was left out: {error}")
    return _Read(
        replace(document, notes=(*document.notes, *notes)), known, fingerprints(document) if compare else []
    )


def _scan(options: Options, job: tuple[Document, list[Document]]) -> Report | Failure:
    try:
        return scan_document(job[0], options, job[1])
    except InputError as error:
        return Failure(job[0].name, str(error))


def scan_many(
    paths: Paths,
    *,
    reference: Paths = (),
    earlier: PathLike | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Batch:
    """Scan files, folders and ZIP archives, by default on all cores. One bad file stops nothing.

    `earlier` is a folder with a folder of known writing for each student. The rest is as in `scan`.
    """
    chosen = Options(**options)
    found = find_sources(paths)
    sources, known, students = (
        found.sources,
        read_known(reference, chosen),
        earlier and EarlierWork(Path(earlier)),
    )
    if workers is None and (
        len(sources) < 2 or sum(source.size for source in sources) < _BYTES_WORTH_A_WORKER
    ):
        workers = 1

    def sent(source: Source) -> Source:
        return source.loaded() if scheduler else source

    def run(work: Any, jobs: Iterable[Any], first: int, share: int) -> list[Any]:
        outcomes = []
        for outcome in map_jobs(work, jobs, workers=workers, scheduler=scheduler):
            outcomes.append(outcome)
            if progress:
                progress(first + share * len(outcomes), 4 * len(sources))
        return outcomes

    compare = len(sources) > 2 and "shared" not in kept_kinds(chosen.keep)
    jobs = (
        (sent(s), [sent(e) for e in find_sources(students.of(s.name)).sources] if students else None)
        for s in sources
    )
    outcomes = run(partial(_read, chosen, compare), jobs, 0, 1)
    read = [outcome for outcome in outcomes if isinstance(outcome, _Read)]
    shared = shared_hashes([each.prints for each in read])
    documents = ((without_shared(each.document, each.prints, shared), known + each.known) for each in read)
    outcomes += run(partial(_scan, chosen), documents, len(sources), 3)

    reports = [outcome for outcome in outcomes if isinstance(outcome, Report)]
    adjusted = iter(q_values([report.p_value for report in reports if report.p_value is not None]))
    return Batch(
        reports=tuple(
            report if report.p_value is None else replace(report, q_value=next(adjusted))
            for report in reports
        ),
        failures=tuple(outcome for outcome in outcomes if isinstance(outcome, Failure)),
        skipped=tuple(found.skipped),
    )
