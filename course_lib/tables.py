"""Your own table, from a CSV file. Whatever is left out or read in a special way is reported."""

import csv
import io
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .datasets import Dataset
from .inputs import Array

MAX_TABLE_BYTES = 250_000_000
MAX_TABLE_COLUMNS = 20_000

SEPARATORS = ",;\t|"
MISSING = ("", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "None", "?", "-")
ID_NAME = r"(?i:|#|index|row|no\.?|unnamed: \d+|(.*[ _.-])?id)|.*[a-z]I[Dd]"
NUMBER = r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?"
# Meant as a number, though it may not be written as one: 1,234 or $5 or 12 % or 3.5 kg.
NUMBER_LIKE = (
    r"(?!\d+\.\d+\.\d{4}$)[-+−(<>~'$€£¥ ]*[.,]?\d[\d.,'’\s]*([eE][+-]?\d+|[%$€£)]| \w{1,3})?"
)
DECIMAL_COMMA = r"[+-]?(?![1-9]\d{0,2},\d{3}$)\d*,\d+([eE][+-]?\d+)?"  # 1,234 might be a thousand


def load_table(
    path: str | os.PathLike[str], target: str, features: Sequence[str] | None = None
) -> Dataset:
    """A CSV file as a data set. The column `target` is `y`, and the columns of numbers are `X`.

    The file is UTF-8, with a header, and with commas, semicolons, tabs or bars between its cells.
    Column names match whatever their letter case. The rules, each reported when it is applied:

    - Columns of text, empty or unnamed columns, and IDs such as `id` or `row` are left out.
      `features` names the columns to use instead. True and false become 1 and 0.
    - A row is left out if its label or one of its features is missing: empty, or one of `MISSING`.
    - Labels are numbers if all are plain numbers, and otherwise text, so "007" stays as it is.
      Among text labels, "NA" or "None" is a class, unless the file also writes it for a missing
      number.

    The report is printed, and kept in `.notes`. Anything doubtful is an error that gives the line:
    a word among numbers, a row of the wrong length, a name used twice, or "cat" beside "Cat".
    """
    notes: list[str] = []
    sheet = _read_sheet(Path(path).expanduser(), str(target), notes)
    label_column = sheet.find(str(target))
    if features is None:
        wanted = [j for j in range(len(sheet.names)) if j != label_column]
    else:
        wanted = [sheet.find(name) for name in np.atleast_1d(features).astype(str).tolist()]
        if label_column in wanted or len(set(wanted)) < len(wanted):
            raise ValueError(f"features must name each column once, and not the target {target!r}.")
    cells, decimal = _parse(sheet, label_column, wanted, notes)
    columns = _features(sheet, {j: cells[j] for j in wanted}, decimal, features is not None, notes)
    y, unlabelled = _labels(sheet, label_column, cells[label_column], decimal, columns, notes)

    gaps = {label_column: unlabelled} | {j: np.isnan(x) for j, x in columns.items()}
    incomplete = np.any(list(gaps.values()), axis=0)
    X = np.array(list(columns.values())).T
    if incomplete.any():
        where = _some(
            [f"{gap.sum():,} in {sheet.title(j)}" for j, gap in gaps.items() if gap.any()]
        )
        if incomplete.all():
            raise ValueError(
                f"Every row of {sheet.file} has a missing value: {where}. "
                "Choose fuller columns with features=[...]."
            )
        notes.append(
            f"Left out {incomplete.sum():,} of {len(y):,} rows for missing values "
            f"({_lines(sheet.lines[incomplete].tolist())}): {where}."
        )
    for note in notes:
        print(note)
    names = tuple(sheet.names[j] for j in columns)
    return Dataset(X[~incomplete], y[~incomplete], names, notes=tuple(notes))


@dataclass(frozen=True)
class _Sheet:
    """A file cut into rows of equal length. `rows[i]` starts on line `lines[i]` of the file."""

    file: str
    separator: str
    names: list[str]
    rows: list[str]
    lines: NDArray[np.int_]

    def find(self, name: str) -> int:
        alike = [j for j, other in enumerate(self.names) if _key(other) == _key(name)]
        matches = [j for j in alike if self.names[j] == name] or alike
        if not matches:
            raise _no_column(self.file, name, self.names)
        if len(matches) > 1:
            raise ValueError(
                f"{self.file}: columns {matches[0] + 1} and {matches[1] + 1} are both named "
                f"{name!r}. Rename one."
            )
        return matches[0]

    def title(self, column: int) -> str:
        return repr(self.names[column]) if self.names[column] else f"column {column + 1} (no name)"

    def cells(self, row: int) -> list[str]:
        return _split(self.rows[row], self.separator)

    def error(self, row: int, column: int, problem: str) -> ValueError:
        place = f"{self.file}, line {self.lines[row]}, column {self.names[column]!r}"
        return ValueError(f"{place}: {self.cells(row)[column]!r} {problem}")


def _read_sheet(path: Path, target: str, notes: list[str]) -> _Sheet:
    """Check the shape of the table. pandas would pad a short row, and it counts no lines."""
    lines = _read_lines(path)
    top, separator = _find_header(path.name, lines, target)
    if title := [n for n, line in enumerate(lines[:top], 1) if line.strip(SEPARATORS + ' "\n')]:
        notes.append(f"Left out what stands above the header ({_lines(title)}).")
    records = _records(path.name, lines, top, separator)
    header = [_tidy(name) for name in next(records)[2]]
    width = max(j for j, name in enumerate(header, 1) if name)
    if width > MAX_TABLE_COLUMNS:
        raise ValueError(f"{path.name} has {width:,} columns. The limit is {MAX_TABLE_COLUMNS:,}.")
    rows, starts, lengths = [], [], []
    for start, end, cells in records:
        rows.append(lines[start] if end == start + 1 else "".join(lines[start:end]))
        starts.append(start + 1)
        lengths.append(len(cells))
        if len(cells) > width and "".join(cells[width : len(header)]).strip():
            width = len(header)  # unnamed columns at the end, which hold something after all
        if len(cells) < width or len(cells) > width and "".join(cells[width:]).strip():
            raise _ragged(path.name, start + 1, len(cells), width)
    if not rows:
        raise ValueError(f"{path.name} has a header, but no rows below it.")
    # Spare separators may end every row. On just a few, they suggest that cells have slid along.
    usual = Counter(lengths).most_common(1)[0][0]
    for line, length in zip(starts, lengths):
        if length != usual:
            raise _ragged(path.name, line, length, usual)
    return _Sheet(path.name, separator, header[:width], rows, np.array(starts))


def _read_lines(path: Path) -> list[str]:
    advice = 'Open it in a spreadsheet program, and save it as "CSV UTF-8".'
    try:
        if path.stat().st_size > MAX_TABLE_BYTES:
            raise ValueError(f"{path} is over the limit of {MAX_TABLE_BYTES:,} bytes.")
        with path.open(encoding="utf-8-sig") as file:
            lines = file.readlines()
    except OSError as error:
        raise ValueError(f"Cannot open {path.absolute()}: {error.strerror}.") from None
    except UnicodeDecodeError:
        lines = ["\0"]
    if any("\0" in line for line in lines):
        raise ValueError(f"{path.name} is not text in the UTF-8 encoding. {advice}")
    return lines


def _find_header(file: str, lines: list[str], target: str) -> tuple[int, str]:
    """The header's place and separator. It names the target, and only a title may be above it."""
    widest: list[str] = []
    for top, line in islice(((i, line) for i, line in enumerate(lines) if line.strip()), 50):
        # A quoted name may run over more than one line.
        text = "".join(lines[top : top + 20]) if line.count('"') % 2 else line
        splits = {mark: list(filter(None, _split(text, mark))) for mark in SEPARATORS}
        for mark, names in sorted(splits.items(), key=lambda split: -len(split[1])):
            if len(names) > max(1, len(widest) + 1) and _key(target) in map(_key, names):
                return top, mark
            if len(names) == 2 and len(widest) < 2 and _key(target) in map(_key, names):
                return top, mark
        widest = max(widest, *splits.values(), key=len)
    if len(widest) < 2:
        raise ValueError(
            f"{file} holds no table: it needs two or more columns, with commas, semicolons or "
            "tabs between them."
        )
    raise _no_column(file, target, widest)


def _records(
    file: str, lines: list[str], top: int, separator: str
) -> Iterator[tuple[int, int, list[str]]]:
    """The cells of each row that is not blank, and the slice of `lines` that it covers."""
    reader = csv.reader(lines[top:], delimiter=separator, skipinitialspace=True, strict=True)
    start = top
    try:
        for cells in reader:
            end = top + reader.line_num
            if any(map(str.strip, cells)):
                yield start, end, cells
            start = end
    except csv.Error as error:
        raise ValueError(
            f"{file}, line {start + 1}: a quotation mark is unclosed or out of place ({error})."
        ) from None


def _parse(sheet: _Sheet, label: int, wanted: list[int], notes: list[str]) -> tuple[Any, str]:
    """The columns as pandas reads them, with the labels untouched, and the file's decimal mark."""
    import pandas as pd

    def read(decimal: str) -> Any:
        return pd.read_csv(
            io.BytesIO("".join(sheet.rows).encode("utf-8")),
            sep=sheet.separator,
            decimal=decimal,
            header=None,
            usecols=[label, *wanted],
            dtype={label: object},
            na_values=dict.fromkeys(wanted, MISSING),
            keep_default_na=False,
            skipinitialspace=True,
            low_memory=False,
            encoding="utf-8",
        )

    cells = read(".")
    for j, kind in cells.dtypes.items():
        if kind.kind == "O":
            texts, which = _texts(cells[j])
            commas = _match(DECIMAL_COMMA, texts)
            if commas.any() and _mostly(NUMBER_LIKE, texts, which):
                notes.append(f"Read commas as decimal points, as in {str(texts[commas][0])!r}.")
                return read(","), ","
    return cells, "."


def _features(
    sheet: _Sheet, cells: dict[int, Any], decimal: str, chosen: bool, notes: list[str]
) -> dict[int, Array]:
    """The columns that make X, with NaN where a value is missing."""
    columns: dict[int, Array] = {}
    report: dict[str, list[str]] = {}
    repeated = {name for name, count in Counter(sheet.names).items() if name and count > 1}
    for j, column in cells.items():
        if sheet.names[j] in repeated:
            sheet.find(sheet.names[j])  # raises the error that names both
        if not chosen and re.fullmatch(ID_NAME, sheet.names[j]) and column.notna().any():
            values, remark = None, "Left out as row numbers or IDs"
        else:
            values, remark = _feature(sheet, j, column, decimal)
        if values is not None:
            columns[j] = values
        elif chosen:
            raise ValueError(
                f"{sheet.file}: column {sheet.title(j)} does not hold numbers, so it cannot be a "
                "feature. Give each of its categories a column of 0s and 1s instead."
            )
        if remark:
            report.setdefault(remark, []).append(sheet.title(j))
    notes += [f"{remark}: {_some(names, most=12)}." for remark, names in report.items()]
    if not columns:
        raise ValueError(
            " ".join([f"{sheet.file} has no column of numbers to learn from.", *notes])
        )
    return columns


def _feature(sheet: _Sheet, j: int, column: Any, decimal: str) -> tuple[Array | None, str]:
    """A column's numbers, or None if it has none, and anything that its owner should be told."""
    if column.dtype.kind in "iuf":
        values = column.to_numpy(dtype=float)
    else:
        texts, which = _texts(column)
        truth, missing = np.char.lower(texts), np.isin(texts, MISSING)
        if (np.isin(truth, ["true", "false"]) | missing).all() and not missing.all():
            return np.where(missing, np.nan, truth == "true")[which], "Read as true = 1, false = 0"
        if not missing.all() and not _mostly(NUMBER_LIKE, texts, which):
            return None, "Left out as text"
        values = _numbers(sheet, j, texts, which, decimal)
    if np.isinf(values).any():
        raise sheet.error(int(np.isinf(values).argmax()), j, "is infinite. Correct or empty it.")
    if np.isnan(values).all():
        return None, "Left out as empty"
    if len(values) >= 20 and values[0] in (0, 1) and (np.diff(values) == 1).all():
        return values, "Kept, though it only counts the rows (features=[...] can leave it out)"
    return values, ""


def _labels(
    sheet: _Sheet, j: int, column: Any, decimal: str, features: dict[int, Array], notes: list[str]
) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """The label of every row, and which of them are missing."""
    texts, which = _texts(column)
    missing, counts = np.isin(texts, MISSING), np.bincount(which)
    for k, cell in enumerate(sheet.cells(-1)):
        summary = re.fullmatch(r"(?i)(grand )?(totals?|sum|mean|average):?", cell)
        if summary and not any(sheet.cells(row)[k] == cell for row in _rows_with(sheet, cell)[:-1]):
            raise sheet.error(-1, k, "looks like a summary of the rows above. Delete that line.")
    plain = _match(NUMBER.replace(r"\.", f"[{decimal}]"), texts)
    codes = _match(r"[+-]?0\d+|\d{16,}", texts).any()  # as numbers, these would lose digits
    measured = _match(NUMBER_LIKE, texts).sum() > 20 or _match(r"-?\d+[.,]\d+", texts).any()
    numeric = (plain | missing).all() or measured and _mostly(NUMBER_LIKE, texts, which)
    if numeric and not codes and not missing.all():
        values = np.nan_to_num(_numbers(sheet, j, texts, which, decimal))
        whole = (values % 1 == 0).all() and np.abs(values).max() < 2**53
        return values.astype(int) if whole else values, missing[which]

    if not codes and _mostly(NUMBER, texts, which):
        row = int((~plain & ~missing)[which].argmax())
        notes.append(
            f"Kept the labels as text: line {sheet.lines[row]} has {sheet.cells(row)[j]!r}."
        )
    spellings: dict[str, int] = {}
    for index, text in enumerate(texts.tolist()):
        if (first := spellings.setdefault(_key(text), index)) != index:
            rare, usual = sorted((index, first), key=counts.__getitem__)
            problem = f"is also spelt {str(texts[usual])!r}. Spell them alike, or rename one class."
            raise sheet.error(int((which == rare).argmax()), j, problem)
    if len(texts) < column.nunique():
        notes.append("Joined labels that differ only in their spacing.")
    if words := set(texts[missing].tolist()) - {""}:
        gaps = np.flatnonzero(np.isnan(list(features.values())).any(axis=0))
        words -= {cells[k] for cells in map(sheet.cells, gaps) for k in features}
        notes += [
            f"Kept {word!r} as a class. Only an empty label is missing." for word in sorted(words)
        ]
    return texts[which], (missing & ~np.isin(texts, list(words)))[which]


def _rows_with(sheet: _Sheet, text: str) -> list[int]:
    return [i for i, row in enumerate(sheet.rows) if text in row]


def _numbers(sheet: _Sheet, j: int, texts: Any, which: Any, decimal: str) -> Array:
    missing = np.isin(texts, MISSING)
    stray = ~(missing | _match(NUMBER.replace(r"\.", f"[{decimal}]"), texts))
    if stray.any():
        raise sheet.error(
            int(stray[which].argmax()),
            j,
            f"is not a plain number such as 1234{decimal}5, with no unit or thousands separator, "
            f"and with {decimal!r} as the decimal mark of the whole file. "
            "Correct or empty the cell, or choose other columns with features=[...].",
        )
    return np.char.replace(np.where(missing, "nan", texts), ",", ".").astype(float)[which]


def _texts(column: Any) -> tuple[Any, Any]:
    """A column's different values, tidied, and for each row the place of its value among them."""
    which, raw = column.astype(object).fillna("").factorize()
    texts, places = np.unique([_tidy(str(text)) for text in raw], return_inverse=True)
    return texts, places[which]


def _match(pattern: str, texts: Any) -> NDArray[np.bool_]:
    return np.array([*map(bool, map(re.compile(pattern).fullmatch, texts.tolist()))])


def _mostly(pattern: str, texts: Any, which: Any) -> bool:
    """Do at least half of the cells that are not missing look like this?"""
    return 2 * _match(pattern, texts)[which].sum() >= (~np.isin(texts, MISSING))[which].sum() > 0


def _split(text: str, separator: str) -> list[str]:
    rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        return [_tidy(cell) for cell in next(rows)]
    except csv.Error:  # too long for one cell, so this is not the separator
        return []


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _key(text: str) -> str:
    return _tidy(text).casefold()


def _some(items: Sequence[object], most: int = 5) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(str, items[:most])) + more


def _lines(numbers: list[int]) -> str:
    return f"line{'s' * (len(numbers) > 1)} {_some(numbers)}"


def _no_column(file: str, name: str, names: list[str]) -> ValueError:
    return ValueError(
        f"{file} has no column {name!r}. Its header, which must come first, seems to be: "
        f"{_some([*map(repr, names)], most=20)}."
    )


def _ragged(file: str, line: int, count: int, expected: int) -> ValueError:
    return ValueError(
        f"{file}, line {line}: the row has {count} cell{'s' * (count != 1)} where {expected} are "
        "expected. Look for a lost or extra separator, a decimal comma, or a remark to delete."
    )
