"""Brings a triadic relation into the form that the search needs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from conlat.core.sets import Lists, as_buffer
from conlat.kernels.triadic.state import Graph
from conlat.theories.classical.concepts import Coding
from conlat.theories.triadic.axes import FIELDS, others
from conlat.theories.triadic.relation import Relation


class Prepared(NamedTuple):
    """A relation with equal elements merged, and each axis numbered by rising frequency."""

    graph: Graph
    codings: list[Coding]
    roles: tuple[int, int, int]
    """The outer axis, the inner one, and that of the columns."""

    @property
    def shape(self) -> tuple[int, ...]:
        """The numbers of outer items, inner items and columns."""
        return tuple(self.codings[axis].width for axis in self.roles)


def _roles(crowding: Sequence[float], outer: int | None) -> tuple[int, int, int]:
    """Give the columns to the axis that would cost most as items, and start from the cheapest.

    As items, an axis costs the sum of its fibres' squared lengths: that is its share of the
    anchors' rows.
    """
    ranked = sorted(range(3), key=crowding.__getitem__)
    first = ranked[0] if outer is None else outer
    inner, columns = (axis for axis in ranked if axis != first)
    return first, inner, columns


def _graph(relation: Relation, outer: int, inner: int, columns: int) -> Graph:
    offset = relation.shape[outer]
    (outer_items, outer_columns), outer_partners = relation.fibres(outer, columns)
    (inner_items, inner_columns), inner_partners = relation.fibres(inner, columns)
    items = np.concatenate([outer_items, inner_items + offset])
    places = Lists.from_sizes(
        np.bincount(items, minlength=offset + relation.shape[inner]),
        np.concatenate([outer_columns, inner_columns]),
        relation.shape[columns],
    )
    outer_partners.items += offset
    partners = Lists.concatenate([outer_partners, inner_partners])
    pairs, held = relation.fibres(outer, inner)
    anchors = as_buffer((pairs.T + np.array([0, offset])).ravel(), np.int32)
    lists = places.starts, places.items, partners.starts, partners.items
    return Graph(*lists, anchors, held.starts, held.items)


def prepare(relation: Relation, min_sizes: Sequence[int], outer: int | None) -> Prepared:
    """Code a relation, and choose the axes' roles, all three unless `outer` is given."""
    codings, kept, crowding = [], [], []
    for axis, size in enumerate(relation.shape):
        fibres = relation.fibres(*others(axis))
        firsts = classes = np.arange(size)
        if min_sizes[axis] <= 1:  # the search counts codes, not the elements that they stand for
            firsts, classes = fibres.classes()
        frequencies = np.bincount(relation.columns[axis], minlength=size)
        order = np.argsort(frequencies[firsts], kind="stable")
        codes = np.empty(len(firsts), np.int32)
        codes[order] = np.arange(len(firsts))
        codings.append(Coding(FIELDS[axis], codes[classes], len(firsts)))
        kept.append(firsts[order])
        lengths = fibres.elements.sums(np.bincount(firsts, minlength=size))
        crowding.append(np.square(lengths, dtype=float).sum() * len(firsts) / max(size, 1))
    roles = _roles(crowding, outer)
    return Prepared(_graph(relation.take(kept), *roles), codings, roles)
