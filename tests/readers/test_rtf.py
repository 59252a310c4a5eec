import time

import pytest
from documents_of import aside, read

HEAD = (
    r"{\rtf1\ansi{\colortbl;\red255\green255\blue255;\red0\green0\blue128;}"
    r"{\stylesheet{\s1\b\snext0 heading 1;}{\s2\i \sbasedon0 Quote;}}"
)
CASES = {
    "paragraphs from macOS": ("We left.\\\nIt rained.\\\r\nWe ran.", "We left.\n\nIt rained.\n\nWe ran.", []),
    "page and section": (r"We left.\page It rained.\sect We ran.", "We left.\n\nIt rained.\n\nWe ran.", []),
    "deletion": (r"We left {\deleted Paris.\par And }London\deleted !\plain .", "We left London.", []),
    "move": (r"{\mvf It rained. }We left. {\mvt It rained.}", "We left. It rained.", []),
    "link": (
        r'See {\field{\*\fldinst{HYPERLINK "https://example.org"}}{\fldrslt the site}} now.',
        "See the site now.",
        [],
    ),
    "comment": (r"We left{\*\atnid AL}\chatn{\*\annotation Why?}.", "We left.", [("footnote", "Why?")]),
    "text box": (
        r"We left {\shp{\*\shpinst{\sp{\sn a}{\sv 1}}{\shptxt In a box.\par}}{\shprslt In a box.}}London.",
        "In a box.\n\nWe left London.",
        [("text_box", "In a box.")],
    ),
    "tiny": (r"We {\fs2 never }left.", "We left.", [("hidden", "never")]),
    "white on a highlight": (r"We {\cf1\highlight2 never }left.", "We never left.", []),
    "white on a dark paragraph": (r"\cbpat2{\plain\cf1 We left.}", "We left.", []),
    "white on white": (r"We {\cf1\cb1 never }left.", "We left.", [("hidden", "never")]),
    "styles": (
        r"\s1 Why leave?\par\pard It is hard to say why we left at all.\par\s2 Go west.\par",
        "Why leave?\n\nIt is hard to say why we left at all.\n\nGo west.",
        [("heading", "Why leave?"), ("quotation", "Go west.")],
    ),
    "list item": (
        r"We had to think of what to take with us.\par{\listtext 1.\tab}\ls1\li720\fi-360 Take a map.",
        "We had to think of what to take with us.\n\nTake a map.",
        [],
    ),
    "binary picture": ("We {\\pict\\bin4 {\x01{\\}left.", "We left.", []),
    "picture and a path": (r"{\*\shppict{\pict 00ff}}We use C:\\bin now.", r"We use C:\bin now.", []),
}


@pytest.mark.parametrize("case", CASES)
def test_the_text_is_what_the_page_shows(case):
    body, text, set_aside = CASES[case]
    document = read(HEAD + body + "}", "rtf")

    assert document.text == text
    assert aside(document) == set_aside


def test_a_photograph_takes_little_time():
    photograph = ("0123456789abcdef" * 8 + "\r\n") * 150_000
    started = time.process_time()

    assert read(HEAD + r"We {\pict\jpegblip " + photograph + "}left.}", "rtf").text == "We left."
    assert time.process_time() - started < 3
