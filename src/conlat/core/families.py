"""Set operations on whole families, member by member."""

import numpy as np

from conlat.core.sets import Lists
from conlat.kernels.lists import sort_by_columns
from conlat.kernels.order import mark_absent

_READABLE = 1 << 17
"""Nobody reads more sets than this, and sorting them would hold up Ctrl-C."""


def difference(sets: Lists, others: Lists) -> Lists:
    """Remove from set i of one family the members of set i of another."""
    is_absent = np.empty(len(sets.items), bool)
    mark_absent(sets.starts, sets.items, others.starts, others.items, is_absent)
    return sets.select(is_absent)


def union(sets: Lists, others: Lists) -> Lists:
    """Add to set i of one family the members of set i of another."""
    owners = np.concatenate([sets.owners, others.owners])
    items = np.concatenate([sets.items, others.items])
    return Lists.from_pairs(owners, items, len(sets), sets.width)


def either(is_first: np.ndarray, first: Lists, second: Lists) -> Lists:
    """Choose each set from one of two families."""
    places = np.arange(len(first)) + len(first) * ~is_first
    return Lists.concatenate([first, second]).take(places)


def renumbered(sets: Lists, numbers: np.ndarray, width: int) -> Lists:
    """Replace each item i by ``numbers[i]``, and sort."""
    return Lists(sets.starts, numbers.astype(np.int32)[sets.items], width).sorted()


def as_vectors(sets: Lists, words: int) -> np.ndarray:
    """Lay the sets end to end as bits, each padded to so many words."""
    return Lists(sets.starts, sets.items, 64 * words).bits().words.ravel()


def dictionary_order(columns: Lists) -> np.ndarray:
    """Return the order of some sets as in a dictionary, given their transpose."""
    order = np.arange(columns.width, dtype=np.int32)
    scratch = np.zeros(5 * len(order) + 5, np.int32)
    sort_by_columns(columns.starts, columns.items, order, scratch)
    return order


def reading_order(sets: Lists) -> np.ndarray:
    """Return the order of some sets by size, and then as in a dictionary unless they are many."""
    is_readable = len(sets) <= _READABLE
    order = (
        dictionary_order(sets.transpose()) if is_readable else np.arange(len(sets), dtype=np.int32)
    )
    sizes = sets.sizes[order]
    return order[np.argsort(sizes.astype(np.min_scalar_type(sizes.max(initial=0))), kind="stable")]
