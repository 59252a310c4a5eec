"""Paragraphs that a page break, a figure or a scanner cut in two."""

import re
from collections import Counter

from segmentanomaly.readers.flow import Aside, Paragraph, finished
from segmentanomaly.readers.kinds import PROSE

_PAGE_NUMBER = re.compile(r"^\d{1,4}\b\s*|\s*\b\d{1,4}$")
_FLOATS = ("caption", "table", "text_box", "footnote", "fragment", "heading")
_LONGEST_INTERRUPTION = 60  # paragraphs


def without_headers(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Take out running headers that a conversion left in the body: short lines, often in mid-sentence."""
    texts = [paragraph.text for paragraph in paragraphs]
    stems = [
        _PAGE_NUMBER.sub("", text) if 0 < len(text) < 70 and not finished(text) else None for text in texts
    ]
    uses = Counter(stems)
    interruptions = Counter[str | None]()
    cut = False
    for stem, text in zip(stems, texts, strict=True):
        interruptions[stem] += cut
        cut = cut if stem is not None or not text else not finished(text)
    for place, (stem, text) in enumerate(zip(stems, texts, strict=True)):
        is_header = (
            stem is not None
            and (not stem or stem[0].isupper())
            and interruptions[stem] >= max(3, uses[stem] / 4)
        )
        if is_header and paragraphs[place].kind in (PROSE, "heading", "text_box"):
            paragraphs[place] = Paragraph(
                asides=[*paragraphs[place].asides, Aside("running_header", text, 0)]
            )
    return paragraphs


def _continues(before: Paragraph, after: Paragraph) -> bool:
    if before.kind != after.kind or not before.pieces or not after.pieces[0][0].islower():
        return False
    return (
        before.length > 30
        and not finished("".join(before.pieces[-3:]))
        and not re.match(r"\w{1,3}[.)] ", after.text)
    )


def mended(paragraphs: list[Paragraph], *, across_floats: bool) -> list[Paragraph]:
    """Join each unfinished paragraph to its lower-case sequel. What stood between leaves the flow."""
    kept: list[Paragraph] = []
    anchor = None
    for paragraph in paragraphs:
        if paragraph.pieces and anchor is not None and _continues(kept[anchor], paragraph):
            for between in kept[anchor + 1 :]:
                for aside in between.asides:
                    kept[anchor].attach(aside.kind, aside.text)
                kept[anchor].attach(between.kind, between.text)
            del kept[anchor + 1 :]
            kept[anchor].absorb(paragraph)
            continue
        if paragraph.pieces and paragraph.kind in (PROSE, "quotation"):
            anchor = len(kept)
        elif paragraph.pieces and not (across_floats and paragraph.kind in _FLOATS):
            anchor = None
        if anchor is not None and len(kept) - anchor > _LONGEST_INTERRUPTION:
            anchor = None
        kept.append(paragraph)
    return kept
