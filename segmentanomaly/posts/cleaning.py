"""A post's own prose, without markup, quoted replies, code, formulas or signature."""

import html
import re
from collections import defaultdict
from collections.abc import Sequence

from segmentanomaly import limits
from segmentanomaly.errors import InputError
from segmentanomaly.readers.flow import Flow
from segmentanomaly.readers.html import read_markup

_HTML = re.compile(
    r"</(?:p|div|a|li|code|blockquote|span|b|i|em|strong|pre|td|h\d)>|<(?:br|img|p)\b", re.IGNORECASE
)
_INLINE_CODE = re.compile(r"<code\b[^<>]*>[^<>]*</code>")
_SIGNATURE = re.compile(
    r"^(?:-- ?|_{5,}|-{3,} ?Original Message.*|Sent from my .{1,40}|(?:(?:Best|Kind|Warm) (?:regards"
    r"|wishes)|Regards|Cheers|Sincerely),?)$",
    re.MULTILINE | re.IGNORECASE,
)
_BB_BLOCK = re.compile(r"\[(quote|code)\b[^\]]{0,200}\](?:(?!\[\1).)*?\[/\1\]", re.DOTALL | re.IGNORECASE)
_BB_TAG = re.compile(r"\[/?(?:b|i|u|url|img|size|color|quote|list|\*)(?:=[^\]]{0,300})?\]", re.IGNORECASE)
_LINK = re.compile(r"(?:https?://|www\.)[^\s<>\"\[\]]+")
# Each with the marks without which it cannot match.
_NOT_PROSE = [
    (("[",), _BB_BLOCK),
    (("`",), re.compile(r"```[^`]*+(?:`(?!``)[^`]*+)*+```|`[^`\n]{1,200}`")),
    (
        ("$", "\\"),
        re.compile(
            r"\$\$[^$]{1,2000}\$\$|\$(?!\d)[^$\n]{1,200}\$|\\[(\[].{1,300}?\\[)\]]|\\[a-zA-Z]+(?:\{[^{}]{0,60}\})*"
        ),
    ),
    (
        (">", "wrote:", "    ", "\t"),
        re.compile(r"^(?: {0,3}>.*|.{0,200} wrote:|(?: {4}|\t)(?=.*[;={}()]).*)$", re.MULTILINE),
    ),
    (("[",), _BB_TAG),
    (("://", "www.", "@"), re.compile(r"https?://\S+|www\.\S+|@[\w.-]+")),
]


def _from_html(markup: str) -> str:
    try:
        flow = read_markup(_INLINE_CODE.sub(" ", markup), "A post")
    except InputError:  # nested past the limit
        flow = Flow()
    return "\n\n".join(p.text for p in flow.paragraphs if p.kind in ("prose", "heading", "table") and p.text)


def own_prose(post: str) -> str:
    text = post[: limits.POST_CHARACTERS].replace("\r\n", "\n")
    text = _from_html(text) if "<" in text and _HTML.search(text) else html.unescape(text)
    if "\n" in text and (signature := _SIGNATURE.search(text, max(1, len(text) - 600))):
        text = text[: signature.start()]
    for marks, pattern in _NOT_PROSE:
        while any(map(text.__contains__, marks)) and (shorter := pattern.sub("", text)) != text:
            text = shorter
            if pattern not in (_BB_BLOCK, _BB_TAG) or text.count("[") >= 200:  # only BBCode nests
                break
    return text.strip()


def _trimmed(link: str) -> str:
    """Without the punctuation of the sentence or the Markdown around it."""
    link = link.replace("&amp;", "&").rstrip(".,;:!?'*")
    return link.rstrip(")") if link.count(")") > link.count("(") else link


def links_in(post: str) -> tuple[str, ...]:
    """The web addresses in a post's text or markup, each once."""
    if "://" not in post and "www." not in post:
        return ()
    return tuple(dict.fromkeys(map(_trimmed, _LINK.findall(post, 0, limits.POST_CHARACTERS))))


def without_sign_offs(texts: Sequence[str], authors: Sequence[str]) -> list[str]:
    """A last line that an author puts under different posts is a signature, even with no mark before it.

    A line that is longer than all that ever comes before it is the message itself.
    """
    split = [text.rpartition("\n") for text in texts]
    bodies = defaultdict(set)
    for author, (body, _, last) in zip(authors, split, strict=True):
        if body:
            bodies[author, last].add(body)
    signatures = {
        (author, last)
        for (author, last), above in bodies.items()
        if len(above) > 1 and max(map(len, above)) > len(last)
    }
    return [
        body.rstrip() if body and (author, last) in signatures else text
        for text, author, (body, _, last) in zip(texts, authors, split, strict=True)
    ]
