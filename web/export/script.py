"""ABOUT

Saved from Trefoil. Give it a plain CSV file: UTF-8, with commas, decimal points, ISO dates, and a
header that names the columns of SOURCES in any order. It codes them as INPUTS, and prints a line
of answers for each row. Without a file, it answers EXAMPLES, which are coded already.
"""
import csv
import re
import sys
import unicodedata
from datetime import datetime, timezone

import numpy as np

# NETWORK


NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)


def tidy(cell):
    """Without the apostrophe that keeps a spreadsheet from running a text as a formula."""
    return re.sub(r"^'(?=[-+=@])", "", unicodedata.normalize("NFC", cell.strip()))


def is_blank_label(cell):
    return re.fullmatch(NEVER_A_WORD, cell) is not None


def number(cell):
    if NUMBER.fullmatch(cell) and np.isfinite(float(cell)):
        return float(cell)
    if is_blank_label(cell) or re.fullmatch(MAYBE_A_WORD, cell, re.IGNORECASE):
        return np.nan
    raise ValueError("is not a plain number")


def days(cell):
    """A date counts in days since 1970."""
    try:
        return number(cell)
    except ValueError:
        if not re.match(r"\d{4}-\d\d-\d\d", cell):
            raise ValueError("is not a date such as 2020-03-04") from None
    time = datetime.fromisoformat(cell.replace("Z", "+00:00"))
    return time.replace(tzinfo=time.tzinfo or timezone.utc).timestamp() / 86400


def logarithm(cell, offset):
    if number(cell) + offset <= 0:
        raise ValueError(f"has no logarithm, which needs a number above {-offset}")
    return np.log10(number(cell) + offset)


def indicator(cell, category):
    """One-hot coding: 1 in this category's rows, and else 0."""
    return float(cell == category)


READERS = {"number": number, "days": days, "logarithm": logarithm, "indicator": indicator}


def source_of(name, source, header):
    """The position of the column that gives an input, and the function that reads its cells.

    A column with the input's own name is coded already.
    """
    column, reader, *details = source
    known = {other[2] for other in SOURCES if other[:2] == [column, "indicator"]}

    def coded(cell):
        if known and cell not in known and not is_blank_label(cell):
            warn(f"{source[0]!r}: the network has not seen {cell!r}; it counts as a blank.")
        return READERS[reader](cell, *details)

    for column, read in [(column, coded), (name, number)]:
        places = [j for j, title in enumerate(header) if title == column]
        places = places or [j for j, title in enumerate(header) if title.lower() == column.lower()]
        if len(places) > 1:
            sys.exit(f"More than one column is named {column!r}.")
        if places:
            return places[0], read
    sys.exit(f"No column gives the input {name!r}. With commas between cells, the header is {header}.")


def read_lines(path):
    """The rows that are not empty, each with its number in the file."""
    try:
        with open(path, encoding="utf-8-sig", newline="") as file:
            rows = [[tidy(cell) for cell in row] for row in csv.reader(file, strict=True)]
    except OSError as error:
        sys.exit(f"{path}: {error.strerror}.")
    except (UnicodeError, csv.Error) as error:
        sys.exit(f"{path} is not plain CSV in UTF-8: {error}.")
    return [(line, row) for line, row in enumerate(rows, 1) if any(row)]


def read_rows(path):
    lines = read_lines(path)
    first = lines[0][1] if lines else []
    # Numbers with no header are the columns of the one of HEADERS that has as many.
    fitting = [names for names in HEADERS if len(names) == len(first)]
    bare = fitting and first not in HEADERS and all(map(NUMBER.fullmatch, first))
    header, lines = (fitting[0], lines) if bare else (first, lines[1:])
    if not lines:
        sys.exit(f"{path} has no rows under a header.")
    sources = [source_of(name, source, header) for name, source in zip(INPUTS, SOURCES)]
    rows = []
    for line, cells in lines:
        if len(cells) != len(header):
            sys.exit(f"Row {line} has {len(cells)} cells, but the header has {len(header)}.")
        row = []
        for j, read in sources:
            try:
                row.append(read(cells[j]))
            except ValueError as error:
                sys.exit(f"Row {line}, column {header[j]!r}: {cells[j]!r} {error}.")
        if np.isnan(row).all():
            warn(f"Left out row {line}: every input is blank.")
        else:
            rows.append(row)
    return np.array(rows).reshape(-1, len(INPUTS))


def warn(message, said=set()):
    if message not in said:
        said.add(message)
        print(message, file=sys.stderr)


if __name__ == "__main__":
    answers = predict(read_rows(sys.argv[1]) if len(sys.argv) > 1 else EXAMPLES)
    warn(f"Each line gives {ANSWERS}.")
    for answer in answers:
        print(answer.tolist())
