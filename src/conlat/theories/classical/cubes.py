"""Splits a formula into disjoint *cubes*, each of required and forbidden attributes.

This is Shannon expansion against the data: a branch ends once too few objects are left, or its
closure holds a forbidden attribute. The search then explores each cube as it would a context.
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

import numpy as np

from conlat.core.context import Context
from conlat.core.names import Names
from conlat.core.sets import Bits, Lists
from conlat.theories.classical.formula import Formula, Junction, Literal, joined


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
        self._rows, self._place_of = context.rows, np.full(len(context.attributes), -1)
        self._place_of[self._attributes] = np.arange(len(self._names))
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
        if formula is False or extent.bit_count() < self.min_support:
            return Branch(cube, extent, False)
        # Any one row holds the whole closure.
        row = self._place_of[self._rows[extent.bit_length() - 1]]
        for place in row[row >= 0].tolist():
            if cube >> (2 * place + 1) & 1 and extent & self._columns[self._names[place]] == extent:
                return Branch(cube, extent, False)
        if not isinstance(formula, bool):
            shares = ((name, extent & self._columns[name]) for name in formula.names)
            formula = formula.given({name: it != 0 for name, it in shares if it in (extent, 0)})
        return Branch(cube, extent, formula)

    def _decided(self, cube: int, extent: int, literals: Iterable[Formula]) -> tuple[int, int]:
        """Return the cube and the extent in which some more literals hold."""
        for literal in (it for part in literals for it in part.literals()):
            cube |= (1 if literal.wanted else 2) << 2 * self._places[literal.name]
            extent = extent & self._columns[literal.name] if literal.wanted else extent
        return cube, extent

    def split(self, branch: Branch) -> list[Branch]:
        """Decide more attributes. Forbidding comes before requiring, so upper concepts do."""
        cube, extent, formula = branch
        if isinstance(formula, bool):
            return [branch]
        if units := [part for part in formula.conjuncts if isinstance(part, Literal)]:
            left = formula.given({unit.name: unit.wanted for unit in units})
            return [self._closed(*self._decided(cube, extent, units), left)]
        clause, *others = sorted(formula.conjuncts, key=lambda part: part.depth)
        assert isinstance(clause, Junction)
        choices = {term.name: term for term in clause.terms if isinstance(term, Literal)}
        rest = formula if not choices else joined(others, is_all=True) if others else True
        # A branch for each literal of the clause, in which it is the first to hold.
        known: dict[str, bool] = {}
        before: list[Branch] = []
        after: list[Branch] = []
        for choice in choices.values() or [next(clause.literals())]:
            known[choice.name] = choice.wanted
            left = rest if isinstance(rest, bool) else rest.given(known)
            chosen = self._closed(*self._decided(cube, extent, [choice]), left)
            (after if choice.wanted else before).append(chosen)
            known[choice.name] = not choice.wanted
            cube, extent = self._decided(cube, extent, [~choice])
        return [*before, self._closed(cube, extent, formula.given(known)), *reversed(after)]

    def __iter__(self) -> Iterator[int]:
        stack = [self.branch()]
        while stack:
            branch = stack.pop()
            if branch.formula is True:
                yield branch.cube
            elif branch.formula is not False:
                stack += reversed(self.split(branch))


def over_objects(formula: Formula, attributes: Names, columns: Lists) -> Formula | bool:
    """Restate a formula about an intent as one about its extent, whose objects go by number.

    An intent holds an attribute exactly when the extent has no object that lacks it.
    """

    def restated(literal: Literal) -> Formula | bool:
        lacking = np.delete(np.arange(columns.width), columns[attributes.index(literal.name)])
        terms = [Literal(str(number), not literal.wanted) for number in lacking.tolist()]
        return joined(terms, is_all=literal.wanted) if terms else literal.wanted

    return formula.substitute(restated)
