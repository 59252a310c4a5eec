import io
import textwrap
from functools import partial

import pypdfium2 as pdfium
import pytest
from documents_of import aside, drawn, read

PROSE = (
    "We walked to the edge of the town and waited there for the bus that was to take us home, but it did not "
    "come, and so we set out on foot along the river with our bags in our hands and the rain in our "
    "faces, and we talked of all that we had seen that day until the lights of the farm came into view at "
    "the end of the lane and the dogs ran out to meet us at the gate."
)
LINES = textwrap.wrap(PROSE, 75)


def write(canvas, lines=LINES):
    for place, line in enumerate(lines):
        canvas.drawString(72, 700 - 14 * place, line)


def cropped_figure(canvas):
    canvas.beginForm("figure", 0, 100, 500, 200)
    canvas.drawString(72, 679, "Words from the page that the figure was cut from.")
    canvas.endForm()
    write(canvas)
    canvas.doForm("figure")


def clipped_figure(canvas):
    canvas.beginForm("figure")
    canvas.drawString(72, 679, "Words from the page that the figure was cut from.")
    canvas.endForm()
    write(canvas)
    window = canvas.beginPath()
    window.rect(0, 100, 500, 100)
    canvas.clipPath(window, stroke=0)
    canvas.doForm("figure")


def cropped_page(canvas):
    canvas.setCropBox((0, 400, 595, 800))
    write(canvas)
    canvas.drawString(72, 300, "Words from the page that the figure was cut from.")


def white_in_a_form(canvas):
    canvas.beginForm("page")
    canvas.setFontSize(11)
    write(canvas)
    canvas.setFillGray(1)
    canvas.drawString(72, 300, "Words from the page that the figure was cut from.")
    canvas.endForm()
    canvas.doForm("page")


def tiny_by_its_matrix(canvas):
    write(canvas)
    canvas.setFontSize(1)
    canvas.drawString(72, 300, "Words from the page that the figure was cut from.")


@pytest.mark.parametrize(
    "page", [cropped_figure, clipped_figure, cropped_page, white_in_a_form, tiny_by_its_matrix]
)
def test_text_that_no_viewer_shows_is_not_scored(page):
    document = read(drawn(page), "pdf")

    assert document.text == PROSE
    assert [text for _, text in aside(document)] == ["Words from the page that the figure was cut from."]


def test_a_page_that_is_placed_on_another_is_read_whole():
    def page(canvas):
        canvas.beginForm("page", 0, 500, 595, 800)
        canvas.setFontSize(11)
        write(canvas)
        canvas.endForm()
        canvas.translate(50, -300)
        canvas.scale(0.8, 0.8)
        canvas.doForm("page")

    assert read(drawn(page), "pdf").text == PROSE


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_rotated_page_is_read(rotation):
    out = io.BytesIO()
    with pdfium.PdfDocument(drawn(white_in_a_form)) as document:
        document[0].set_rotation(rotation)
        document.save(out)

    assert read(out.getvalue(), "pdf").text == PROSE


def test_a_slanting_watermark_leaves_the_paragraph_whole():
    def page(canvas):
        write(canvas)
        canvas.translate(200, 600)
        canvas.rotate(40)
        canvas.setFontSize(60)
        canvas.drawString(0, 0, "DRAFT")

    document = read(drawn(page), "pdf")

    assert document.text == PROSE
    assert aside(document) == [("fragment", "DRAFT")]


@pytest.mark.parametrize("with_each_line", [False, True])
def test_line_numbers_stay_out_of_the_sentences(with_each_line):
    def page(canvas):
        for place, line in enumerate(LINES):
            canvas.drawRightString(58, 700 - 14 * place, str(place + 8))
            if with_each_line:
                canvas.drawString(72, 700 - 14 * place, line)
        if not with_each_line:
            write(canvas)

    assert read(drawn(page), "pdf").text == PROSE


def test_a_numbered_list_keeps_its_numbers():
    items = [f"{number} Take the next turn on the left." for number in range(1, 7)]

    assert read(drawn(lambda canvas: write(canvas, items)), "pdf").text.split() == " ".join(items).split()


def test_a_letter_past_the_basic_plane_is_whole_outside_the_body_too():
    # The font says that Z is the mathematical x, which PDFium returns in two halves.
    content = (
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        "2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        "3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Font<</F "
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/ToUnicode 5 0 R>>>>>>>>endobj\n"
        "4 0 obj<<>>stream\nBT /F 11 Tf 72 700 Td (The value of Z is small.) Tj "
        "0 1 -1 0 300 300 Tm (axis Z) Tj ET\nendstream endobj\n"
        "5 0 obj<<>>stream\n1 beginbfchar <5A> <D835DC65> endbfchar\nendstream endobj\n"
        "trailer<</Root 1 0 R>>\n%%EOF"
    )
    document = read(content, "pdf")

    assert document.text == "The value of \U0001d465 is small."
    assert aside(document) == [("fragment", "axis \U0001d465")]


@pytest.mark.parametrize(("every", "spelled"), [(150, "well-known"), (10, "wellknown")])
def test_a_hyphen_at_the_end_of_a_line_stays_where_words_are_not_divided(every, spelled):
    lines = ["known to all of us on the road and in the town as the well-", "known way to the farm and"]
    lines += [f"so we went on by the river and the road for {miles} miles and" for miles in range(every - 2)]
    lines *= 150 // every
    pages = [partial(write, lines=lines[start : start + 30]) for start in range(0, 150, 30)]

    assert f"the {spelled} way" in read(drawn(*pages), "pdf").text


def test_a_quotation_with_a_footnote_is_set_aside():
    quoted = [
        "As he put it, “the best of all our plans will come to nothing in the rain, and the worst",
        "of them may yet do well enough in the sun, if we can wait.”",
    ]

    def page(canvas):
        text = canvas.beginText(72, 700)
        text.setLeading(14)
        text.textLine(quoted[0])
        text.textOut(quoted[1])
        text.setFont("Helvetica", 7, 14)
        text.setRise(4)
        text.textOut("1")
        text.setFont("Helvetica", 11, 14)
        text.setRise(0)
        text.textLine(" We did not wait for long.")
        text.textLines(LINES)
        canvas.drawText(text)
        canvas.setFontSize(9)
        canvas.drawString(72, 100, "1 Lee, Weather, page four.")

    document = read(drawn(page), "pdf")

    assert "wait.” We did" in document.text
    assert sorted(aside(document)) == [
        ("footnote", "1 Lee, Weather, page four."),
        ("quotation", " ".join(quoted).removeprefix("As he put it, ")),
    ]
