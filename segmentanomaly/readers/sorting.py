"""Tell the author's prose from the rest, and make the Document."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from segmentanomaly import limits
from segmentanomaly.errors import InputError
from segmentanomaly.readers.disguise import disguise_notes, undisguised
from segmentanomaly.readers.flow import Flow, assemble
from segmentanomaly.readers.kinds import PROSE, REASONS, kept_kinds
from segmentanomaly.readers.mending import mended, without_headers
from segmentanomaly.readers.quotations import cited_quotations
from segmentanomaly.readers.sections import kinds_of
from segmentanomaly.text.document import Document, SetAside
from segmentanomaly.text.languages import LANGUAGES
from segmentanomaly.text.languages.recognise import recognise
from segmentanomaly.text.paragraphs import paragraph_spans


def from_text(
    text: str, name: str = "text", *, keep: Iterable[str] = (), language: str | None = None
) -> Document:
    """The document's text is `text`, unchanged."""
    if not isinstance(text, str):
        raise InputError(f"Give the text as a string, not as {type(text).__name__}.")
    limits.check(len(text), limits.DOCUMENT_CHARACTERS, f"characters in {name}")
    kept = kept_kinds(keep)
    code = recognise(text, language)
    notes = disguise_notes(text)
    spans = paragraph_spans(text)
    texts = [text[start:end] for start, end in spans]
    indents = [_indent(text, start, end) for start, end in spans]
    kinds = kinds_of(_legible(texts, notes, code), [PROSE] * len(texts), indents, code)
    marks = [
        SetAside(kind, REASONS[kind], own, *span)
        for kind, own, span in zip(kinds, texts, spans, strict=True)
        if kind != PROSE and kind not in kept
    ]
    return _finished(Document(text, name, notes=tuple(notes), language=code), marks, spans, kept)


def from_flow(flow: Flow, name: str, *, keep: Iterable[str] = (), language: str | None = None) -> Document:
    kept = kept_kinds(keep)
    paragraphs = mended(without_headers(flow.paragraphs), across_floats=False)
    written = [paragraph for paragraph in paragraphs if paragraph.text]
    texts = [paragraph.text for paragraph in written]
    whole = "\n\n".join(texts)
    code = recognise(whole, language)
    notes = disguise_notes(whole)
    kinds = kinds_of(
        _legible(texts, notes, code), [p.kind for p in written], [p.indent for p in written], code
    )
    for paragraph, kind in zip(written, kinds, strict=True):
        paragraph.kind = kind
    text, marks, page_starts = assemble(mended(paragraphs, across_floats=True), kept)
    if hidden := sum(len(mark.text.split()) for mark in marks if mark.kind == "hidden"):
        notes.append(
            f"Hidden or white text was left out: {hidden:,} word{'s' * (hidden > 1)}. It is listed "
            "with what was set aside."
        )
    document = Document(
        text, name, page_starts=tuple(page_starts), notes=(*flow.notes, *notes), language=code
    )
    return _finished(document, marks, paragraph_spans(text), kept)


def _legible(texts: list[str], notes: list[str], language: str) -> list[str]:
    """So that a disguised paragraph cannot pass for another language."""
    return [undisguised(text).strip() or "?" for text in texts] if notes and language in LANGUAGES else texts


def _indent(text: str, start: int, end: int) -> float:
    """In points, for a wrapped paragraph whose every line is indented."""
    if not start or text[start - 1] not in " \t" or len(lines := text[start:end].splitlines()) < 2:
        return 0
    return 6 * min(len(line) - len(line.lstrip()) for line in map(str.expandtabs, lines[1:]))


def _finished(
    document: Document, marks: list[SetAside], spans: Sequence[tuple[int, int]], kept: frozenset[str]
) -> Document:
    text = document.text
    taken = {mark.start for mark in marks if mark.end > mark.start}
    footnotes = sorted(mark.start for mark in marks if mark.kind == "footnote")
    for start, end in () if "quotation" in kept else spans:
        if start not in taken:
            for first, last in cited_quotations(text, start, end, footnotes):
                marks.append(SetAside("quotation", REASONS["quotation"], text[first:last], first, last))
    return document.with_set_aside(
        [replace(mark, page=document.page_at(mark.start)) for mark in marks]
        if document.page_starts
        else marks
    )
