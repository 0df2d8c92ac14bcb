"""The shape of every result: numbered records, each of some sets of names and some numbers.

Printing and every export are written once, against `Records`.
"""

import operator
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from itertools import pairwise, repeat
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar, overload

import numpy as np

from conlat.core.display import MAX_NAMES, MAX_ROWS, ShownAsTable, counted
from conlat.core.names import Names
from conlat.core.sets import Lists, Selection
from conlat.errors import ConlatError

BATCH = 1024
"""Records whose sets are derived together while iterating."""
BATCH_MEMBERS = 1 << 23


class NoSuchRecordError(ConlatError, IndexError):
    """An index past the end of a result."""


class Part(NamedTuple):
    """One set that each record has."""

    field: str
    """Such as "extent", "intent", "modus", "premise" or "conclusion"."""
    names: Names
    sign: str | None = None
    """"positive" or "negative", if the field is a pair of two parts."""
    grows_upward: bool = False
    """Whether a greater concept has the larger set, as with an ordinary extent."""

    @property
    def label(self) -> str:
        return f"{self.field}_{self.sign}" if self.sign else self.field


class Members(NamedTuple):
    """One part of some records: sorted positions in `Part.names`, each with a degree if graded."""

    sets: Lists
    degrees: np.ndarray | None = None

    def named(self, names: Names | None) -> list[Any]:
        """List each set as a tuple or as {name: degree}. With no names, members stay numbers."""
        sets, degrees = self
        items = tuple(sets.items.tolist()) if names is None else names.pick(sets.items)
        spans = pairwise(sets.starts.tolist())
        if degrees is None:
            return [items[start:end] for start, end in spans]
        graded = list(zip(items, degrees.tolist(), strict=True))
        return [dict(graded[start:end]) for start, end in spans]


class Pair(NamedTuple):
    """The paired side of a three-way concept."""

    positive: tuple[str, ...]
    negative: tuple[str, ...]


def as_text(value: Any, most: int | None = None) -> str:
    """Write a field as papers do, ``{a, b}``, ``({a}, {b})`` or ``{0.5/a}``, cut to `most`."""
    if isinstance(value, Pair):
        return f"({as_text(value.positive, most)}, {as_text(value.negative, most)})"
    if isinstance(value, dict):
        value = tuple(
            name if degree == 1 else f"{degree:.3g}/{name}" for name, degree in value.items()
        )
    if isinstance(value, tuple):
        if most is not None and len(value) > most + 1:
            value = (*value[:most], f"+{len(value) - most:,} more")
        return "{" + ", ".join(value) + "}"
    return f"{value:.6g}" if isinstance(value, float) else str(value)


class _Batch(dict[str, list[Any]]):
    """Some records, whose fields become Python values when one of them is first asked for."""

    def __init__(self, records: "Records[Any]", selection: Selection) -> None:
        self.records, self._selection = records, selection

    def __missing__(self, field: str) -> list[Any]:
        values = self[field] = self.records.values(field, self._selection)
        return values


class Record:
    """One record of a result. Its fields are attributes, and it can stand for its `index`."""

    __slots__ = ("_batch", "_place", "index")

    def __init__(self, batch: _Batch, place: int, index: int) -> None:
        self._batch, self._place, self.index = batch, place, index

    @property
    def source(self) -> "Records[Any]":
        """The result that this belongs to."""
        return self._batch.records

    def __getattr__(self, field: str) -> Any:
        if field.startswith("_") or field not in self._batch.records.fields:
            raise AttributeError(f"{type(self).__name__} has no {field!r}")
        return self._batch[field][self._place]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.source.fields]

    def __index__(self) -> int:
        return self.index

    def to_dict(self) -> dict[str, Any]:
        return {field: getattr(self, field) for field in self.source.fields}

    def _sets(self) -> tuple[Any, ...]:
        return tuple(getattr(self, field) for field in self.source.set_fields)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        return (
            self.index == other.index
            if self.source is other.source
            else self._sets() == other._sets()
        )

    def __hash__(self) -> int:
        return hash(as_text(getattr(self, self.source.set_fields[-1])))

    def __repr__(self) -> str:
        fields = (f"{field}={as_text(value, MAX_NAMES)}" for field, value in self.to_dict().items())
        return f"{type(self).__name__}({', '.join(fields)})"


R = TypeVar("R", bound=Record)


class Records(ShownAsTable, Sequence[R], Generic[R]):
    """An immutable, array-backed result. A Python object for one record is made only on request.

    Indexing by a slice, by indices or by a boolean mask gives a smaller result.
    """

    noun: ClassVar[str]
    """What one record is, such as "concept". Its plural is the key of the list in JSON."""
    record_type: ClassVar[type[Record]] = Record
    stopped_by: str | None = None
    """"limit" or "timeout" if one of them cut the result short."""

    @property
    @abstractmethod
    def parts(self) -> tuple[Part, ...]:
        """The sets that each record has."""

    @abstractmethod
    def members(self, part: Part, selection: Selection) -> Members:
        """Derive one part of some records, in bulk."""

    @property
    @abstractmethod
    def numbers(self) -> dict[str, np.ndarray]:
        """The scalar fields, such as "support", each as an array over all records."""

    @abstractmethod
    def take(self, selection: Selection) -> "Records[R]":
        """Return some of the records as a result of their own."""

    @property
    def facts(self) -> dict[str, Any]:
        """What holds of the whole result, as JSON values."""
        return {"complete": self.complete} | (
            {} if self.complete else {"stopped_by": self.stopped_by}
        )

    @property
    def complete(self) -> bool:
        """False if a limit or a timeout cut the result short."""
        return self.stopped_by is None

    @cached_property
    def set_fields(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(part.field for part in self.parts))

    @cached_property
    def fields(self) -> tuple[str, ...]:
        """The names of a record's sets, then of its numbers."""
        return (*self.set_fields, *self.numbers)

    def values(self, field: str, selection: Selection = slice(None)) -> list[Any]:
        """List one field of some records: tuples of names, `Pair`s, {name: degree}, or numbers."""
        if field not in self.set_fields:
            return list(self.numbers[field][selection].tolist())
        parts = (part for part in self.parts if part.field == field)
        sides = [self.members(part, selection).named(part.names) for part in parts]
        return sides[0] if len(sides) == 1 else list(map(Pair, *sides))

    def most_members(self, part: Part) -> int | np.ndarray:
        """Bound the entries that deriving one part takes, for all records or for each."""
        return len(part.names)

    def batches(self, size: int = BATCH, parts: Sequence[Part] | None = None) -> Iterator[slice]:
        """Cut the records into slices of at most `size`, whose sets are small enough to hold."""
        bounds: Any = map(self.most_members, self.parts if parts is None else parts)
        sizes, start = np.broadcast_to(reduce(np.maximum, bounds, np.int32(1)), len(self)), 0
        while start < len(self):
            fitting = sizes[start : start + size].cumsum().searchsorted(BATCH_MEMBERS, "right")
            stop = min(start + max(int(fitting), 4), len(self))
            yield slice(start, stop)
            start = stop

    def position(self, record: Any) -> int:
        """Return the index of a record of this result, or check an index, which may be negative."""
        try:
            index = operator.index(record)
        except TypeError:
            raise ConlatError(f"expected a {self.noun} or its index, not {record!r}") from None
        if not -len(self) <= index < len(self):
            raise NoSuchRecordError(f"there is no {self.noun} {index} among {len(self):,}")
        return index % len(self)

    def at(self, indices: Sequence[int] | np.ndarray) -> list[R]:
        """List the records at some valid indices."""
        listed = indices.tolist() if isinstance(indices, np.ndarray) else indices
        records: list[Any] = []
        for start in range(0, len(listed), BATCH):
            some = listed[start : start + BATCH]
            records += map(self.record_type, repeat(_Batch(self, some)), range(len(some)), some)
        return records

    @overload
    def __getitem__(self, key: int | Record) -> R: ...
    @overload
    def __getitem__(self, key: Selection) -> Self: ...
    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, slice):
            return self.take(key)
        if not isinstance(key, list | np.ndarray):
            return self.at([self.position(key)])[0]
        if isinstance(key, list) and key and isinstance(key[0], Record):
            key = [self.position(record) for record in key]
        try:
            return self.take(np.arange(len(self))[key])
        except IndexError as error:
            raise NoSuchRecordError(f"cannot select these {self.noun}s: {error}") from None

    def __iter__(self) -> Iterator[R]:
        for batch in self.batches():
            yield from self.at(range(batch.start, batch.stop))

    def __reversed__(self) -> Iterator[R]:
        for batch in reversed(list(self.batches())):
            yield from reversed(self.at(range(batch.start, batch.stop)))

    def __contains__(self, record: object) -> bool:
        return self._is_own(record) or super().__contains__(record)

    def index(self, record: Any, *span: int) -> int:
        """Return the index of an equal record, or raise ValueError."""
        return record.index if self._is_own(record) and not span else super().index(record, *span)

    def _is_own(self, record: object) -> bool:
        return isinstance(record, Record) and record.source is self

    def title(self) -> str:
        return counted(len(self), self.noun) + self._cut_short()

    def _cut_short(self) -> str:
        return "" if self.complete else f" (incomplete: stopped by the {self.stopped_by})"

    def _preview(self) -> list[list[str]]:
        shown = slice(MAX_ROWS + 1)
        columns = [
            [as_text(value, MAX_NAMES) for value in self.values(field, shown)]
            for field in self.fields
        ]
        table = [["", *self.fields]]
        table += ([str(index), *row] for index, row in enumerate(zip(*columns, strict=True)))
        return table
