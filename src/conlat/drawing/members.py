"""One part of every concept, in batches: all its members, or those that the concept introduces."""

from collections.abc import Iterator

import numpy as np

from conlat.core.lattice import Lattice
from conlat.core.records import Members, Part
from conlat.core.sets import Bits, Lists
from conlat.drawing.order import Order
from conlat.runtime import memory


def all_members(lattice: Lattice, part: Part) -> Iterator[Members]:
    return (lattice.members(part, batch) for batch in lattice.batches())


def is_graded(lattice: Lattice, part: Part) -> bool:
    return lattice.members(part, slice(0)).degrees is not None


def _as_rows(members: Members) -> np.ndarray:
    """Return a row for each set: of degrees, or else of words of bits."""
    sets, degrees = members
    rows = np.zeros((len(sets), sets.width), bool if degrees is None else float)
    rows[sets.owners, sets.items] = True if degrees is None else degrees
    return Bits.from_bool(rows).words if degrees is None else rows


def _table(lattice: Lattice, part: Part) -> np.ndarray:
    first = _as_rows(lattice.members(part, slice(1)))
    memory.require(
        first.nbytes * len(lattice),
        f"The {part.field}s of {len(lattice):,} concepts",
        "Draw fewer, with a higher minimum support.",
    )
    table = np.empty((len(lattice), first.shape[1]), first.dtype)
    for batch in lattice.batches():
        table[batch] = _as_rows(lattice.members(part, batch))
    return table


def introduced(lattice: Lattice, order: Order, part: Part) -> Iterator[Members]:
    """Yield the reduced labels: what a concept has beyond all its neighbours with smaller sets.

    A concept's set is then the union of the labels on it and beyond those neighbours, in any order.
    """
    table, graded = _table(lattice, part), is_graded(lattice, part)
    smaller = order.below if part.grows_upward else order.above
    union = np.maximum if graded else np.bitwise_or
    for batch in lattice.batches():
        rows = table[batch]
        inherited = np.array([union.reduce(table[nodes], initial=0) for nodes in smaller[batch]])
        if graded:
            is_new = rows > inherited
            yield Members(Lists.from_bool(is_new), rows[is_new])
        else:
            yield Members(Bits(rows & ~inherited, len(part.names)).lists())
