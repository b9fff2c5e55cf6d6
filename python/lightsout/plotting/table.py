"""Reads a table in CSV, JSON or a b-file into arrays, a block at a time, however it was saved."""

import codecs
import csv
import io
import json
import re
import warnings
from typing import Any, Callable, Iterator, NamedTuple, Optional, Sequence, TextIO

import numpy as np
from numpy.typing import NDArray

from . import BadInput, fields

Array = NDArray[Any]
Table = dict[str, Array]
Readers = dict[str, Callable[[str], Any]]

BLOCK_CHARACTERS = 1 << 20
LINES_ABOVE_HEADER = 50
BFILE_LINE = re.compile(r"\s*(\d+[ \t]+\d[\d^-]*\s*|#.*\s*)?")
DTYPES: dict[object, str] = {fields.whole: "i8", fields.side: "i8", fields.count: "O"}  # else f8


class Header(NamedTuple):
    names: list[str]
    delimiter: str
    line: int
    form: str = "csv"
    # The rows that were read in looking for a header, where the form has none.
    first_rows: str = ""


def decode(stream: io.BufferedReader) -> TextIO:
    start = stream.peek(4)[:4]
    if start.startswith((b"PK\3\4", b"\x1f\x8b", b"\x89PNG", b"%PDF", b"\xd0\xcf\x11\xe0")):
        raise BadInput("this is an archive, a workbook or an image; save the table as CSV")
    encoding = "utf-8-sig"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in start[:2]:
        encoding = "utf-16-be" if start[0] == 0 else "utf-16-le"
    # All that is read is ASCII, so a title or a note may be in any code page.
    return io.TextIOWrapper(stream, encoding, errors="replace")


def split(line: str, delimiter: str, number: int) -> list[str]:
    try:
        row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise BadInput(f"this is not CSV: {error}", number) from None
    return [field.strip() for field in row]


def excerpt(text: str) -> str:
    return repr(text if len(text) <= 50 else text[:47] + "...")


def column_name(text: str) -> str:
    return re.sub(r"[\s-]+", "_", text.lstrip("\ufeff# ").lower())


def find_header(first: str, text: TextIO, known: Callable[[Sequence[str]], bool]) -> Header:
    """Passes over any title, to the first line whose columns are `known`."""
    line = first
    passed = []
    for number in range(1, LINES_ABOVE_HEADER + 2):
        for delimiter in ",;\t| ":
            names = [column_name(name) for name in split(line.strip("\n"), delimiter, number)]
            if known(names):
                return Header(names, delimiter, number)
        passed.append(line)
        line = text.readline(BLOCK_CHARACTERS)
        first = first.strip() or line
    if not first.strip():
        raise BadInput("the file is empty")
    if all(map(BFILE_LINE.fullmatch, passed)):
        return Header(["n", "a(n)"], " ", 0, "bfile", "".join(passed) + line)
    raise BadInput("no header of a nullity, minimal, unreachable or depths table, such as "
                   f"rows,cols,nullity; the file begins {excerpt(first.strip())}")


def json_row(line: str) -> Any:
    """The object on a line, which may stand in an array; None if there is only a bracket."""
    line = line.strip().removesuffix(",")
    return None if line in ("", "[", "]") else json.loads(line, parse_int=str, parse_float=str)


def json_header(first: str) -> Optional[Header]:
    """If the first line is a whole object, its keys."""
    try:
        return Header(list(json_row(first).keys()), "\t", 0, "json", first)
    except (ValueError, AttributeError, RecursionError):
        return None


def json_array(first: str, text: TextIO) -> Header:
    """An array with a row on each line is read as a stream, and one in any other layout whole."""
    if first.strip() == "[":
        second = text.readline(BLOCK_CHARACTERS)
        first += second
        if (header := json_header(second)) is not None:
            return header._replace(first_rows=first)
    try:
        rows = json.loads(first + text.read(), parse_int=str, parse_float=str)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"this is not JSON: {error}") from None
    if not rows or not all(isinstance(row, dict) for row in rows):
        raise BadInput("this JSON is no table, which is an array of rows")
    return Header(list(rows[0]), "\t", 0, "json", "\n".join(map(json.dumps, rows)))


def json_as_text(block: str, header: Header, readers: Readers, first_line: int) -> str:
    """The same rows, with tabs between the fields."""
    lines = []
    for number, line in enumerate(block.split("\n"), first_line):
        try:
            row = json_row(line)
            cells = [] if row is None else [row[name] for name in readers]
        except KeyError as missing:
            raise BadInput(f"the row has no {missing}", number) from None
        except (ValueError, TypeError, RecursionError):
            raise BadInput("the line is no JSON object", number) from None
        lines.append("\t".join("" if cell is None else re.sub(r'[\s"]', "_", str(cell))
                               for cell in cells))
    return "\n".join(lines)


def parse_plain(block: str, header: Header, readers: Readers) -> Optional[Table]:
    """numpy's fast reader, which gives up on any block that is at all unusual."""
    dtype = [(f"f{i}", DTYPES.get(readers[name], "f8") if name in readers else "U1")
             for i, name in enumerate(header.names)]
    converters: Any = {i: readers[name] for i, name in enumerate(header.names)
                       if name in readers and dtype[i][1] != "i8"}
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error")  # numpy 1 only warns when it cuts 2.5 down to 2
            rows = np.loadtxt(block.replace('"', "").split("\n"), dtype, comments=None,
                              delimiter=header.delimiter, converters=converters, ndmin=1,
                              encoding="utf-8")
    except (ValueError, OverflowError, Warning):
        return None
    table = {name: rows[f"f{header.names.index(name)}"] for name in readers}
    in_range = all(column.min() >= (1 if readers[name] is fields.side else 0)
                   for name, column in table.items() if column.dtype == np.int64)
    return table if in_range else None


def plain_number(text: str, delimiter: str) -> str:
    """Removes thousands marks that can be nothing else, and makes a decimal comma a point."""
    if text.isdecimal():
        return text
    marks = r"[\s',]" if delimiter == "," else r"[\s']"
    if re.fullmatch(rf"[1-9]\d{{0,2}}({marks}\d{{3}})+", text):
        return re.sub(marks, "", text)
    return text.replace(",", ".")


def parse_carefully(block: str, header: Header, readers: Readers, first_line: int) -> Table:
    places = {name: header.names.index(name) for name in readers}
    width = max(i for i, name in enumerate(header.names) if name) + 1
    values: dict[str, list[Any]] = {name: [] for name in readers}
    for number, line in enumerate(block.split("\n"), first_line):
        row = split(line, header.delimiter, number)
        # A comment needs its blank: #N/A is a spreadsheet's error, and must not pass unseen.
        if not any(row) or line.startswith(("# ", "```")):
            continue
        if not row[-1].isdecimal() and [column_name(name) for name in row] == header.names:
            continue  # tables joined by cat
        if len(row) < width or any(row[len(header.names):]):
            raise BadInput(f"the header has {width} fields, and this row has {len(row)}", number)
        for name, place in places.items():
            try:
                values[name].append(readers[name](plain_number(row[place], header.delimiter)))
            except ValueError as error:
                cause = f"{excerpt(row[place])}, which {error}" if row[place] else "empty"
                raise BadInput(f"{name} is {cause}", number) from None
    return {name: np.fromiter(column, DTYPES.get(readers[name], "f8"), len(column))
            for name, column in values.items()}


def blocks(text: TextIO, header: Header, readers: Readers) -> Iterator[Table]:
    for name in readers:
        if name not in header.names:
            raise BadInput(f"the column {name} is missing", header.line)
        if header.names.count(name) > 1:
            raise BadInput(f"two columns are named {name}", header.line)
    line = header.line + 1
    block = header.first_rows
    if header.form == "json":
        header = header._replace(names=list(readers))
    while block := block + text.read(BLOCK_CHARACTERS):
        block += text.readline()
        if header.form == "json":
            block = json_as_text(block, header, readers, line)
        elif header.form == "bfile":
            block = re.sub(r"(?m)#.*|^[ \t]+", "", block).replace("\t", " ")
        yield parse_plain(block, header, readers) or parse_carefully(block, header, readers, line)
        line += block.count("\n")
        block = ""


def join(parts: Iterator[Table]) -> Table:
    pieces: dict[str, list[Array]] = {}
    for part in parts:
        for name, column in part.items():
            small = column.dtype == np.int64 and column.max(initial=0) < 2**31
            pieces.setdefault(name, []).append(column.astype(np.int32 if small else column.dtype))
    table = {name: np.concatenate(pieces.pop(name)) for name in list(pieces)}
    if not any(len(column) for column in table.values()):
        raise BadInput("the table has a header and no rows")
    return table
