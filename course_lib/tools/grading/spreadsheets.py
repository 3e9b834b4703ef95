"""CSV files that people open in a spreadsheet program, and save from one."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

MAX_BYTES = 20_000_000
_FORMULA = re.compile(r"[\t\r]|\s*[=+@-]")
_NUMBER = re.compile(r"[+-]?\d+\.?\d*|-")


def read_rows(
    path: Path, is_header: Callable[[list[str]], bool], wanted: str
) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """The header, and each row that is not blank with its line. A title above is passed over."""
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path} is over the limit of {MAX_BYTES:,} bytes.")
    try:
        lines = io.StringIO(path.read_text(encoding="utf-8-sig")).readlines()
    except UnicodeDecodeError:
        raise ValueError(f'{path} is not UTF-8 text. Save it as "CSV UTF-8".') from None
    try:
        for top, line in enumerate(lines[:50]):
            splits: dict[str, list[str]] = {
                mark: next(_reader([line], mark, strict=False), []) for mark in ",;\t|"
            }
            separator = max(splits, key=lambda mark: len(splits[mark]))
            if is_header(list(map(heading, header := splits[separator]))):
                reader = _reader(lines[top + 1 :], separator, strict=True)
                rows = [(top + 1 + reader.line_num, row) for row in reader if "".join(row).strip()]
                return header, [(n, _fitted(path, n, row, len(header))) for n, row in rows]
    except csv.Error as error:
        raise ValueError(f"{path}: a quotation mark is out of place ({error}).") from None
    raise ValueError(f"{path} needs a header row with {wanted}.")


def heading(text: str) -> str:
    """A column's name, without its case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", text.casefold())


def as_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """The rows, with an apostrophe before any cell that a spreadsheet would run as a formula."""
    file = io.StringIO()
    csv.writer(file).writerows(["'" * _is_formula(cell) + cell for cell in row] for row in rows)
    return file.getvalue().encode(errors="replace")


def unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _is_formula(cell[1:]) else cell


def number(value: float | None) -> str:
    return "" if value is None else f"{round(value, 6):.12g}"


def _is_formula(cell: str) -> bool:
    return bool(_FORMULA.match(cell)) and not _NUMBER.fullmatch(cell)


def _reader(lines: list[str], separator: str, strict: bool) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _fitted(path: Path, line: int, row: list[str], width: int) -> list[str]:
    if "".join(row[width:]).strip():
        raise ValueError(
            f"{path}, line {line}: the row has more cells than the header. Put quotation marks "
            "round a cell that has a comma in it."
        )
    return [cell.strip() for cell in row[:width]] + [""] * (width - len(row))
