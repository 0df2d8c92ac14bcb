"""Formats many records at once, with no Python object for a record or for a name in it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from conlat.core.records import Members
from conlat.core.sets import Lists
from conlat.kernels.text import SLACK, join

_DIGITS = 10
"""The most digits of an item."""


class Slot(NamedTuple):
    """A place in a line that each record fills with a set, or with one value."""

    before: str
    """The fixed text that leads up to it."""
    separator: str = ""
    names: Iterable[str] | None = None
    """The escaped text of each member. Without names, members are written as numbers."""
    spell: Callable[[Any], str] = str
    """The text of a value, or the text that follows a member with a degree."""
    is_graded: bool = False


def _packed(tokens: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    encoded = [token.encode() for token in tokens]
    ends = np.cumsum([0, *map(len, encoded)], dtype=np.int64)
    return ends, np.frombuffer(bytearray().join([*encoded, bytes(SLACK)]), np.uint8)


class Template:
    """A line of text with slots. Several threads may fill it at once."""

    def __init__(self, slots: Sequence[Slot], end: str) -> None:
        self._slots = [*slots, Slot(end)]
        tokens: list[str] = []
        fields = []
        for slot in self._slots:
            fields.append(
                [len(tokens), len(tokens) + 1, -1 if slot.names is None else len(tokens) + 2]
            )
            tail = "" if slot.is_graded else slot.separator
            tokens += [slot.before, slot.separator, *(name + tail for name in slot.names or ())]
        self._fields = np.array(fields, np.int64)
        self._ends, self._tokens = _packed(tokens)
        self._lengths = np.diff(self._ends)
        self._longest = np.maximum.reduceat(self._lengths, self._fields[:, 0])

    def fill(self, contents: Sequence[Members | np.ndarray], count: int) -> memoryview:
        """Return the lines of `count` records, given the sets or the values for each slot."""
        starts, room = np.zeros((len(self._slots), count + 1), np.int64), SLACK
        room += count * int(self._lengths[self._fields[:, 0]].sum())
        pieces, extras, filled = [np.empty(0, np.int32)], list[str](), 0
        for field, content in enumerate(contents):
            slot = self._slots[field]
            if isinstance(content, Members):
                sets, values = content
                room += self._room(field, sets)
                bounds, items = sets.starts, sets.items
            elif (
                content.dtype.kind in "iu"
                and 0 <= content.min(initial=0) <= content.max(initial=0) < 2**31
            ):
                bounds, items, values = np.arange(count + 1), content, None
                room += count * _DIGITS
            else:
                bounds, items, values = np.arange(count + 1), None, content
            if values is not None:
                texts, codes = _spelled(values, slot)
                room += len(values) * max((len(text.encode()) for text in texts), default=0)
                codes = ~(codes + len(extras))
                extras += texts
                bounds = bounds if items is None else 2 * bounds
                items = codes if items is None else np.column_stack([items, codes]).ravel()
            assert items is not None
            starts[field] = bounds + filled
            pieces.append(items)
            filled += len(items)
        text = np.empty(room, np.uint8)
        members = np.concatenate(pieces, dtype=np.int32, casting="unsafe")
        size = join(self._fields, starts, members, self._ends, self._tokens, *_packed(extras), text)
        return text[:size].data

    def _room(self, field: int, sets: Lists) -> int:
        _, separator, base = self._fields[field]
        if base < 0:
            return len(sets.items) * (_DIGITS + int(self._lengths[separator]))
        if self._longest[field] <= 32:
            return len(sets.items) * int(self._longest[field])
        return int(self._lengths[base:][sets.items].sum())


def _spelled(values: np.ndarray, slot: Slot) -> tuple[list[str], np.ndarray]:
    if values.dtype == object:
        distinct, codes = values, np.arange(len(values))
    else:
        distinct = np.unique(values)
        codes = distinct.searchsorted(values)
    return [slot.spell(value) + slot.separator for value in distinct.tolist()], codes
