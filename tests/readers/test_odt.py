import pytest
from documents_of import aside, odt_xml, read


def style(name, properties):
    return f'<style:style style:name="{name}"><style:properties {properties}/></style:style>'


STYLES = (
    style("Tiny", 'fo:font-size="1pt"')
    + style("Raised", 'fo:font-size="1.5%"')
    + style("Dark", 'draw:fill="solid" draw:fill-color="#000080"')
    + style("White", 'fo:color="#ffffff" fo:background-color="transparent"')
    + style("Before", 'fo:break-before="page"')
    + style("After", 'fo:break-after="page"')
    + '<style:style style:name="Master" style:master-page-name="Landscape"/>'
)
BOX = "<text:p>In a box.</text:p>"
CASES = {
    "fields": (
        "<text:p>On <text:date>1 May</text:date> we wrote <text:title>Rivers</text:title>.</text:p>",
        "On 1 May we wrote Rivers.",
        [],
    ),
    "ruby": (
        "<text:p><text:ruby><text:ruby-base>Tokyo</text:ruby-base><text:ruby-text>toh</text:ruby-text>"
        "</text:ruby> is large.</text:p>",
        "Tokyo is large.",
        [],
    ),
    "comment": (
        "<text:p>We left<office:annotation><meta:creator-initials>AL</meta:creator-initials>"
        "<text:p>Why?</text:p></office:annotation>.</text:p>",
        "We left.",
        [("footnote", "Why?")],
    ),
    "frame": (
        f"<text:p>We left <draw:frame><draw:text-box>{BOX}</draw:text-box></draw:frame>London.</text:p>",
        "In a box.\n\nWe left London.",
        [("text_box", "In a box.")],
    ),
    "shape": (
        f"<text:p>We left <draw:rect>{BOX}</draw:rect>London.</text:p>",
        "In a box.\n\nWe left London.",
        [("text_box", "In a box.")],
    ),
    "hidden section": (
        f'<text:p>We left.</text:p><text:section text:display="none">{BOX}</text:section>',
        "We left.",
        [("hidden", "In a box.")],
    ),
    "tiny": (
        '<text:p>We <text:span text:style-name="Tiny">never </text:span>'
        '<text:span text:style-name="Raised">left.</text:span></text:p>',
        "We left.",
        [("hidden", "never")],
    ),
    "white on a dark paragraph": (
        '<text:p text:style-name="Dark"><text:span text:style-name="White">We left.</text:span></text:p>',
        "We left.",
        [],
    ),
    "index": (
        "<text:p>We left.</text:p><text:illustration-index><text:illustration-index-source>"
        "<text:index-entry-span>: </text:index-entry-span></text:illustration-index-source>"
        "<text:p>The river.</text:p></text:illustration-index>",
        "We left.\n\nThe river.",
        [("contents", "The river.")],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_text_is_what_the_page_shows(case):
    body, text, set_aside = CASES[case]
    document = read(odt_xml(body, STYLES), "odt")

    assert document.text == text
    assert aside(document) == set_aside


def test_every_kind_of_page_break_counts_once():
    body = (
        '<text:p text:style-name="Master">One.</text:p>'
        '<text:p text:style-name="After"><text:soft-page-break/>Two.</text:p>'
        '<text:p text:style-name="After">Three.</text:p>'
        '<text:p text:style-name="Before">Four.</text:p>'
        '<text:p text:style-name="Master">Five.</text:p>'
        '<table:table table:style-name="Before"><text:p>Six.</text:p></table:table>'
    )
    document = read(odt_xml(body, STYLES), "odt")

    pages = [document.page_at(document.text.index(word)) for word in document.text.split()]
    assert pages == [1, 2, 3, 4, 5, 6]
