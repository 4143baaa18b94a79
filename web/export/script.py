"""ABOUT

Saved from Trefoil. Give it a plain CSV file: UTF-8, with commas, decimal points, ISO dates, and a
header that names the columns of INPUTS in any order. It prints a line of answers for each row.
Without a file, it answers EXAMPLES.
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


def indicator(column, category):
    """One-hot coding: the input "column = category" is 1 in that category's rows, and else 0."""
    def read(cell):
        if f"{column} = {cell}" not in INPUTS and not is_blank_label(cell):
            warn(f"{column!r}: the network has not seen {cell!r}; it counts as a blank.")
        return float(cell == category)
    return read


def source_of(name, header):
    """The position of the column that gives an input, and the function that reads its cells."""
    ways = [(name, days if name.endswith(DATE_SUFFIX) else number)]
    ways.append((name.removesuffix(DATE_SUFFIX), days))
    for found in re.finditer(" = ", name):
        column = name[: found.start()]
        ways.append((column, indicator(column, name[found.end() :])))
    for column, read in ways:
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
    bare = len(first) == len(INPUTS) and first != INPUTS and all(map(NUMBER.fullmatch, first))
    header, lines = (INPUTS, lines) if bare else (first, lines[1:])
    if not lines:
        sys.exit(f"{path} has no rows under a header.")
    sources = [source_of(name, header) for name in INPUTS]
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
