"""The largest sheet of a workbook as a Table."""

import io
from collections.abc import Iterator
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError

from segmentanomaly import limits
from segmentanomaly.errors import InputError
from segmentanomaly.readers.archives import Archive
from segmentanomaly.readers.table.delimited import as_csv, read_delimited
from segmentanomaly.readers.table.dialect import dialect_of
from segmentanomaly.readers.table.table import Table


def _largest_sheet(content: bytes, name: str) -> tuple[CalamineSheet, int]:
    """With the number of sheets that hold anything."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = (book.get_sheet_by_name(title, load_merged_cells=False) for title in book.sheet_names)
    filled = [sheet for sheet in sheets if sheet.height]
    if not filled:
        raise InputError(f"{name} is empty.")
    return max(filled, key=lambda sheet: sheet.height * sheet.width), len(filled)


def _filled_rows(sheet: CalamineSheet, errors: list[str]) -> Iterator[list[Any]]:
    """A cell such as #DIV/0! is emptied, and added to `errors`."""
    row: list[Any]
    for row in sheet.iter_rows(preserve_errors=True):
        if CellError in map(type, row):
            errors += [cell.value for cell in row if isinstance(cell, CellError)]
            row = ["" if isinstance(cell, CellError) else cell for cell in row]
        if row.count("") < len(row):  # one stray cell far below makes a million empty rows
            yield row


def read_workbook(content: bytes, name: str) -> Table:
    if content.startswith(b"PK"):
        Archive(content, name)  # within the limits, since calamine has none on what it unpacks
    errors: list[str] = []
    try:
        sheet, sheets = _largest_sheet(content, name)
        limits.check(sheet.width, limits.TABLE_COLUMNS, f"columns in {name}")
        text = as_csv(_filled_rows(sheet, errors))
    except (CalamineError, OverflowError) as error:
        raise InputError(f"{name} is not a spreadsheet that can be read: {error}.") from error
    table = read_delimited(text, name, dialect_of(text, name, ","))
    if sheets > 1:
        table.notes.append(f"Of the {sheets} sheets, only the largest was read: {sheet.name}.")
    if errors:
        table.notes.append(f"Cells with an error such as {errors[0]} count as empty: {len(errors):,}.")
    return table
