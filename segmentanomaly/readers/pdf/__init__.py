"""PDF files: lines from PDFium, put in reading order and joined into paragraphs."""

import threading

import pypdfium2 as pdfium

from segmentanomaly import limits
from segmentanomaly.errors import InputError
from segmentanomaly.readers.flow import Flow
from segmentanomaly.readers.pdf.lines import Page, read_page
from segmentanomaly.readers.pdf.paragraphs import flow_of

_PDFIUM = threading.Lock()  # it is not thread-safe


def _pages(content: bytes, name: str) -> list[Page]:
    try:
        with _PDFIUM, pdfium.PdfDocument(content) as document:
            limits.check(len(document), limits.PAGES, f"pages in {name}")
            pages, characters = [], 0
            for number in range(len(document)):
                pages.append(read_page(document, number))
                characters += sum(len(line.text) for line in pages[-1].lines)
                limits.check(characters, limits.DOCUMENT_CHARACTERS, f"characters in {name}")
            return pages
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise InputError(f"{name} is encrypted. Save a copy without a password.") from error
        raise InputError(f"{name} is truncated or damaged. Save or download it again.") from error


def read(content: bytes, name: str) -> Flow:
    pages = _pages(content, name)
    scans = [str(number) for number, page in enumerate(pages, 1) if page.is_picture]
    listed = f"page{'s' * (len(scans) > 1)} {', '.join(scans[:12])}{' and more' * (len(scans) > 12)}"
    if scans and sum(len(line.text) for page in pages for line in page.lines) < 50 * len(pages):
        raise InputError(f"{name} looks scanned: there is no text layer on {listed}. Run OCR on it first.")
    flow = flow_of(pages)
    if scans:
        flow.notes.append(f"There is no text layer on {listed}. If they hold scanned prose, run OCR first.")
    if b"%%EOF" not in content[-4096:]:
        flow.notes.append("The file seems truncated, so some of its text may be missing.")
    return flow
