from concurrent.futures import ThreadPoolExecutor

import pytest
from documents_of import WRITERS, aside, drawn, odt_xml, read, word_xml
from PIL import Image
from reportlab.lib.utils import ImageReader

from segmentanomaly import scan, scan_text
from segmentanomaly.readers.sources import Source


@pytest.mark.parametrize("ending", WRITERS)
def test_the_same_text_gives_the_same_result_in_every_format(ending, essay, tmp_path):
    (path := tmp_path / f"ESSAY.{ending.upper()}").write_bytes(WRITERS[ending](essay.strip().split("\n\n")))
    report, plain = scan(path), scan_text(essay)

    assert [s.score for s in report.segments] == pytest.approx([s.score for s in plain.segments])
    assert report.p_value == pytest.approx(plain.p_value)


def test_a_pdf_has_pages_and_its_headers_leave_the_flow(essay):
    document = read(WRITERS["pdf"](essay.strip().split("\n\n")), "pdf")

    assert document.text.split() == essay.split()
    assert document.page_at(document.text.index("Furthermore")) == 2
    assert aside(document).count(("running_header", "Geography coursework")) == len(document.page_starts) == 4


def test_columns_drawn_row_by_row_are_read_down():
    def page(canvas):
        for y, left, right in (
            (700, "The river rose", "Prices fell in"),
            (686, "during the night.", "the spring."),
        ):
            canvas.drawString(72, y, left)
            canvas.drawString(320, y, right)

    assert (
        " ".join(read(drawn(page), "pdf").text.split())
        == "The river rose during the night. Prices fell in the spring."
    )


def test_a_page_without_text_is_named(essay):
    def scanned(canvas):
        canvas.drawImage(ImageReader(Image.new("L", (9, 9))), 0, 0, 500, 700)

    def typed(canvas):
        for line in range(4):
            canvas.drawString(72, 700 - 14 * line, essay[70 * line + 22 : 70 * line + 92])

    with pytest.raises(ValueError, match=r"scanned.*pages 1, 2.*OCR"):
        read(drawn(scanned, scanned), "pdf")
    assert "no text layer on page 2" in read(drawn(typed, scanned), "pdf").notes[0]


def test_pdfs_can_be_read_from_threads(essay):
    content = WRITERS["pdf"](essay.split("\n\n"))
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(lambda _: read(content, "pdf").text, range(18))) == {read(content, "pdf").text}


def _white_pdf(canvas):
    canvas.drawString(72, 700, "We left")
    canvas.drawString(172, 700, "the town.")
    canvas.setFillGray(1)
    canvas.drawString(112, 700, "unseen stuff")


HIDDEN = {
    "pdf": drawn(_white_pdf),
    "html": (
        '<style>.x{color:#FFF}</style><p>We left <b class="x">unseen</b><i style="display: none"> '
        "stuff</i> the town."
    ),
    "docx": word_xml(
        '<w:p><w:r><w:t>We left </w:t></w:r><w:r><w:rPr><w:color w:val="FFFFFF"/></w:rPr><w:t>unseen '
        "</w:t></w:r>"
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>stuff</w:t></w:r><w:r><w:t>the town.</w:t></w:r></w:p>"
    ),
    "odt": odt_xml(
        '<text:p>We left <text:span text:style-name="T">unseen stuff</text:span> the town.</text:p>',
        '<style:style style:name="T"><style:text-properties fo:color="#ffffff"/></style:style>',
    ),
    "rtf": r"{\rtf1{\colortbl;\red255\green255\blue255;}We left {\cf1 unseen }{\v stuff}the town.}",
    "tex": r"We left \textcolor{white}{unseen stuff} the town.",
}


@pytest.mark.parametrize("ending", HIDDEN)
def test_hidden_text_is_taken_out_and_reported(ending):
    document = read(HIDDEN[ending], ending)

    assert document.text.split() == ["We", "left", "the", "town."]
    assert ("hidden", "unseen stuff") in aside(document)
    assert "2 words" in document.notes[0]


NOTED = {
    "docx": word_xml(
        '<w:p><w:r><w:t>We left</w:t><w:footnoteReference w:id="2"/><w:t> the town.</w:t></w:r></w:p>',
        footnotes='<w:footnote w:id="2"><w:p><w:r><w:t>By bus.</w:t></w:r></w:p></w:footnote>',
    ),
    "odt": odt_xml(
        "<text:p>We left<text:note><text:note-citation>1</text:note-citation><text:p>By "
        "bus.</text:p></text:note> the town.</text:p>"
    ),
    "rtf": r"{\rtf1 We left{\footnote\pard By bus.} the town.}",
    "tex": "We left\\footnote{By \\emph{bus}.} the% a comment\n{} town.",
    "md": "We left[^a] the town.\n\n[^a]: By bus.",
}


@pytest.mark.parametrize("ending", NOTED)
def test_a_footnote_stays_out_of_its_sentence_until_it_is_turned_on(ending):
    assert (read(NOTED[ending], ending).text, aside(read(NOTED[ending], ending))) == (
        "We left the town.",
        [("footnote", "By bus.")],
    )
    assert read(NOTED[ending], ending, keep=["footnotes"]).text == "We left the town.\n\nBy bus."


def test_word_text_boxes_controls_and_tables_are_each_read_once():
    def paragraph(text):
        return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"

    box = f"<w:txbxContent>{paragraph('In a box.')}</w:txbxContent>"
    body = (
        f"<w:p><w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
        "<w:del><w:r><w:delText>Gone.</w:delText></w:r></w:del><w:ins><w:r><w:t>It comes "
        "first.</w:t></w:r></w:ins></w:p>"
        f"<w:sdt><w:sdtContent>{paragraph('In a control.')}</w:sdtContent></w:sdt>"
        f"<w:tbl><w:tr><w:tc>{paragraph('In a cell.')}</w:tc></w:tr></w:tbl>"
    )
    document = read(word_xml(body), "docx")

    assert document.text.split("\n\n") == ["In a box.", "It comes first.", "In a control.", "In a cell."]
    assert aside(document) == [("text_box", "In a box."), ("table", "In a cell.")]


def test_an_essay_inside_a_layout_table_is_prose(essay):
    page = (
        "<table><tr><td>" + "".join(f"<p>{part}</p>" for part in essay.split("\n\n")) + "</td></tr></table>"
    )

    assert read(page, "html").prose_text().split() == essay.split()[4:]


def test_latex_follows_inputs_inside_its_folder_only(tmp_path):
    (tmp_path / "secret.tex").write_text("Private.")
    (folder := tmp_path / "thesis/parts").mkdir(parents=True)
    (folder / "link.tex").symlink_to(tmp_path / "secret.tex")
    (folder / "one.tex").write_text(r"The \name{} caf\'e serves \twice{tea} at 5\%.\input{parts/one}")
    (main := folder.parent / "main.tex").write_text(
        r"\newcommand{\name}{Raft}\def\twice#1{#1 and #1}"
        r"\begin{document}\input{parts/one}\input{../secret}\input{parts/link}\end{document}"
    )
    document = Source.at(main).read()

    assert document.text == "The Raft café serves tea and tea at 5%."
    assert "../secret.tex, parts/link.tex" in document.notes[0]


@pytest.mark.parametrize(
    ("name", "fewest"),
    [("thesis-a.pdf", 55_000), ("paper-a.pdf", 7_000), ("book-b.epub", 20_000), ("proposal-a.docx", 7_000)],
)
def test_the_top_segments_of_a_real_file_are_prose(data, name, fewest):
    report = scan(data / "files" / name)

    assert report.scored_words > fewest
    for segment in sorted(report.segments, key=lambda segment: -segment.score)[:5]:
        text = report.text[segment.start : segment.end]
        assert sum(letter.isalpha() or letter.isspace() for letter in text) > 0.85 * len(text)
