"""Every limit on input. Past one, the input is refused at once."""

from segmentanomaly.errors import InputError

MB = 2**20

DOCUMENT_BYTES = 200 * MB
DOCUMENT_CHARACTERS = 30_000_000
PAGES = 5_000
EXPANDED_BYTES = 500 * MB  # all that is unpacked from one archive or document
MARKUP_BYTES = 100 * MB  # the XML, HTML, RTF or LaTeX of one document
ARCHIVE_MEMBERS = 10_000
NESTING = 200  # of markup, LaTeX groups and inputs, JSON, and brackets in a rule

TABLE_BYTES = 4_000 * MB
GZIP_GROWTH = 20  # times its size that a gzipped table may unpack to, beyond EXPANDED_BYTES
ROW_BYTES = 16 * MB
TABLE_ROWS = 20_000_000
TABLE_COLUMNS = 10_000
MATRIX_CELLS = 300_000_000  # rows times columns, once categories are spread out
POST_CHARACTERS = 100_000
LINE_CHARACTERS = 65_536  # one line of a log
RULE_CHARACTERS = 2_000
STORED_BYTES = 1_000 * MB  # a saved model or stream state, unpacked

UPLOAD_BYTES = 200 * MB  # one request to the page
UPLOAD_FILES = 500


def check(amount: float, limit: int, what: str) -> None:
    """Refuse an `amount` past `limit`. `what` names the unit and its owner: "pages in a.pdf"."""
    if amount > limit:
        raise InputError(f"Too many {what}: {amount:,.0f}, where the limit is {limit:,}.")
