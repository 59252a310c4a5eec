"""Paragraphs of text as a file of each format."""

import io
import textwrap
import zipfile
from html import escape

import docx
from reportlab.pdfgen.canvas import Canvas

from segmentanomaly.readers.sources import Source

SPACES = {name: name for name in ("office", "text", "style", "fo", "table", "meta")} | {"draw": "drawing"}
ODF = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for prefix, name in SPACES.items()
)


def read(content, ending, **options):
    content = content.encode() if isinstance(content, str) else content
    return Source(f"file.{ending}", content=content).read(**options)


def aside(document):
    return [(part.kind, part.text) for part in document.set_aside]


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def html(paragraphs):
    return (
        "<html><body>" + "".join(f"<p>{escape(text)}</p>" for text in paragraphs) + "</body></html>"
    ).encode()


def word(paragraphs):
    document, out = docx.Document(), io.BytesIO()
    for text in paragraphs:
        document.add_paragraph(text)
    document.save(out)
    return out.getvalue()


def word_xml(body, **parts):
    spaces = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:mc="urn:mc"'
    relations = "".join(f'<Relationship Type="x/{name}" Target="{name}.xml"/>' for name in parts)
    members = {
        f"word/{name}.xml": f"<w:{name} {spaces}>{xml}</w:{name}>"
        for name, xml in {"document": body, **parts}.items()
    }
    return zipped(members | {"word/_rels/document.xml.rels": f"<Relationships>{relations}</Relationships>"})


def odt_xml(body, styles=""):
    return zipped(
        {
            "content.xml": (
                "<office:document-content "
                f"{ODF}>{styles}<office:body>{body}</office:body></office:document-content>"
            )
        }
    )


def epub(paragraphs):
    package = (
        '<package><item id="b" href="b%20c.html"/><item id="a" href="a.html"/><itemref idref="a"/><itemref '
        'idref="b"/></package>'
    )
    container = '<container><rootfile full-path="book/p.opf"/></container>'
    chapters = {"book/b c.html": html(paragraphs[3:]), "book/a.html": html(paragraphs[:3])}
    return zipped({"META-INF/container.xml": container, "book/p.opf": package, **chapters})


def drawn(*pages, **options):
    """Each page is a function that draws on a canvas."""
    out = io.BytesIO()
    canvas = Canvas(out, **options)
    for page in pages:
        canvas.setFont("Helvetica", 11)
        page(canvas)
        canvas.showPage()
    canvas.save()
    return out.getvalue()


def pdf(paragraphs):
    """With a running header and page numbers, and paragraphs that cross pages."""
    lines = [line for text in paragraphs for line in (*textwrap.wrap(text, 80, break_on_hyphens=False), "")]

    def page(start):
        def draw(canvas):
            canvas.drawString(72, 800, "Geography coursework")
            canvas.drawString(290, 40, str(start // 25 + 1))
            for place, line in enumerate(lines[start : start + 25]):
                canvas.drawString(72, 750 - 14 * place, line)

        return draw

    return drawn(*map(page, range(0, len(lines), 25)))


WRITERS = {
    "txt": lambda paragraphs: "\r\n".join(paragraphs).encode("utf-16"),
    "text": lambda paragraphs: "\n\n".join(paragraphs).replace("'", "’").encode("cp1252"),
    "md": lambda paragraphs: "\n\n".join(textwrap.fill(text) for text in paragraphs).encode(),
    "html": html,
    "docx": word,
    "odt": lambda paragraphs: odt_xml("".join(f"<text:p>{escape(text)}</text:p>" for text in paragraphs)),
    "rtf": lambda paragraphs: (r"{\rtf1\ansi " + r"\par ".join(paragraphs) + "}").encode(),
    "epub": epub,
    "tex": lambda paragraphs: ("\\begin{document}\n" + "\n\n".join(paragraphs) + "\\end{document}").encode(),
    "pdf": pdf,
}
