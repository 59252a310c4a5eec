"""The kind of each paragraph, from its format, its own shape and the section that it is in."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from segmentanomaly.readers.kinds import PROSE
from segmentanomaly.readers.shapes import could_be_reference, reads_as_prose, shape_of

_TITLES = {
    "references": r"(?:list of |selected? |primary |secondary )?(?:references?(?: cited| list)?|bibliography"
    r"|sources)"
    r"|(?:works|literature) cited|literatur(?:verzeichnis)?|quellen(?:verzeichnis)?|bibliogra(?:ph"
    r"|f)[ií][ea]|références|referencias",
    "contents": r"(?:table of )?contents|list of (?:figures|tables|abbreviations|symbols)|(?:\w+ )?index"
    r"|abbreviations"
    r"|inhalt(?:sverzeichnis)?|table des matières|sommaire|índice",
    "front_matter": r"acknowledge?ments?|dedication|(?:author.s |statutory )?declaration(?: of \w+(?: \w+)?)?"
    r"|statement of (?:originality|authorship)|danksagung|remerciements|agradecimientos",
    "footnote": r"(?:end|foot)notes|notes",
}
_TITLE = re.compile(
    r"(?:[\dIVX.]+\s+)?(?:"
    + "|".join(f"(?P<{kind}>{titles})" for kind, titles in _TITLES.items())
    + r")[.:]?",
    re.IGNORECASE,
)
_NOTE_NUMBER = re.compile(r"\[?\d{1,3}[\].) ]")
_THANKS = re.compile(
    r"thank|grat|acknowledg|indebted|support|dedicat|declar|owe|appreciat|dank|merci|gracia|agradec",
    re.IGNORECASE,
)
_EBOOK_EDGE = re.compile(r"\*\*\* ?(START|END) OF TH\w+ PROJECT GUTENBERG")
_LONGEST_FRONT_SECTION = 12_000  # characters
_SHORTEST_ABSTRACT = 400  # characters in a paragraph
_INDENT = 14  # points beyond the usual margin that mark a quotation
_MOST_MARKED = 0.5  # of the text; past it, a table, box or indent is how the document is laid out


def kinds_of(
    texts: Sequence[str], marked: Sequence[str], indents: Sequence[float], language: str
) -> list[str]:
    """`marked` is what the format says of each paragraph. None of the texts is empty."""
    kinds = [
        shape_of(text, language) if kind == PROSE else kind
        for text, kind in zip(texts, _layout(texts, marked), strict=True)
    ]
    _mark_indented(texts, kinds, indents)
    _mark_sections(texts, kinds)
    _mark_runs(texts, kinds)
    return kinds


def _layout(texts: Sequence[str], marked: Sequence[str]) -> list[str]:
    """Prose in a layout table or under the wrong style is still prose."""
    sizes = Counter[str]()
    for text, kind in zip(texts, marked, strict=True):
        sizes[kind] += len(text)
    misused = {
        kind
        for kind in ("table", "text_box", "quotation", "code", "heading")
        if sizes[kind] > _MOST_MARKED * sizes.total()
    }
    if sizes[PROSE] > 3_000:
        misused &= {"table", "text_box"}
    return [
        PROSE
        if (kind in misused and reads_as_prose(text, 8)) or (kind == "heading" and reads_as_prose(text, 40))
        else kind
        for text, kind in zip(texts, marked, strict=True)
    ]


def _mark_indented(texts: Sequence[str], kinds: list[str], indents: Sequence[float]) -> None:
    if not any(indents):
        return
    sizes = Counter[float]()
    for text, kind, indent in zip(texts, kinds, indents, strict=True):
        sizes[round(indent)] += len(text) * (kind == PROSE)
    margin = sizes.most_common(1)[0][0] + _INDENT
    indented = sorted(size for indent, size in sizes.items() if indent >= margin)
    # Where indents are many and various, as in a scan, only a colon before it shows a quotation.
    telling = sum(indented) < 0.7 * _MOST_MARKED * sizes.total() and sum(indented[:-4]) < 0.05 * sizes.total()
    for place, indent in enumerate(indents):
        before = texts[place - 1] if place else ""
        if (
            indent >= margin
            and kinds[place] == PROSE
            and before.lower() != "abstract"
            and (telling or before.endswith(":"))
        ):
            kinds[place] = "quotation"


def _belongs(section: str, text: str, kind: str, so_far: int) -> bool:
    if section == "references":
        return could_be_reference(text)
    if section == "contents":
        return kind != PROSE or not reads_as_prose(text, 12)
    if section == "footnote":
        return kind != PROSE or bool(_NOTE_NUMBER.match(text))
    return (
        kind != "heading"
        and so_far < _LONGEST_FRONT_SECTION
        and (kind != PROSE or len(text) < 200 or bool(_THANKS.search(text)))
    )


def _mark_sections(texts: Sequence[str], kinds: list[str]) -> None:
    """A title such as "References" opens a section. Prose under it stays prose, and soon ends it."""
    section, so_far, strangers = "", 0, 0
    for place, text in enumerate(texts):
        if len(text) < 50 and (title := _TITLE.fullmatch(text)) and kinds[place] != "table":
            section = str(title.lastgroup)
            so_far = 0
            strangers = 0
            kinds[place] = "heading"
            if section == "contents" and place < len(texts) / 10:  # before it, only an abstract is prose
                for earlier in range(place):
                    if kinds[earlier] == PROSE and len(texts[earlier]) < _SHORTEST_ABSTRACT:
                        kinds[earlier] = "front_matter"
        elif section and _belongs(section, text, kinds[place], so_far):
            is_title = (
                kinds[place] == "heading"
                and not (section == "references" and text[-1].isdigit())
                and place + 1 < len(texts)
                and not _belongs(section, texts[place + 1], kinds[place + 1], 0)
            )
            if not is_title and kinds[place] not in ("caption", "code"):
                kinds[place] = section
                so_far += len(text)
                strangers = 0
        elif section:
            strangers += 1
            section = "" if strangers > 1 or "heading" in kinds[place - 1 : place + 1] else section
        if text[0] == "*" and (edge := _EBOOK_EDGE.match(text)):
            if edge[1] == "END":
                kinds[place:] = ["front_matter"] * (len(kinds) - place)
                return
            kinds[: place + 1] = ["front_matter"] * (place + 1)


def _mark_runs(texts: Sequence[str], kinds: list[str]) -> None:
    """Many short lines in a row are a title page, a list of contents or labels, not headings."""
    for is_short, run in groupby(range(len(texts)), lambda place: kinds[place] in ("heading", "fragment")):
        if is_short and len(places := list(run)) > 3:
            numbered = sum(texts[place][-1].isdigit() for place in places) > 0.6 * len(places)
            for place in places[:-1]:
                kinds[place] = "front_matter" if places[0] == 0 else "contents" if numbered else "fragment"
