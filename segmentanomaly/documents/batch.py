"""Scan a class at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from segmentanomaly.documents.options import Options
from segmentanomaly.documents.overview import Batch, Failure
from segmentanomaly.documents.report import Report
from segmentanomaly.documents.scan import read_known, scan_document
from segmentanomaly.documents.shared import (
    COPY_NOTE,
    Prints,
    fingerprints,
    near_copies,
    shared_hashes,
    without_shared,
)
from segmentanomaly.documents.students import EarlierWork, student_of
from segmentanomaly.errors import InputError
from segmentanomaly.files import PathLike
from segmentanomaly.parallel import Progress, map_jobs
from segmentanomaly.readers.kinds import kept_kinds
from segmentanomaly.readers.sources import Found, Paths, Source, find_sources
from segmentanomaly.text.document import Document

_BYTES_WORTH_A_WORKER = 1_000_000  # less is scanned before another process could start


def q_values(p_values: Sequence[float]) -> list[float]:
    """Benjamini and Hochberg's."""
    order = np.argsort(p_values)[::-1]
    adjusted = np.minimum.accumulate(np.take(p_values, order) * len(order) / np.arange(len(order), 0, -1))
    return adjusted[np.argsort(order)].tolist()


def _with_q_values(reports: Sequence[Report]) -> tuple[Report, ...]:
    adjusted = iter(q_values([report.p_value for report in reports if report.p_value is not None]))
    return tuple(
        report if report.p_value is None else replace(report, q_value=next(adjusted)) for report in reports
    )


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
    except Exception as error:
        # A damaged file can fail anywhere inside a library, and must not stop the rest.
        return Failure(source.name, f"{source.name} seems damaged, and could not be read: {error!r}.")
    known = []
    notes = ["No earlier work was found under this student's name."] if earlier == [] else []
    for other in earlier or ():
        try:
            known += read_known(other, options)
        except InputError as error:
            notes.append(f"Earlier work was left out: {error}")
    return _Read(document.with_notes(notes), known, fingerprints(document) if compare else [])


def _compared(read: Sequence[_Read], *, set_aside: bool) -> Iterator[Document]:
    """The documents, without what the class shares, and with a note on those that are copies."""
    hashes = [{value for _, _, value in each.prints} for each in read]
    shared = shared_hashes(hashes)
    copies = near_copies([own - shared for own in hashes])
    for place, each in enumerate(read):
        document = without_shared(each.document, each.prints, shared) if set_aside else each.document
        if place in copies:
            original = read[copies[place]].document.name
            document = document.with_notes([f"{COPY_NOTE} {original}."])
        yield document


def _without_a_document(found: Found) -> list[Failure]:
    """Students whose every file was skipped. They must not drop out of the class unseen."""
    students = [student_of(source.name) for source in found.sources]
    if 2 * students.count(None) >= len(students):  # not a platform's export
        return []
    seen = set(students)
    return [
        Failure(name, f"{name} is no readable document, and this student handed in no other.")
        for name in found.skipped
        if (student := student_of(name)) and student not in seen
    ]


def _scan(options: Options, job: tuple[Document, list[Document]]) -> Report | Failure:
    try:
        return scan_document(job[0], options, job[1])
    except InputError as error:
        return Failure(job[0].name, str(error))


def scan_many(
    paths: Paths | Found,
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
    found = paths if isinstance(paths, Found) else find_sources(paths)
    sources = found.sources
    known = read_known(reference, chosen)
    students = EarlierWork(Path(earlier), [source.name for source in sources]) if earlier else None
    is_small = len(sources) < 2 or sum(source.size for source in sources) < _BYTES_WORTH_A_WORKER
    if workers is None and is_small:
        workers = 1

    def sent(source: Source) -> Source:
        return source.loaded() if scheduler else source

    def earlier_of(source: Source) -> list[Source] | None:
        return list(map(sent, find_sources(students.of(source.name)).sources)) if students else None

    def run(work: Any, jobs: Iterable[Any], first: int, share: int) -> list[Any]:
        outcomes = []
        for outcome in map_jobs(work, jobs, workers=workers, scheduler=scheduler):
            outcomes.append(outcome)
            if progress:
                progress(first + share * len(outcomes), 4 * len(sources))
        return outcomes

    jobs = ((sent(source), earlier_of(source)) for source in sources)
    outcomes = run(partial(_read, chosen, len(sources) > 1), jobs, 0, 1)
    read = [outcome for outcome in outcomes if isinstance(outcome, _Read)]
    documents = _compared(read, set_aside="shared" not in kept_kinds(chosen.keep))
    norms = (known + each.known for each in read)
    outcomes += run(partial(_scan, chosen), zip(documents, norms, strict=True), len(sources), 3)

    failures = [outcome for outcome in outcomes if isinstance(outcome, Failure)]
    return Batch(
        reports=_with_q_values([outcome for outcome in outcomes if isinstance(outcome, Report)]),
        failures=(*failures, *_without_a_document(found)),
        skipped=tuple(found.skipped),
        notes=tuple(students.notes) if students else (),
    )
