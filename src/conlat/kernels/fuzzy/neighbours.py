"""Lower covers on grades (Lindig 2000; Bělohlávek, De Baets, Outrata and Vychodil 2010).

Raising one attribute by one step lowers some objects of the extent: the attribute's *losers*.
Another attribute can rise with it only if its own losers are among them. That test on bits spares
nearly all of each closure.
"""

from typing import NamedTuple

import numpy as np

from conlat.kernels.fuzzy.grades import (
    Table,
    all_hold,
    common_grade,
    copy_key,
    cut_extent,
    derive_extent,
    grade_in,
    holders,
    set_grade,
)
from conlat.kernels.jit import inline, kernel
from conlat.kernels.simd import (
    LANES,
    VECTOR_BYTES,
    Buffer,
    aligned,
    expect_short_loops,
    load,
    raw,
    to_bits,
    trailing_zeros,
)


class Workspace(NamedTuple):
    """One worker's memory."""

    extents: Buffer
    """A concept's extent, and then that of the candidate below it."""
    losers: Buffer
    """For each 64 objects, a word for each attribute."""
    following: Buffer
    """Each attribute's next grade."""
    is_standing: Buffer
    """Lindig's set: the attributes that may still lead to a cover."""
    suspects: Buffer
    keys: Buffer
    covers: Buffer
    """For each key, the attribute that was raised and the concept above."""
    totals: Buffer


def allocate(table: Table, batch: int) -> Workspace:
    """Make a workspace whose output holds about `batch` covers, of at most as many concepts."""
    attributes, room = table.attributes, batch + table.attributes
    losers = aligned(table.height // VECTOR_BYTES * attributes + LANES)
    following, is_standing, suspects = (np.empty(attributes + 1, np.int64) for _ in range(3))
    return Workspace(
        aligned(2 * table.height, np.uint8), losers, following, is_standing, suspects,
        np.empty(room * table.words, np.int64), np.empty(2 * room, np.int32),
        np.empty(batch, np.int64),
    )  # fmt: skip


@inline
def find_losers(table: Table, space: Workspace, keys: Buffer, key: int) -> None:
    for attribute in range(table.attributes):
        grade = grade_in(table, keys, key, attribute) + table.stride
        space.following[attribute], space.is_standing[attribute] = grade, grade <= table.top
        at = attribute
        for block in range(0, table.height, VECTOR_BYTES):
            losers = to_bits(load(space.extents, block) > holders(table, attribute, grade, block))
            space.losers[at] = losers | -(grade > table.top)
            at += table.attributes


@inline
def losing_within(table: Table, space: Workspace, attribute: int, group: int) -> int:
    """Mark, of 8 attributes from `group` on, the others whose losers are among one's own."""
    within = ~(-1 << min(table.attributes - group, LANES))
    within &= ~((attribute & -LANES == group) << (attribute & (LANES - 1)))
    at, end = 0, table.height // VECTOR_BYTES * table.attributes
    while at < end and (within != 0 or at < 2 * table.attributes):
        within &= to_bits(load(space.losers, at + group) & ~space.losers[at + attribute] == 0)
        at += table.attributes
    return within


@inline
def list_suspects(table: Table, space: Workspace, attribute: int, by_steps: bool) -> int:
    """List and count the attributes that may rise with one, or return -1 if a standing one does."""
    count, group = 0, attribute & -LANES  # those after it all stand, so they come first
    for _ in range(0, table.attributes, LANES):
        within = losing_within(table, space, attribute, group)
        while within:
            other = space.suspects[count] = group + trailing_zeros(within)
            if space.is_standing[other] and (
                by_steps
                or all_hold(table, space.extents, table.height, other, space.following[other])
            ):
                return -1
            count += 1
            within &= within - 1
        group = group + LANES if group + LANES < table.attributes else 0
    return count


@inline
def write_cover(
    table: Table,
    space: Workspace,
    keys: Buffer,
    upper: int,
    attribute: int,
    written: int,
    least: int,
) -> bool:
    """Raise one attribute of the intent at ``keys[upper]`` and close; tell if that is a cover."""
    # Unhedged Łukasiewicz grades move by single steps, so there the losers tell everything.
    by_steps = table.adds != 0 and table.partial != 0 and table.stride == 1
    total, lower = 0, table.height
    if least or not by_steps:
        total = cut_extent(table, space.extents, 0, attribute, space.following[attribute])
    suspects = list_suspects(table, space, attribute, by_steps)
    if suspects < 0:
        space.is_standing[attribute] = 0
        return False
    space.suspects[suspects], key = attribute, written * table.words
    copy_key(table, keys, upper, space.keys, key)
    for index in range(suspects + 1):
        other = space.suspects[index]
        grade = min(space.following[other], table.top)
        if not by_steps:
            grade = common_grade(table, space.extents, lower, other)
        set_grade(table, space.keys, key, other, grade)
    if total < least and not table.partial:
        total = derive_extent(table, space.keys, key, space.extents, lower)
    return total >= least


@kernel
def lower_covers(
    context: Table, arrays: Workspace, intents: Buffer, first: int, stop: int, least: int
) -> tuple[int, int]:
    """Write the covers below some packed intents whose extents' grades add up to at least `least`.

    Also writes that sum for each of the given concepts. Returns how many of them were done before
    the output filled, and how many covers were written.
    """
    expect_short_loops()
    table, space, keys = raw(context), raw(arrays), raw(intents)
    concept, written = first, 0
    while concept < stop and max(written, concept - first) < len(arrays.totals):
        key = concept * table.words
        space.totals[concept - first] = derive_extent(table, keys, key, space.extents, 0)
        find_losers(table, space, keys, key)
        for attribute in range(table.attributes):
            if space.is_standing[attribute]:
                space.covers[2 * written], space.covers[2 * written + 1] = attribute, concept
                written += write_cover(table, space, keys, key, attribute, written, least)
        concept += 1
    return concept - first, written


@kernel
def relax_depths(covers: Buffer, depths: Buffer) -> None:
    """Shorten depths along (lower, upper) rows, in which an upper end's depth is already final."""
    for cover in range(len(covers)):
        lower = covers[cover, 0]
        depths[lower] = min(depths[lower], depths[covers[cover, 1]] + 1)


@kernel
def renumber(covers: Buffer, numbers: Buffer, first: int) -> int:
    """Look lower ends up in `numbers`, and add `first` to upper ones. Keep and count the hits."""
    number_of, kept = raw(numbers), 0
    for cover in range(len(covers)):
        lower = number_of[covers[cover, 0]]
        covers[kept, 0], covers[kept, 1] = lower, covers[cover, 1] + first
        kept += lower >= 0
    return kept
