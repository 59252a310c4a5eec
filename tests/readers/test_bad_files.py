import contextlib

import pytest
from documents_of import WRITERS, drawn, odt_xml, word, zipped
from hypothesis import given
from hypothesis import strategies as st

from segmentanomaly import InputError, limits
from segmentanomaly.readers.sources import Source

BOMB = (
    "".join(rf"\def\{chr(97 + i) * 2}{{{(chr(92) + chr(98 + i) * 2 + ' ') * 9}}}" for i in range(12)) + r"\aa"
)
BAD = {
    "binary.txt": (bytes(range(256)) * 9, "binary"),
    "misnamed.pdf": (word(["Text."]), "misnamed: it is a Word document"),
    "misnamed.docx": (b"Plain text.", "misnamed or damaged"),
    "truncated.docx": (word(["Text."])[:9000], "truncated"),
    "truncated.pdf": (WRITERS["pdf"](["Text."])[:500], "truncated"),
    "truncated.rtf": (rb"{\rtf1 {\b Text", "truncated"),
    "locked.pdf": (drawn(lambda canvas: canvas.drawString(9, 9, "Text"), encrypt="secret"), "encrypted"),
    "locked.docx": (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    "old.doc": (b"\xd0\xcf\x11\xe0", "Save it as .docx"),
    "essay.pages": (zipped({"Index/Document.iwa": b""}), "Save it as .docx"),
    "deep.html": (b"<div>" * 5000, "nested too deeply"),
    "deep.odt": (odt_xml("<text:span>" * 5000), "nested too deeply"),
    "deep.tex": (rb"\footnote{" * 300 + b"}" * 300, "nesting"),
    "bomb.tex": (BOMB.encode(), "from macros"),
}


@pytest.mark.parametrize("name", BAD)
def test_the_message_names_the_cause(name):
    with pytest.raises(InputError, match=BAD[name][1]):
        Source(name, content=BAD[name][0]).read()


def test_an_archive_that_expands_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "EXPANDED_BYTES", 10**6)
    with pytest.raises(InputError, match="Too many bytes unpacked"):
        Source("bomb.docx", content=zipped({"word/document.xml": b" " * 2_000_000})).read()


def test_an_entity_is_not_followed(tmp_path):
    (secret := tmp_path / "secret").write_text("Private")
    xml = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{secret.as_uri()}">]><d><body><p>Before &e; after.</p></body></d>'

    assert Source("a.odt", content=zipped({"content.xml": xml})).read().text == "Before &e; after."


PIECES = {
    "tex": r"\begin{quote} \end{quote} \begin{align} \def \x \newcommand \footnote \' \verb \[ [ ] $ % #1",
    "rtf": r"\footnote \v \par \li-5 \'e9 \'z \u99999 \uc \bin4 \pict \* \cell \cf1 \colortbl \ansicpg9",
    "html": "<p> </p> <pre> <sup> <math> <table> <br> <style> &#0; <!-- <i\thidden>",
    "md": "[^a] [^a]: $$ ``` > # | --- <b>",
}


@pytest.mark.parametrize("ending", PIECES)
@given(data=st.data())
def test_fuzzed_markup_is_read_or_refused(ending, data):
    source = "".join(
        data.draw(st.lists(st.sampled_from([*PIECES[ending].split(" "), *"{}\\1a \n", "\n\n"]), max_size=40))
    )
    with contextlib.suppress(InputError):
        document = Source(
            f"a.{ending}", content=(r"{\rtf1 " + source + "}" if ending == "rtf" else source).encode()
        ).read()
        assert all(document.text[part.start : part.end] in ("", part.text) for part in document.set_aside)


WORDS = st.sampled_from(
    ["The river rose in the night and the town", "1", "well-", "-", "2 A note here.", "fell.", "• x"]
)


@given(
    st.lists(
        st.tuples(
            st.integers(0, 500),
            st.integers(0, 60),
            st.sampled_from([1, 7, 11, 30]),
            st.sampled_from([0, 0, 0, 90]),
            WORDS,
        ),
        max_size=25,
    )
)
def test_fuzzed_pdf_layouts_are_read(items):
    def page(canvas):
        for x, row, size, turn, text in items:
            canvas.saveState()
            canvas.translate(x, 13 * row)
            canvas.rotate(turn)
            canvas.setFontSize(size)
            canvas.drawString(0, 0, text)
            canvas.restoreState()

    document = Source("a.pdf", content=drawn(page, page)).read()

    assert len(document.page_starts) == 2
    assert all(0 <= part.start <= part.end <= len(document.text) for part in document.set_aside)
