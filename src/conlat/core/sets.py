"""Families of sets of small integers, as lists or as bits."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise
from typing import Any, Self, TypeAlias

import numpy as np

from conlat.core.state import State, need, stored_array
from conlat.kernels import lists as kernels
from conlat.runtime import memory

Selection: TypeAlias = slice | Sequence[int] | np.ndarray
"""Some members of a family: a slice, or indices that are in range and not negative."""


def as_buffer(values: Any, dtype: type) -> np.ndarray:
    """Give an array the one form that kernels are compiled for: contiguous and writable."""
    if type(values) is np.ndarray and values.dtype == dtype and values.flags.carray:
        return values
    return np.require(values, dtype, ["C", "W", "A", "E"])


def as_indices(selection: Selection, length: int) -> np.ndarray:
    """Spell out a selection."""
    if isinstance(selection, slice):
        return np.arange(*selection.indices(length))
    return as_buffer(selection, np.int64)


def distinct(values: np.ndarray) -> np.ndarray:
    """Sort integers and drop repeats. On long arrays `np.unique`, which hashes, is far slower."""
    ordered, is_new = np.sort(values), np.ones(len(values), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_new[1:])
    return ordered[is_new]


def _starts_of(sizes: np.ndarray) -> np.ndarray:
    starts = np.zeros(len(sizes) + 1, np.int64)
    np.add.accumulate(sizes, out=starts[1:], dtype=np.int64)
    return starts


class Lists:
    """Set i is ``items[starts[i] : starts[i + 1]]``, within ``range(width)``: a CSR pattern.

    The lists are sorted, except where a maker says otherwise; `transpose` always sorts.
    """

    def __init__(self, starts: Any, items: Any, width: int) -> None:
        self.starts, self.items = as_buffer(starts, np.int64), as_buffer(items, np.int32)
        self.width = int(width)

    @classmethod
    def from_sizes(cls, sizes: np.ndarray, items: np.ndarray, width: int) -> Self:
        return cls(_starts_of(sizes), items, width)

    @classmethod
    def of(cls, sets: Iterable[Iterable[int]], width: int) -> Self:
        """Make a family from Python collections, in any order and with any repeats."""
        ordered = [sorted(set(members)) for members in sets]
        sizes = np.array([len(members) for members in ordered], np.int64)
        return cls.from_sizes(sizes, np.fromiter(chain.from_iterable(ordered), np.int32), width)

    @classmethod
    def single(cls, items: np.ndarray, width: int) -> Self:
        return cls([0, len(items)], items, width)

    @classmethod
    def from_bool(cls, matrix: np.ndarray) -> "Lists":
        return Bits.from_bool(matrix).lists()

    @classmethod
    def from_pairs(cls, owners: Any, items: Any, count: int, width: int) -> "Lists":
        """Make `count` sets from (set, item) pairs, in any order and with any repeats."""
        by_item = cls(np.arange(len(items) + 1), items, width).transpose()
        family = cls(by_item.starts, np.asarray(owners)[by_item.items], count).transpose()
        return family.without_repeats()

    @classmethod
    def concatenate(cls, families: Sequence["Lists"]) -> Self:
        sizes = np.concatenate([family.sizes for family in families])
        items = np.concatenate([family.items for family in families])
        return cls.from_sizes(sizes, items, max(family.width for family in families))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, index: int) -> np.ndarray:
        return self.items[self.starts[index] : self.starts[index + 1]]

    def __iter__(self) -> Iterator[list[int]]:
        items = self.items.tolist()
        return (items[start:end] for start, end in pairwise(self.starts.tolist()))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Lists)
            and self.width == other.width
            and np.array_equal(self.starts, other.starts)
            and np.array_equal(self.items, other.items)
        )

    @property
    def sizes(self) -> np.ndarray:
        return self.starts[1:] - self.starts[:-1]

    @property
    def owners(self) -> np.ndarray:
        """For each entry of `items`, the set that it is in."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.sizes)

    @property
    def nbytes(self) -> int:
        return self.starts.nbytes + self.items.nbytes

    def is_sorted(self) -> bool:
        """Tell whether every list rises, with no repeat."""
        rises = np.ones(len(self.items) + 1, bool)
        np.greater(self.items[1:], self.items[:-1], out=rises[1:-1])
        rises[self.starts] = True
        return bool(rises.all())

    def take(self, selection: Selection) -> "Lists":
        """Pick some sets, in any order."""
        if (
            isinstance(selection, slice)
            and (span := range(len(self))[selection])
            and span.step == 1
        ):
            starts = self.starts[span.start : span.stop + 1]
            return Lists(starts - starts[0], self.items[starts[0] : starts[-1]], self.width)
        chosen = as_indices(selection, len(self))
        starts = _starts_of(self.starts[chosen + 1] - self.starts[chosen])
        items = np.empty(starts[-1], np.int32)
        kernels.take(self.starts, self.items, chosen, items)
        return Lists(starts, items, self.width)

    lists = take

    def sums(self, values: np.ndarray) -> np.ndarray:
        """Add up, for each set, the integer values of its items, modulo 2**64."""
        totals = np.empty(len(self), np.int64)
        kernels.sums(self.starts, self.items, as_buffer(values, np.int64), totals)
        return totals

    def take_items(self, chosen: np.ndarray) -> "Lists":
        """Keep some items, renumbered so that ``chosen[i]`` becomes i. They may repeat."""
        return self.transpose().take(chosen).transpose()

    def select(self, keep: np.ndarray) -> "Lists":
        """Keep the entries of `items` that a mask marks."""
        return Lists(_starts_of(keep)[self.starts], self.items[keep], self.width)

    def without_repeats(self) -> "Lists":
        """Drop each item that equals the one before it in its list."""
        is_new = np.ones(len(self.items) + 1, bool)
        np.not_equal(self.items[1:], self.items[:-1], out=is_new[1:-1])
        is_new[self.starts] = True
        return self if is_new.all() else self.select(is_new[:-1])

    def transpose(self) -> "Lists":
        """List, for each item, the sets that hold it."""
        starts, items = np.zeros(self.width + 2, np.int64), np.empty_like(self.items)
        kernels.transpose(self.starts, self.items, starts, items)
        return Lists(starts[:-1], items, len(self))

    def sorted(self) -> "Lists":
        """Sort each list. A few short ones take a short time, whatever the width."""
        if self.width <= len(self.items):
            return self.transpose().transpose()
        keys = np.sort(self.owners.astype(np.int64) << 32 | self.items)
        return Lists(self.starts, keys.astype(np.int32), self.width)

    def expanded(self, members: "Lists") -> "Lists":
        """Replace each item i by the set ``members[i]``, and sort. Those must not overlap."""
        spelled = members.take(self.items)
        return Lists(spelled.starts[self.starts], spelled.items, members.width).sorted()

    def complement(self) -> "Lists":
        cells = len(self) * self.width
        memory.require(
            4 * (cells - len(self.items)) + cells // 4,
            f"The complement of a {len(self):,} x {self.width:,} table",
            "Take fewer objects or attributes first.",
        )
        return self.bits().complement().lists()

    def bits(self) -> "Bits":
        words = np.zeros((len(self), words_for(self.width)), np.int64)
        kernels.pack_bits(self.starts, self.items, words)
        return Bits(words, self.width)

    def to_bool(self) -> np.ndarray:
        memory.require(
            len(self) * self.width,
            f"A dense {len(self):,} x {self.width:,} table",
            "Keep it sparse, or take fewer objects or attributes first.",
        )
        return self.bits().to_bool()

    @cached_property
    def _long_ones(self) -> tuple[np.ndarray, np.ndarray]:
        """Each set's row in a matrix of bits, or -1 if bits would take far more room than it."""
        is_long = self.sizes * 256 >= self.width
        bit_row = np.where(is_long, np.cumsum(is_long) - 1, -1)
        return bit_row, self.take(np.flatnonzero(is_long)).bits().words

    def intersections(self, chosen: "Lists") -> "Lists":
        """Intersect, for each list of `chosen`, the sets that it names; none gives everything."""
        bit_row, bits = self._long_ones
        scratch, starts = np.empty(bits.shape[1], np.int64), np.zeros(len(chosen) + 1, np.int64)
        items, done = np.empty(self.width + 32 * len(chosen), np.int32), 0
        while True:
            done += kernels.intersect(
                chosen.starts[done:], chosen.items, self.starts, self.items, bit_row, bits,
                self.width, scratch, starts[done:], items,
            )  # fmt: skip
            if done == len(chosen):
                return Lists(starts, items[: starts[-1]], self.width)
            memory.require(3 * items.nbytes, "These extents or intents", "Ask for fewer at once.")
            items, filled = np.empty(3 * len(items), np.int32), items[: starts[done]]
            items[: len(filled)] = filled

    def to_state(self) -> State:
        return {"starts": self.starts, "items": self.items, "width": self.width}

    @classmethod
    def from_state(cls, state: State) -> Self:
        width = _stored_width(state)
        items = stored_array(state["items"], "items", np.int32, (None,), range(width))
        starts = stored_array(state["starts"], "sets", np.int64, (None,), range(len(items) + 1))
        sets = cls(starts, items, width)
        is_tiled = len(starts) and starts[0] == 0 and starts[-1] == len(items)
        need(is_tiled and (sets.sizes >= 0).all(), "its sets overlap or leave gaps")
        need(sets.sizes.max(initial=0) <= width, "a set repeats a member")
        return sets


def _stored_width(state: State) -> int:
    need(type(state["width"]) is int and 0 <= state["width"] < 2**31, "a width is out of range")
    return state["width"]


def words_for(width: int) -> int:
    """Count the 64-bit words, at least one, that hold `width` bits."""
    return max(-(-width // 64), 1)


class Bits:
    """Set i is the set bits of row i of `words`, within ``range(width)``."""

    def __init__(self, words: np.ndarray, width: int) -> None:
        self.words, self.width = as_buffer(words, np.int64), int(width)

    @classmethod
    def from_bool(cls, matrix: np.ndarray) -> Self:
        count, width = matrix.shape
        packed = np.zeros((count, 8 * words_for(width)), np.uint8)
        packed[:, : -(-width // 8)] = np.packbits(matrix, axis=1, bitorder="little")
        return cls(packed.view(np.int64), width)

    def __len__(self) -> int:
        return len(self.words)

    @property
    def sizes(self) -> np.ndarray:
        return np.bitwise_count(self.words.view(np.uint64)).sum(axis=1, dtype=np.int64)

    @property
    def nbytes(self) -> int:
        return self.words.nbytes

    def take(self, selection: Selection) -> "Bits":
        return Bits(self.words[selection], self.width)

    def lists(self, selection: Selection = slice(None)) -> Lists:
        words = self.take(selection).words
        starts = np.empty(len(words) + 1, np.int64)
        items = np.empty(int(np.bitwise_count(words.view(np.uint64)).sum()), np.int32)
        kernels.unpack_bits(words, starts, items)
        return Lists(starts, items, self.width)

    def sums(self, values: np.ndarray) -> np.ndarray:
        batches = (slice(start, start + 4096) for start in range(0, len(self) + 1, 4096))
        return np.concatenate([self.lists(batch).sums(values) for batch in batches])

    def complement(self) -> "Bits":
        return Bits(self.words ^ Bits.from_bool(np.ones((1, self.width), bool)).words, self.width)

    def to_bool(self) -> np.ndarray:
        octets = self.words.view(np.uint8)
        return np.unpackbits(octets, axis=1, count=self.width, bitorder="little").view(bool)

    def to_state(self) -> State:
        return {"words": self.words, "width": self.width}

    @classmethod
    def from_state(cls, state: State) -> Self:
        width = _stored_width(state)
        words = stored_array(state["words"], "bits", np.int64, (None, words_for(width)))
        last = int(np.bitwise_or.reduce(words[:, -1].view(np.uint64)))
        need(not last >> (width - 64 * (words_for(width) - 1)), "its bits are out of range")
        return cls(words, width)


Sets: TypeAlias = Lists | Bits
"""Either form. Both have `sizes`, `width`, `nbytes`, `take`, `sums` and `lists`."""


def need_sorted(sets: Any, count: int, width: int) -> None:
    """Refuse a stored family, unless it is so many sorted lists of that width."""
    fits = isinstance(sets, Lists) and (len(sets), sets.width) == (count, width)
    need(fits and sets.is_sorted(), "its sets do not fit their names or each other")
