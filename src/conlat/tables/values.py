"""The values of a many-valued column, as numbers or as categories."""

import re
from collections.abc import Sequence
from functools import cached_property
from unicodedata import normalize

import numpy as np

from conlat.core.cells import as_number, folded, is_code, is_missing
from conlat.core.grid import Grid
from conlat.errors import InputError

_GROUPED = {
    ".": re.compile(r"[-+]?(\d+|[1-9]\d{0,2}([, ']\d{3})+)(\.\d+)?"),
    ",": re.compile(r"[-+]?(\d+|[1-9]\d{0,2}([. ']\d{3})+)(,\d+)?"),
}


def _read_numbers(texts: Sequence[str], point: str) -> list[float] | None:
    """Read texts whose decimal mark is `point` and whose thousands may be set apart."""
    numbers = []
    for text in texts:
        number = as_number(text) if point == "." or "." not in text else None
        if is_missing(text):
            number = np.nan
        elif number is None and _GROUPED[point].fullmatch(plain := folded(text)):
            number = float(re.sub(rf"[^-\d{point}]", "", plain).replace(",", "."))
        if number is None:
            return None
        numbers.append(number)
    return numbers


class Values:
    """One column of a grid. Arrays here have an entry for each of its `Column.values`."""

    def __init__(self, grid: Grid, place: int) -> None:
        self.grid, self.name, self.column = grid, grid.header[place], grid.columns[place]

    @cached_property
    def categories(self) -> list[str | None]:
        """Each value as text, or None if it is missing."""
        return [None if is_missing(text) else normalize("NFC", text) for text in self.column.values]

    @cached_property
    def numbers(self) -> np.ndarray | None:
        """Each value as a number, or NaN if it is missing; None unless all are numbers."""
        if self.column.numbers is not None:
            return self.column.numbers
        texts = self.column.values
        pointed = _read_numbers(texts, ".")
        if pointed is not None and not any("," in text for text in texts):
            return np.array(pointed, float)
        with_comma = _read_numbers(texts, ",")
        if pointed is not None and with_comma is not None:
            code = next(code for code, text in enumerate(texts) if "," in text)
            raise self.error(
                code, "whose comma may mark decimals or thousands; write plain numbers, like 1234.5"
            )
        numbers = with_comma if pointed is None else pointed
        return None if numbers is None else np.array(numbers, float)

    @property
    def is_numeric(self) -> bool:
        """Whether the values are quantities, rather than words or codes."""
        has_codes = self.column.numbers is None and any(map(is_code, self.column.values))
        return not has_codes and self.numbers is not None

    @property
    def are_distinct(self) -> bool:
        """Whether no two rows have one value."""
        numbers = self.column.numbers
        return len(self.column.values if numbers is None else np.unique(numbers)) == len(self.grid)

    def require_numbers(self, remedy: str = "correct it, or choose another scale") -> np.ndarray:
        """Return `numbers`, or raise an error at the first cell that is not one."""
        if self.numbers is None:
            texts = enumerate(self.column.values)
            code = next(
                at for at, text in texts if not is_missing(text) and as_number(text) is None
            )
            raise self.error(code, f"which is not a number; {remedy}")
        return self.numbers

    def error(self, code: int, cause: str) -> InputError:
        """Return an error at the first row that holds a value."""
        value = self.column.values[code][:60]
        return self.grid.error(
            f"column {self.name!r} holds {value!r}, {cause}", self.column.first_row(code)
        )
