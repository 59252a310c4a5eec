import io
import zipfile
from types import SimpleNamespace

import pytest
from documents_of import aside, read, word, word_xml, zipped

from segmentanomaly import InputError
from segmentanomaly.reports.word import commented

OWN = "We walked to the edge of the town and waited there for the bus that was to take us home. " * 3
BORROWED = "It is a truth that the best of all plans will come to nothing in the rain."


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def paragraph(runs, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"


def style(name, properties, attributes=""):
    return (
        f'<w:style w:type="paragraph" w:styleId="{name}" {attributes}><w:pPr>{properties}</w:pPr></w:style>'
    )


TEXTS = {
    "deleted paragraph mark": (
        paragraph(run("We left with "), "<w:rPr><w:del/></w:rPr>") + paragraph(run("Anna.")),
        "We left with Anna.",
    ),
    "moved paragraph mark": (
        paragraph(run("We left. "), "<w:rPr><w:moveFrom/></w:rPr>") + paragraph(run("It rained.")),
        "We left. It rained.",
    ),
    "drop cap": (
        paragraph(run("T"), '<w:framePr w:dropCap="drop"/>') + paragraph(run("he river rose.")),
        "The river rose.",
    ),
    "ruby": (
        paragraph(
            f"<w:r><w:ruby><w:rt>{run('toh')}</w:rt><w:rubyBase>{run('Tokyo')}</w:rubyBase></w:ruby></w:r>"
        ),
        "Tokyo",
    ),
    "emoji": (
        paragraph(
            '<w:r><w:t>Fine </w:t><mc:AlternateContent><mc:Choice><w:symEx w:char="1F60A"/></mc:Choice>'
            "<mc:Fallback><w:t>😊</w:t></mc:Fallback></mc:AlternateContent></w:r>"
        ),
        "Fine 😊",
    ),
    "symbols": (
        paragraph(
            '<w:r><w:t>It is 5 </w:t><w:sym w:font="Symbol" w:char="F06D"/><w:t>m wide</w:t>'
            '<w:sym w:font="Symbol" w:char="F0BE"/><w:t>too</w:t><w:sym w:font="Wingdings" w:char="F06D"/>'
            "<w:t>thin.</w:t></w:r>"
        ),
        "It is 5 μm wide—too thin.",
    ),
}


@pytest.mark.parametrize("case", TEXTS)
def test_the_text_is_what_word_shows(case):
    body, shown = TEXTS[case]

    assert read(word_xml(body), "docx").text == shown


def test_a_deleted_heading_does_not_make_a_heading_of_what_follows():
    deleted = paragraph(f"<w:del>{run('Aims')}</w:del>", '<w:pStyle w:val="H"/><w:rPr><w:del/></w:rPr>')
    styles = '<w:style w:styleId="H"><w:name w:val="heading 1"/></w:style>'

    assert aside(read(word_xml(deleted + paragraph(run("We left.")), styles=styles), "docx")) == []


def test_the_prompt_of_an_unfilled_control_is_not_the_authors():
    prompt = paragraph(run("Describe the aims of your project here."))
    control = f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{prompt}</w:sdtContent></w:sdt>"
    document = read(word_xml(paragraph(run("We left.")) + control), "docx")

    assert document.text == "We left."
    assert aside(document) == [("fragment", "Describe the aims of your project here.")]


INDENTED = style("Inset", '<w:ind w:left="720"/>')
HANGING = style("Inset", '<w:ind w:left="720" w:hanging="720"/>')
INDENTS = {
    "fraction, from Google Docs": ('<w:ind w:left="720.0000000000001"/>', "", True),
    "unit, from a strict file": ('<w:ind w:start="36pt"/>', "", True),
    "numbering turned off": ('<w:numPr><w:numId w:val="0"/></w:numPr><w:ind w:left="720"/>', "", True),
    "list item": ('<w:numPr><w:numId w:val="1"/></w:numPr><w:ind w:left="720"/>', "", False),
    "hanging over a style": ('<w:pStyle w:val="Inset"/><w:ind w:hanging="720"/>', INDENTED, False),
    "first line over hanging": ('<w:pStyle w:val="Inset"/><w:ind w:firstLine="0"/>', HANGING, True),
    "as the default style": (
        '<w:ind w:left="720"/>',
        style("N", '<w:ind w:left="720"/>', 'w:default="1"'),
        False,
    ),
}


@pytest.mark.parametrize("case", INDENTS)
def test_an_indent_marks_a_quotation(case):
    properties, styles, is_quotation = INDENTS[case]
    body = paragraph(run(OWN)) * 4 + paragraph(run(BORROWED), properties)

    assert aside(read(word_xml(body, styles=styles), "docx")) == [("quotation", BORROWED)] * is_quotation


def test_a_page_break_across_a_row_counts_once():
    turned = paragraph("<w:r><w:lastRenderedPageBreak/><w:t>More.</w:t></w:r>")
    row = f"<w:tr><w:tc>{turned}</w:tc><w:tc>{turned * 2}</w:tc><w:tc>{turned}</w:tc></w:tr>"
    document = read(
        word_xml(f"{paragraph(run('Start.'))}<w:tbl>{row}</w:tbl>{paragraph(run('End.'))}"), "docx"
    )

    assert document.page_at(document.text.index("End.")) == 3


def test_content_that_word_has_yet_to_import_is_not_lost_in_silence():
    with pytest.raises(InputError, match="Open it in Word and save it"):
        read(word_xml("<w:altChunk/>"), "docx")
    assert "was not read" in read(word_xml(paragraph(run("We left.")) + "<w:altChunk/>"), "docx").notes[0]


def test_damage_in_a_part_that_only_the_copy_needs_gives_a_message():
    whole = zipfile.ZipFile(io.BytesIO(word(["We left."])))
    damaged = zipped({name: whole.read(name) for name in whole.namelist()} | {"word/settings.xml": "<a"})

    assert read(damaged, "docx").text == "We left."
    with pytest.raises(InputError, match="cannot take comments"):
        commented(damaged, SimpleNamespace(name="a.docx"))
