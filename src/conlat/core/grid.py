"""A table of text cells that knows where each came from. Readers of tables start from it."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from conlat.core.cells import cell_text, yes_or_no
from conlat.errors import InputError

_SAMPLE = 512


def first_repeat(names: Iterable[str]) -> tuple[int, int] | None:
    """Return the two positions of the first name that comes again."""
    seen: dict[str, int] = {}
    for position, name in enumerate(names):
        if seen.setdefault(name, position) != position:
            return seen[name], position
    return None


class Column(NamedTuple):
    """Cell i is ``values[codes[i]]``, so a meaning is worked out once for all equal cells."""

    codes: np.ndarray
    values: Sequence[str]
    """Texts without outer spaces. Each is used; they are distinct unless `numbers` is given."""
    numbers: np.ndarray | None = None
    """Each value as a number, or NaN if it is missing, where the source has already told."""

    @classmethod
    def of(cls, cells: Sequence[str]) -> "Column":
        code_of: dict[str, Any] = dict.fromkeys(cells)
        values: dict[str, int] = {}
        for cell in code_of:
            code_of[cell] = values.setdefault(cell.strip(), len(values))
        return cls(np.fromiter(map(code_of.__getitem__, cells), np.int32, len(cells)), list(values))

    def cells(self) -> list[str]:
        """List every cell."""
        return list(map(list(self.values).__getitem__, self.codes.tolist()))

    def take(self, rows: np.ndarray) -> "Column":
        """Keep some rows."""
        used, codes = np.unique(self.codes[rows], return_inverse=True)
        values = Spelled(len(used), lambda at: self.values[used[at]])
        return Column(codes, values, None if self.numbers is None else self.numbers[used])

    def first_row(self, code: int) -> int:
        """Find the first row that holds a value."""
        return int(np.argmax(self.codes == code))


@dataclass(frozen=True)
class Grid:
    """The header and the columns of a table, without its title and its empty rows."""

    header: list[str]
    """Each column's name. Only the first may be empty. With no header they are "1", "2", ..."""
    columns: list[Column]
    lines: Sequence[int] | np.ndarray
    """Each row's line in the file, from 1, or its position in a frame, from 0."""
    source: str | None = None
    """The file's name, or None for a frame."""
    header_line: int | None = None
    """None for a frame, or a file without a header."""
    blank_lines: Sequence[int] = ()
    """The lines between rows that held separators only."""

    def __len__(self) -> int:
        return len(self.lines)

    def rows(self) -> Iterator[tuple[str, ...]]:
        """Yield the cells of each row."""
        return zip(*(column.cells() for column in self.columns), strict=True)

    def take(self, columns: Iterable[int]) -> "Grid":
        """Keep some columns."""
        kept = list(columns)
        return replace(
            self, header=[self.header[at] for at in kept], columns=[self.columns[at] for at in kept]
        )

    def take_rows(self, rows: np.ndarray) -> "Grid":
        """Keep some rows."""
        columns = [column.take(rows) for column in self.columns]
        return replace(self, columns=columns, lines=np.asarray(self.lines)[rows])

    def without_notes(self) -> "Grid":
        """Leave out the notes under a data table: lone first cells, past its only empty row."""
        gaps = np.flatnonzero(np.diff(self.lines if self.source else []) > 1)
        if len(self.columns) < 3 or len(gaps) != 1:
            return self
        end = int(gaps[0]) + 1
        others = (column.take(np.arange(end, len(self))) for column in self.columns[1:])
        if any(value for column in others for value in column.values):
            return self
        notice = self.error("skipped the notes from here on, under the table", end)
        logging.getLogger("conlat").warning("%s.", notice)
        return self.take_rows(np.arange(end))

    def place(self, row: int) -> str:
        """Say where a row is."""
        return f"{'line' if self.source else 'row'} {self.lines[row]}"

    def error(self, cause: str, row: int | None = None) -> InputError:
        """Return an error that names the file, and the line of a row or else of the header."""
        if row is None:
            return InputError(cause, self.source, self.header_line)
        if self.source is None:
            return InputError(f"{self.place(row)}: {cause}")
        return InputError(cause, self.source, int(self.lines[row]))


class Spelled(Sequence[str]):
    """Values that become text only when they are asked for."""

    def __init__(self, length: int, spell: Any) -> None:
        self._indices, self._spell = range(length), spell

    def __len__(self) -> int:
        return len(self._indices)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return list(map(self._spell, self._indices[index]))
        return self._spell(self._indices[index])

    def __iter__(self) -> Iterator[str]:
        return map(self._spell, self._indices)


def is_frame(table: object) -> bool:
    """Tell whether this is a data frame, of pandas, polars or Arrow for example."""
    if isinstance(table, str | dict | list | np.ndarray):
        return False
    from narwhals.dependencies import is_into_dataframe, is_polars_lazyframe

    return bool(is_into_dataframe(table) or is_polars_lazyframe(table))


def frame_grid(table: Any) -> Grid:
    """Read a data frame. A pandas index other than 0, 1, 2, ... becomes a first, unnamed column."""
    import narwhals as nw

    try:
        frame = nw.from_native(table)
    except nw.exceptions.DuplicateError as error:
        raise InputError(f"the frame's columns need distinct names. {error}") from None
    frame = frame.collect() if isinstance(frame, nw.LazyFrame) else frame
    header = [cell_text(name) for name in frame.columns]
    columns = [_series_column(series) for series in frame.iter_columns()]
    index = nw.maybe_get_index(frame)
    if index is not None and (index.name or not np.array_equal(index, np.arange(len(frame)))):
        header, columns = ["", *header], [Column.of(list(map(cell_text, index))), *columns]
    elif header[:1] == ["Unnamed: 0"]:  # what pandas.read_csv calls an empty corner
        header[0] = ""
    return Grid(header, columns, range(len(frame)))


def _coded(numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return values and codes. Numbers that seldom repeat are not worth merging."""
    if len(np.unique(numbers[:_SAMPLE])) > _SAMPLE // 8:
        return numbers, np.arange(len(numbers))
    distinct = np.unique(numbers)
    return distinct, np.searchsorted(distinct, numbers)


def _series_column(series: Any) -> Column:
    is_null = series.is_null().to_numpy()
    present = series.drop_nulls() if is_null.any() else series
    values: Sequence[str]
    if series.dtype.is_integer() or series.dtype.is_float() or series.dtype.is_boolean():
        distinct, codes = _coded(present.to_numpy())
        values = Spelled(len(distinct), lambda at: cell_text(distinct[at]))
        numbers = None if series.dtype.is_boolean() else distinct.astype(float)
    elif hasattr(native := present.to_native(), "factorize") and native.dtype != object:
        codes, distinct = native.factorize()
        recoded, values, numbers = Column.of(list(map(cell_text, distinct)))
        codes = recoded[codes]
    else:
        codes, values, numbers = Column.of(list(map(cell_text, present.to_list())))
    if not is_null.any():
        return Column(codes, values, numbers)
    # Frames hold a table of X and blanks as X and nulls. Beside other values a null is unknown.
    null = "" if all(map(yes_or_no, values)) else "NA"
    spread = np.full(len(is_null), len(values), np.int32)
    spread[~is_null] = codes
    texts = Spelled(len(values) + 1, lambda at: values[at] if at < len(values) else null)
    if numbers is None:
        merged = Column.of(texts)
        return Column(merged.codes[spread], merged.values)
    return Column(spread, texts, np.append(numbers, np.nan))
