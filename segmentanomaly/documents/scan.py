"""Scan one document."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from segmentanomaly.documents.options import FEWEST_KNOWN, Options
from segmentanomaly.documents.profile import scored_segments
from segmentanomaly.documents.reasons import Usage, reasons_for
from segmentanomaly.documents.report import Difference, Passage, Report, Verdict
from segmentanomaly.documents.search import Run, search
from segmentanomaly.errors import InputError
from segmentanomaly.files import PathLike
from segmentanomaly.readers.formats import ending_of
from segmentanomaly.readers.sorting import from_text
from segmentanomaly.readers.sources import Paths, Source, find_sources
from segmentanomaly.scorers.learned.views import sentence_bags
from segmentanomaly.text.document import Document
from segmentanomaly.text.languages import language_note
from segmentanomaly.text.prose import Prose, parse

FEWEST_WORDS, FEWEST_WITH_KNOWN = 500, 120  # for a verdict
_LONGEST_PATH = 1_000
_MOST_KNOWN = 80_000  # characters of known writing, spread over its files


def scan(path: PathLike, *, reference: Paths = (), **options: Any) -> Report:
    """Find the passages of a file that differ from the rest. `options` are the fields of `Options`.

    `reference` names files or folders of other writing by the same author, which then sets the norm.
    """
    chosen = Options(**options)
    if "\n" in str(path) or len(str(path)) > _LONGEST_PATH:
        raise InputError("scan takes a file's path. For a text, call scan_text.")
    if Path(path).is_dir() or ending_of(str(path)) == ".zip":
        raise InputError(f"{path} may hold many documents. Call scan_many.")
    document = Source.at(path).read(keep=chosen.keep, language=chosen.language)
    return scan_document(document, chosen, read_known(reference, chosen))


def scan_text(text: str, *, name: str = "text", reference: Paths = (), **options: Any) -> Report:
    """The same as `scan`, for a string. The report's `text` is that string, unchanged."""
    chosen = Options(**options)
    document = from_text(text, name, keep=chosen.keep, language=chosen.language)
    return scan_document(document, chosen, read_known(reference, chosen))


def read_known(reference: Paths, options: Options) -> list[Document]:
    return [
        source.read(keep=options.keep, language=options.language)
        for source in find_sources(reference).sources
    ]


def _known_prose(document: Document, known: Sequence[Document]) -> tuple[Prose | None, tuple[str, ...]]:
    """The known writing, and a note on it. The document itself, or a paragraph of it, cannot vouch for it."""
    if not known:
        return None, ()
    usable = [other for other in known if other.language == document.language]
    paragraphs = [part for other in usable for part in other.prose_text().split("\n\n") if part.strip()]
    own = set(document.prose_text().split("\n\n"))
    paragraphs = [part for part in paragraphs if part not in own]
    step = -(-sum(map(len, paragraphs)) // _MOST_KNOWN)
    sample = "\n\n".join(part for place, part in enumerate(paragraphs) if place // 8 % step == 0)
    prose = parse(sample[: 2 * _MOST_KNOWN], language=document.language)
    if (words := int(prose.word_counts.sum())) < FEWEST_KNOWN:
        return None, (
            f"The known writing was not used: it has {words} words of other prose in this language, "
            f"and {FEWEST_KNOWN} are needed.",
        )
    return prose, (
        f"Compared with {words:,} words of known writing from {', '.join(other.name for other in usable)}.",
    )


@dataclass
class _Explainer:
    document: Document
    prose: Prose
    known: Prose | None

    @cached_property
    def everything(self) -> Usage:
        own = Usage.of(self.prose, 0, len(self.prose))
        return own if self.known is None else own + Usage.of(self.known, 0, len(self.known))

    def passage(self, run: Run, *, style: bool) -> Passage:
        own = Usage.of(self.prose, run.start, run.end)
        start = int(self.prose.starts[run.start])
        elsewhere = "in the known writing" if own.sentences == len(self.prose) else "elsewhere"
        reasons = reasons_for(
            own,
            self.everything - own,
            self.prose.language,
            style=style,
            subject=run.in_subject,
            elsewhere=elsewhere,
        )
        difference: Difference = (
            "subject" if not style else "style and subject" if run.in_subject else "style"
        )
        end = int(self.prose.ends[run.end - 1])
        return Passage(
            start, end, self.document.page_at(start), own.words.total(), run.p_value, difference, reasons
        )


def _summary(passages: Sequence[Passage], words: int, needed: int, has_known: bool) -> tuple[Verdict, str]:
    if words < needed:
        return (
            "too_short",
            f"Too short for a verdict: it has {words} words of prose, and {needed} are needed.",
        )
    if not passages:
        return "nothing_unusual", "Nothing unusual."
    norm = "the known writing" if has_known else "the rest"
    if passages[0].words == words:
        return "unusual_passages", f"The whole text differs in style from {norm}."
    subject = "1 passage differs" if len(passages) == 1 else f"{len(passages)} passages differ"
    return "unusual_passages", f"{subject} in style from {norm}."


def scan_document(document: Document, options: Options, known: Sequence[Document] = ()) -> Report:
    if document.language in ("zh", "ja", "th", "lo", "km"):
        raise InputError(
            f"{document.name} is in a language written without spaces ('{document.language}'), which "
            "cannot be scanned."
        )
    prose = document.parse(options.model)
    known_prose, known_notes = _known_prose(document, known)
    words = int(prose.word_counts.sum())
    needed = FEWEST_WORDS if known_prose is None else FEWEST_WITH_KNOWN
    explainer = _Explainer(document, prose, known_prose)
    findings = (
        search(sentence_bags(prose), options.alpha, sentence_bags(known_prose) if known_prose else None)
        if words >= needed
        else None
    )
    passages = tuple(explainer.passage(run, style=True) for run in findings.flagged) if findings else ()
    verdict, summary = _summary(passages, words, needed, known_prose is not None)
    return Report(
        name=document.name,
        verdict=verdict,
        summary=summary,
        p_value=findings.p_value if findings else None,
        alpha=options.alpha,
        method=options.method,
        language=document.language,
        words=prose.text_words,
        scored_words=words,
        passages=passages,
        subject_changes=tuple(explainer.passage(run, style=False) for run in findings.subject_changes)
        if findings
        else (),
        notes=(*document.notes, *language_note(prose.language), *known_notes),
        segments=scored_segments(
            document, prose, options, findings.sentence_scores if findings else np.zeros((0, 3))
        ),
        set_aside=document.set_aside,
        page_starts=document.page_starts,
        text=document.text,
    )
