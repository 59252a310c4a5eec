import csv
import io
import re
import zipfile

import docx

from segmentanomaly import scan_text

HOSTILE = '=cmd|" /C calc"!A0 <script>document.title="hacked"</script> \x1b[31m [bold]and so it goes on.'


def test_word_comments_mark_the_passage_and_leave_the_rest(run, essay, tmp_path):
    document = docx.Document()
    document.add_paragraph().add_run(" ".join(essay.split("\n\n")[1:]).strip()).italic = True
    document.save(source := tmp_path / "essay.docx")
    before = source.read_bytes()

    assert run("scan", source, "-o", tmp_path / "out.docx").returncode == 0
    commented = docx.Document(tmp_path / "out.docx")
    markup = zipfile.ZipFile(tmp_path / "out.docx").read("word/document.xml").decode()
    marked = re.sub(
        "<[^>]*>", "", re.search("<w:commentRangeStart(.*)<w:commentRangeEnd", markup)[0].rpartition("<")[0]
    )
    assert marked == essay.split("\n\n")[6]
    assert commented.paragraphs[0].text == document.paragraphs[0].text
    assert all(piece.italic for piece in commented.paragraphs[0].runs if piece.text)
    assert "Differs in style" in next(iter(commented.comments)).text

    assert run("scan", source, "--comments", source).returncode == 2
    assert source.read_bytes() == before


def test_a_users_text_stays_text(run, essay, tmp_path):
    (path := tmp_path / "essay.txt").write_text(essay.replace("I grew up", f"{HOSTILE} I grew up"))
    rows = list(csv.DictReader(io.StringIO(run("scan", path, "-f", "csv").stdout)))
    shown = run("scan", path, "--top", "20").stdout

    assert rows[0]["text"].startswith("'=cmd")
    assert "\x1b" not in shown
    assert "[bold]" in shown
    assert "<script>document.title" not in run("scan", path, "-f", "html").stdout


def test_a_result_shows_in_a_notebook_and_as_a_frame(essay):
    report = scan_text(essay)

    assert "1 passage differs" in report._repr_html_()
    assert report.to_frame().query("flagged").text.str.contains("Whilst").any()


def test_the_report_works_by_keyboard(run, examples, browser, tmp_path):
    run("scan", examples / "essay.txt", "-o", tmp_path / "report.html")
    page = browser.new_page()
    page.goto((tmp_path / "report.html").as_uri())
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")

    assert page.evaluate("document.activeElement.nextElementSibling.textContent").startswith("Furthermore")
    assert page.evaluate("getComputedStyle(document.querySelector('mark')).textDecorationLine") == "underline"


def test_the_overview_sorts_and_links_to_each_report(run, examples, browser, tmp_path):
    run("scan", examples / "class", "-o", tmp_path / "reports")
    page = browser.new_page()
    page.goto((tmp_path / "reports/index.html").as_uri())
    assert page.locator("td a").first.inner_text() == "ada.txt"

    page.get_by_role("button", name="Words").click()
    page.locator("td a").first.click()
    assert "Too short" in page.locator("h1").inner_text()
