"""Adds or removes one object or attribute by editing the diagram (after Godin and others 1995).

Take a new object with row r; an attribute is the dual. Concepts whose intents meet r in the same
set form a class, which has a greatest one. If that one's intent lies in r, it *gains* the object.
Otherwise it *generates* a new concept just above itself. Removal undoes this. Of the two ends of
a cover, the *inner* one is the lower for an object and the upper for an attribute.
"""

import numpy as np

from conlat.core.context import Context
from conlat.core.lattice import Lattice
from conlat.core.order import renumbered_edges, undominated
from conlat.core.sets import Lists, as_buffer
from conlat.kernels import splice as kernels
from conlat.theories.classical import recoding
from conlat.theories.classical.concepts import FormalConcepts

MOST_NEW = 1 / 8
"""Past this share of new concepts, building again is faster."""


class Splice:
    """One change to a lattice that lacks no concept on the inner side of any that it has.

    `field` is the side of a concept that changes: "extent" for an object. `row` is the object's
    attributes, or the attribute's objects; `member` is its number, if it is to be removed.
    """

    def __init__(self, lattice: Lattice, field: str, row: np.ndarray, member: int | None) -> None:
        assert isinstance(lattice.concepts, FormalConcepts)
        self.found = found = lattice.concepts
        self.covers = as_buffer(lattice.covers, np.int32)
        self.field, self.inner, self.outer = (field, 0, 1) if field == "extent" else (field, 1, 0)
        self.is_stored = field == found.coding.field
        self.coding, self.coded = found.coding, found.coded
        if self.is_stored and member is not None:
            is_member = recoding.marked(self.coding, np.array([member]))
            self.is_within = recoding.overlaps(self.coded, is_member)[0] > 0
        elif self.is_stored:
            self.shared = _derived_sizes(found, row)
            whole = found.supports if field == "intent" else _derived_sizes(found)
            self.is_within = self.shared == whole
        else:
            rows = Lists.single(row, len(self.coding.codes))
            self.coding, self.coded = recoding.refined(self.coding, self.coded, rows)
            self.is_in_row = recoding.marked(self.coding, row)
            self.shared, self.is_within = recoding.overlaps(self.coded, self.is_in_row)

    def _edges_at(self, side: int, is_marked: np.ndarray) -> np.ndarray:
        places = np.empty(len(self.covers) + 1, np.int64)
        return places[: kernels.edges_at(self.covers.ravel(), side, is_marked, places)]

    def _nearest(self, inner: np.ndarray, outer: np.ndarray, asked: int) -> np.ndarray:
        """Tell which of the first candidates for outer neighbours have no other before them."""
        return undominated(self.coded, inner, outer, asked, smallest=self.is_stored)

    def _edges(self, inner: np.ndarray, outer: np.ndarray) -> np.ndarray:
        return np.column_stack((outer, inner) if self.inner else (inner, outer)).astype(np.int32)

    def added(self, context: Context) -> Lattice | None:
        """Return the lattice with the row added, or None if too much of it would be new."""
        found, count, shared = self.found, len(self.found), self.shared
        parents = np.full(count + 1, -1, np.int32)
        kernels.follow_equals(self.covers.ravel(), self.inner, shared, parents)
        is_frequent = shared >= (found.min_support if self.field == "intent" else 0)
        is_generator = (parents[:-1] < 0) & ~self.is_within & is_frequent
        generators = np.flatnonzero(is_generator)
        if len(generators) > max(count * MOST_NEW, 1000):
            return None
        numbers = np.arange(count, dtype=np.int32)
        numbers[generators] = np.arange(count, count + len(generators))

        # A new concept's outer neighbours are among the classes of its generator's.
        places = self._edges_at(self.inner, is_generator)
        inner, outer = self.covers[places, self.inner], self.covers[places, self.outer]
        is_kept = is_frequent[outer]
        places, inner, outer = places[is_kept], inner[is_kept], outer[is_kept]
        heads = _roots(parents, outer)
        pairs, first = np.unique(inner.astype(np.int64) << 32 | heads, return_index=True)
        is_cover = self._nearest(inner[first], heads[first], len(first))
        # An edge to a concept that gains the row is moved, not copied, to the new concept.
        is_moved = self.is_within[outer]
        is_cover &= ~np.isin(pairs, inner[is_moved].astype(np.int64) << 32 | outer[is_moved])
        new = first[is_cover]
        covers = np.concatenate([
            self.covers,
            self._edges(generators, numbers[generators]),
            self._edges(numbers[inner[new]], numbers[heads[new]]),
        ])  # fmt: skip
        covers[places[is_moved], self.inner] = numbers[inner[is_moved]]
        return Lattice(self._with_new(context, generators), covers)

    def _with_new(self, context: Context, generators: np.ndarray) -> FormalConcepts:
        coding, new, supports = self.coding, self.coded.lists(generators), self.found.supports
        if self.is_stored:
            is_holder = np.append(self.is_within, np.ones(len(generators), bool))
            coding, coded = recoding.with_member(
                coding, recoding.joined(self.coded, new), is_holder
            )
        else:
            coded = recoding.joined(self.coded, new.select(self.is_in_row[new.items]))
        if self.field == "extent":
            supports = np.append(supports + self.is_within, supports[generators] + 1)
        elif self.is_stored:
            supports = np.append(supports, self.shared[generators].astype(np.int32))
        else:
            supports = coding.sizes(coded)
        return FormalConcepts(context, coding, coded, supports, self.found.query)

    def removed(self, context: Context, member: int) -> Lattice:
        """Return the lattice without the row, which is that of `member`."""
        found, covers, supports = self.found, self.covers, self.found.supports
        if self.field == "extent":
            sizes, supports = supports, supports - self.is_within
        else:
            sizes = self.coding.sizes(self.coded) if self.is_stored else _derived_sizes(found)
        # A concept goes if an inner neighbour differs from it by this member alone.
        near = covers[self._edges_at(self.outer, self.is_within)]
        inner, outer = near[:, self.inner], near[:, self.outer]
        is_pair = ~self.is_within[inner] & (sizes[outer] == sizes[inner] + 1)
        heirs, is_kept = np.arange(len(found)), np.ones(len(found), bool)
        heirs[outer[is_pair]], is_kept[outer[is_pair]] = inner[is_pair], False

        is_heir = np.zeros(len(found), bool)
        is_heir[inner[is_pair]] = True
        offered = near[~is_kept[inner] & is_kept[outer]]
        offered[:, self.inner] = heirs[offered[:, self.inner]]
        rivals = covers[self._edges_at(self.inner, is_heir)]
        both = np.concatenate([offered, rivals[is_kept[rivals[:, self.outer]]]])
        is_cover = self._nearest(both[:, self.inner], both[:, self.outer], len(offered))

        kept = np.flatnonzero(is_kept)
        numbers = np.where(is_kept, np.cumsum(is_kept) - 1, -1).astype(np.int32)
        covers = renumbered_edges(np.concatenate([covers, offered[is_cover]]), numbers)
        coding, coded = self.coding, self.coded.take(kept)
        if self.is_stored:
            coding, coded = recoding.without_member(coding, coded, member)
        return Lattice(FormalConcepts(context, coding, coded, supports[kept], found.query), covers)


def _roots(parents: np.ndarray, nodes: np.ndarray) -> np.ndarray:
    roots, moving = nodes.copy(), np.arange(len(nodes))
    while len(moving := moving[parents[roots[moving]] >= 0]):
        roots[moving] = parents[roots[moving]]
    return roots


def _derived_sizes(found: FormalConcepts, among: np.ndarray | None = None) -> np.ndarray:
    """Count the members of the side that is not stored, or just those `among` some."""
    columns = found.coding.oriented(found.context).columns.take(found.coding.representatives)
    if among is not None:
        columns = columns.take_items(among)
    sizes = np.empty(len(found), np.int32)
    for batch in found.batches():
        sizes[batch] = columns.intersections(found.coded.lists(batch)).sizes
    return sizes
