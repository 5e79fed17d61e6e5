"""Spreadsheets: CSV, TSV and XLSX."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from datetime import date

from rules.exchange.draft import MAX_LINES, Reading, quoted
from rules.exchange.grid import MAX_CELLS, read_grid
from rules.exchange.heads import starts_with_number
from rules.exchange.markup import plain
from rules.exchange.ranges import is_range
from rules.tables import Table, TableError

MAX_UNPACKED = 50 * 2**20
DELIMITERS = "\t;|,"
SAMPLE_LINES = 200

# Where a spreadsheet could see a cell begin (some split at semicolons), and then a formula.
_FORMULA = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=['=+\-@\t\r])|^(?=\s+[=+\-@])")
_DECIMAL = re.compile(r" *[0-9]+[.,][0-9]+ ?%? *")
_GUARD = re.compile(r"(?:^|(?<=[;\t\r\n]))'(?=\s*['=+\-@])")


def find_delimiter(text: str, is_sheet: bool) -> str | None:
    """The delimiter that sets numbers apart in most lines. Prose has commas too, so there may be none."""
    lines = [line[:500] for line in text.split("\n") if line.strip(DELIMITERS + " ")][:SAMPLE_LINES]
    samples = {mark: list(csv.reader(lines, delimiter=mark, skipinitialspace=True)) for mark in DELIMITERS}
    scores = {mark: sum(map(_has_a_range, rows)) for mark, rows in samples.items()}
    best = max(scores, key=lambda mark: (scores[mark], sum(len(row) > 1 for row in samples[mark])))
    numbered = sum(starts_with_number(" ".join(line.split())) for line in lines)
    if not is_sheet and numbered >= scores[best] and (best == "," or _is_wrapped(samples[best])) and numbered:
        return None
    if scores[best] >= max(1, numbered, len(samples[best]) / (4 if is_sheet else 2)):
        return best
    if 2 * numbered > len(lines):
        return None
    for mark in DELIMITERS if is_sheet else "\t":
        widths = [len(row) for row in samples[mark]]
        if widths and 1 < widths[-1] == widths[len(widths) // 2]:
            return mark
    return None


def _is_wrapped(rows: list[list[str]]) -> bool:
    """A list from a PDF may have a tab after each number, and still wrap its lines."""
    widths = [len(row) for row in rows]
    return max(widths, default=0) == 2 and 1 in widths[widths.index(2) :]


def _has_a_range(row: list[str]) -> bool:
    return len(row) > 1 and any(is_range(cell.strip()) or _DECIMAL.fullmatch(cell) for cell in row)


def split_cells(text: str, delimiter: str) -> list[list[str]]:
    if text.count(delimiter) > 4 * MAX_CELLS:
        raise TableError(f"A sheet can have at most {MAX_CELLS:,} cells.")
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: list[list[str]] = []
    try:
        rows.extend(reader)
    except csv.Error as error:
        if delimiter in ",;" and "expected after" not in str(error):
            raise TableError(f"Row {len(rows) + 1} opens a quotation mark and never closes it.") from error
        # Written by hand, where a quotation mark is just text: 1,"Halt!" cries a guard
        return [line.split(delimiter) for line in text.split("\n")]
    return rows


def read_delimited(text: str, delimiter: str, name: str) -> list[Reading]:
    rows = split_cells(re.sub(r"^sep=.\n", "", text), delimiter)
    return read_grid(([plain(_GUARD.sub("", cell)) if cell else "" for cell in row] for row in rows), name)


def read_column(text: str, name: str) -> list[Reading]:
    """A sheet of one column, in which a comma is only a comma."""
    return read_grid(([plain(", ".join(filter(None, row)))] for row in split_cells(text, ",")), name)


def read_workbook(data: bytes, name: str) -> list[Reading]:
    readings: list[Reading] = []
    refusals = []
    for title, rows in sorted(_sheets(data), key=lambda sheet: not any(map(_has_a_range, sheet[1]))):
        try:
            readings += read_grid(
                rows, name if re.fullmatch(r"(Sheet|Tabelle|Feuil|Hoja) ?\d*", title) else title
            )
        except TableError as error:
            refusals.append(f"The sheet {quoted(title)} could not be read. {error}")
    if refusals and not readings:
        raise TableError(refusals[0])
    return [reading.noting(*refusals) for reading in readings[:1]] + readings[1:]


def _sheets(data: bytes) -> list[tuple[str, list[list[str]]]]:
    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED:
            raise TableError(f"A workbook can unpack to at most {MAX_UNPACKED // 2**20} MB.")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that we never use
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # Some programs record a wrong size.
            return [
                (plain(sheet.title), _texts(sheet.iter_rows(values_only=True))) for sheet in book.worksheets
            ]
    except TableError:
        raise
    except Exception as error:  # A damaged workbook can fail anywhere in zipfile, the XML parser or openpyxl.
        raise TableError("This is not an XLSX workbook, or it is damaged. Save it as XLSX or CSV.") from error


def _texts(rows: Iterable[Sequence[object]]) -> list[list[str]]:
    texts: list[list[str]] = []
    cells = 0
    for row in rows:
        if (cells := cells + len(row) + 1) > 4 * MAX_CELLS or len(texts) > MAX_LINES:
            raise TableError(f"A sheet can have at most {MAX_LINES:,} rows and {MAX_CELLS:,} cells.")
        if any(line := [_text(value) for value in row]) or (texts and any(texts[-1])):
            texts.append(line)
    return texts


def _text(value: object) -> str:
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, float):
        return f"{value:.10g}"
    return "" if value is None else plain(str(value))


def write_csv(tables: Sequence[Table]) -> bytes:
    """From and To are separate, since a spreadsheet would turn 1-4 into a date."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(["Table", "Formula", "From", "To", "Result"])
    for table in tables:
        name, formula = _FORMULA.sub("'", table.name), _FORMULA.sub("'", table.formula)
        writer.writerows(
            [name, formula, row.low, row.high, _FORMULA.sub("'", row.text)] for row in table.rows
        )
    return out.getvalue().encode("utf-8-sig")
