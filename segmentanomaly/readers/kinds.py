"""The kinds of text that are not the author's running prose."""

from collections.abc import Iterable

from segmentanomaly.errors import choose

PROSE = "prose"
REASONS = {
    "front_matter": "a title page, declaration, notice or acknowledgement",
    "contents": "a table of contents or an index",
    "heading": "a heading",
    "running_header": "a running header, footer or page number",
    "footnote": "a footnote, endnote or comment",
    "caption": "the caption of a figure or table",
    "table": "a table",
    "formula": "a formula",
    "code": "program code or its output",
    "quotation": "a block quotation, or a long quotation with its source",
    "references": "an entry in a list of references",
    "other_language": "in another language than the rest",
    "text_box": "in a text box or drawing",
    "fragment": "a label, list item or example, not running prose",
    "hidden": "hidden or white text",
    "shared": "also in many other submissions",
}


def kept_kinds(names: Iterable[str] | str) -> frozenset[str]:
    """The kinds that the user turns back on. Singular or plural will do, and "all" names every one."""
    choices = {kind: {kind} for kind in REASONS} | {"all": set(REASONS)}
    kept: set[str] = set()
    for name in [names] if isinstance(names, str) else names:
        name = name.lower().replace("-", "_").replace(" ", "_")
        spelled = next((form for form in (name.removesuffix("s"), name + "s") if form in choices), name)
        kept |= choose("kind", spelled, choices)
    return frozenset(kept)
