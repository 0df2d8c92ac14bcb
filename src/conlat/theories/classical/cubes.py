"""Splits a formula into disjoint *cubes*, each of required and forbidden attributes.

This is Shannon expansion against the data: a branch ends once too few objects are left, or its
closure holds a forbidden attribute. The search then explores each cube as it would a context.
"""

from collections.abc import Iterator
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

import numpy as np

from conlat.core.context import Context
from conlat.core.sets import Bits
from conlat.theories.classical.formula import Formula, Junction, Literal


class Branch(NamedTuple):
    """Some decisions, and what they leave: the formula is True in a finished cube."""

    cube: int
    """Bit 2i requires the formula's attribute i, and bit 2i + 1 forbids it."""
    extent: int
    formula: Formula | bool


def _members(bits: int, width: int) -> np.ndarray:
    words = np.frombuffer(bits.to_bytes(8 * (width // 64 + 1), "little"), np.int64)
    return Bits(words[None], width).lists().items


class Cubes:
    """The cubes of a formula that hold a concept with objects, at least `min_support` of them.

    Attributes
    ----------
    objects
        Those that can be in such a concept's extent. The others need not be searched.
    """

    def __init__(self, context: Context, formula: Formula, min_support: int) -> None:
        self.formula, self.min_support = formula, max(min_support, 1)
        self._names = formula.names
        self._places = {name: place for place, name in enumerate(self._names)}
        self._attributes = context.attributes.indices(self._names)
        columns = context.columns.take(self._attributes).bits().words
        self._columns = {
            name: int.from_bytes(column.tobytes(), "little")
            for name, column in zip(self._names, columns, strict=True)
        }
        self._extent = self._possible(formula) & ((1 << len(context.objects)) - 1)
        self.objects = _members(self._extent, len(context.objects))

    def _possible(self, formula: Formula) -> int:
        """Return, as bits, the objects for which part of their row might satisfy a formula."""
        if isinstance(formula, Junction):
            return reduce(and_ if formula.is_all else or_, map(self._possible, formula.terms))
        assert isinstance(formula, Literal)
        return self._columns[formula.name] if formula.wanted else -1

    def _decisions(self, cube: int) -> tuple[np.ndarray, np.ndarray]:
        bits = _members(cube, 2 * len(self._names))
        return bits[bits % 2 == 0] // 2, bits[bits % 2 == 1] // 2

    def attributes(self, cube: int) -> tuple[np.ndarray, np.ndarray]:
        """Return a cube's required and forbidden attributes, by number."""
        required, forbidden = self._decisions(cube)
        return self._attributes[required], self._attributes[forbidden]

    def branch(self, cube: int = 0) -> Branch:
        """Work out what some decisions leave."""
        required, forbidden = ([self._names[i] for i in side] for side in self._decisions(cube))
        extent = reduce(and_, map(self._columns.__getitem__, required), self._extent)
        formula = self.formula.given(dict.fromkeys(forbidden, False))
        return self._closed(cube, extent, formula)

    def _closed(self, cube: int, extent: int, formula: Formula | bool) -> Branch:
        """Settle the attributes that all of an extent has, or none of it."""
        if extent.bit_count() < self.min_support:
            return Branch(cube, extent, False)
        known = {}
        for place, (name, column) in enumerate(self._columns.items()):
            shared = extent & column
            if shared == extent and cube >> (2 * place + 1) & 1:
                return Branch(cube, extent, False)
            if shared in (extent, 0):
                known[name] = shared != 0
        return Branch(cube, extent, formula if isinstance(formula, bool) else formula.given(known))

    def split(self, branch: Branch) -> list[Branch]:
        """Decide one more attribute. Forbidding comes first, so upper concepts do."""
        cube, extent, formula = branch
        assert isinstance(formula, Formula)
        # A lone literal leaves one branch, so it is taken before any that leave two.
        name = next(min(formula.conjuncts, key=lambda part: part.depth).literals()).name
        bit = 1 << 2 * self._places[name]
        branches = [Branch(cube | bit << 1, extent, formula.given({name: False}))]
        if (left := formula.given({name: True})) is not False:
            branches.append(self._closed(cube | bit, extent & self._columns[name], left))
        return [branch for branch in branches if branch.formula is not False]

    def __iter__(self) -> Iterator[int]:
        stack = [self.branch()]
        while stack:
            branch = stack.pop()
            if branch.formula is True:
                yield branch.cube
            elif branch.formula is not False:
                stack += reversed(self.split(branch))
