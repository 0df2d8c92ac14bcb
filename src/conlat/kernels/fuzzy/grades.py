"""Residua, derivations and packed intents, 64 objects at a time."""

from typing import Any, NamedTuple

import numpy as np

from conlat.kernels.jit import inline, kernel
from conlat.kernels.simd import (
    VECTOR_BYTES,
    Buffer,
    Vector,
    load,
    min_lanes,
    raw,
    splat,
    store,
    sum_bytes,
    to_bits,
    where,
)


class Table(NamedTuple):
    """A context with its logic and hedges, and the layout of its packed intents."""

    columns: Buffer
    """Each attribute's grades, padded to `height`."""
    everyone: Buffer
    """The greatest extent. It is 0 in the padding, so every other extent is."""
    word_of: Buffer
    shift_of: Buffer
    attributes: int
    height: int
    words: int
    field: int
    """The mask of one packed grade."""
    top: int
    adds: int
    floors: int
    """With `adds`, the logic, as masks of all or no bits: see `implies`."""
    partial: int
    """A mask for an extent's grades below the top: 0 under the hedge on objects."""
    stride: int
    """From a grade of a hedged intent to the next: 1, or `top` under the hedge on attributes."""


@inline
def minimum(left: Vector, right: Vector) -> Vector:
    return where(left < right, left, right)


@inline
def implies(table: Table, a: Vector, b: Vector) -> Vector:
    """Return a → b. Where a > b it is the greater of b, or ¬a + b, and of 0, or ¬a."""
    negated = table.top - a
    value, floor = b + (negated & table.adds), negated & table.floors
    return where(b >= a, table.top, where(value > floor, value, floor))


@inline
def holders(table: Table, attribute: int, grade: int, block: int) -> Vector:
    """Return a block of the extent of one attribute at one grade."""
    column = load(table.columns, attribute * table.height + block)
    return implies(table, splat(np.uint8(grade)), column)


@inline
def hedged(table: Table, extent: Vector) -> Vector:
    return where(extent == table.top, extent, extent & table.partial)


@inline
def grade_in(table: Table, keys: Buffer, key: int, attribute: int) -> int:
    """Read one grade of the packed intent at ``keys[key]``."""
    return (keys[key + table.word_of[attribute]] >> table.shift_of[attribute]) & table.field


@inline
def set_grade(table: Table, keys: Buffer, key: int, attribute: int, grade: int) -> None:
    change = grade ^ grade_in(table, keys, key, attribute)
    keys[key + table.word_of[attribute]] ^= change << table.shift_of[attribute]


@inline
def copy_key(table: Table, source: Buffer, key: int, target: Buffer, new_key: int) -> None:
    word = 0
    while True:  # a counted loop would be vectorised, which is slower for a word or two
        target[new_key + word] = source[key + word]
        word += 1
        if word == table.words:
            return


@inline
def derive_extent(table: Table, keys: Buffer, key: int, extents: Buffer, at: int) -> int:
    """Write the hedged extent of a packed intent; return the sum of its grades before hedging."""
    for block in range(0, table.height, VECTOR_BYTES):
        store(extents, at + block, load(table.everyone, block))
    for attribute in range(table.attributes):
        grade = grade_in(table, keys, key, attribute)
        for block in range(0, table.height, VECTOR_BYTES):
            kept = minimum(load(extents, at + block), holders(table, attribute, grade, block))
            store(extents, at + block, kept)
    total = 0
    for block in range(0, table.height, VECTOR_BYTES):
        extent = load(extents, at + block)
        total += sum_bytes(extent)
        store(extents, at + block, hedged(table, extent))
    return total


@inline
def cut_extent(table: Table, extents: Buffer, at: int, attribute: int, grade: int) -> int:
    """Write, after an extent, its part that has an attribute to a grade; return that part's sum."""
    total = 0
    for block in range(0, table.height, VECTOR_BYTES):
        allowed = hedged(table, holders(table, attribute, grade, block))
        kept = minimum(load(extents, at + block), allowed)
        store(extents, at + table.height + block, kept)
        total += sum_bytes(kept)
    return total


@inline
def all_hold(table: Table, extents: Buffer, at: int, attribute: int, grade: int) -> bool:
    """Tell whether a hedged extent has an attribute to a grade, which may be past the top."""
    if grade > table.top:
        return False
    for block in range(0, table.height, VECTOR_BYTES):
        if to_bits(load(extents, at + block) > holders(table, attribute, grade, block)):
            return False
    return True


@inline
def common_grade(table: Table, extents: Buffer, at: int, attribute: int) -> int:
    """Return the grade of one attribute in the hedged intent of a hedged extent."""
    least = splat(np.uint8(table.top))
    for block in range(0, table.height, VECTOR_BYTES):
        column = load(table.columns, attribute * table.height + block)
        least = minimum(least, implies(table, load(extents, at + block), column))
    grade: Any = np.int64(min_lanes(least))
    return grade * (grade >= table.stride)


@kernel
def derive(arrays: Table, count: int, intents: Buffer, extents: Buffer) -> None:
    """Write the extents, of `height` bytes each, of some intents of a byte per attribute."""
    table, grades, target = raw(arrays), raw(intents), raw(extents)
    for index in range(count):
        for block in range(0, table.height, VECTOR_BYTES):
            extent = load(table.everyone, block)
            for attribute in range(table.attributes):
                grade = grades[index * table.attributes + attribute]
                extent = minimum(extent, holders(table, attribute, grade, block))
            store(target, index * table.height + block, extent)
