"""Markdown, by way of HTML."""

import re
from html import escape

from markdown_it import MarkdownIt

from segmentanomaly import limits
from segmentanomaly.readers.decoding import decode
from segmentanomaly.readers.flow import Flow
from segmentanomaly.readers.html import read_markup

_FRONT_MATTER = re.compile(r"---\n(?=\w+:)(.{0,5000}?)\n(?:---|\.\.\.)\n", re.DOTALL)
_NOTE = re.compile(r"^\[\^([^\]\s]{1,40})\]:(.*(?:\n(?!\[\^).+)*)", re.MULTILINE)
_NOTE_MARK = re.compile(r"\[\^([^\]\s]{1,40})\]")
_DISPLAYED = re.compile(r"\$\$([^$]{1,5000})\$\$")


def read(content: bytes, name: str) -> Flow:
    source = re.sub(r"\r\n?", "\n", decode(content, name))
    flow = Flow()
    limits.check(len(source), limits.DOCUMENT_CHARACTERS, f"characters in {name}")
    if front := _FRONT_MATTER.match(source):
        flow.current.attach("front_matter", front[1])
        source = source[front.end() :]
    notes = {label: " ".join(text.split()) for label, text in _NOTE.findall(source)}
    source = _NOTE_MARK.sub(
        lambda mark: f'<span class="footnote">{escape(notes.pop(mark[1], ""))}</span>', _NOTE.sub("", source)
    )
    source = _DISPLAYED.sub(lambda formula: f"<math>{escape(' '.join(formula[1].split()))}</math>", source)
    read_markup(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source), name, flow)
    for uncited in notes.values():
        flow.current.attach("footnote", uncited)
    return flow
