"""A query as the search meets it: the rows that matter, and whether to search by objects."""

import numpy as np

from conlat.core.context import Context
from conlat.theories.classical.cubes import Branch, Cubes, over_objects
from conlat.theories.classical.formula import MAX_DEPTH, Formula, Literal
from conlat.theories.classical.prepare import is_better_transposed
from conlat.theories.classical.query import Bounds

MOST_LITERALS = 20_000
"""The longest formula over objects that is worth splitting."""
LONG_ROW = 128
"""Shorter rows are searched faster than a formula over objects is split."""


class Problem:
    """A context with a formula and bounds.

    Attributes
    ----------
    objects
        Those that can be in a wanted extent, or None for all.
    needed
        Their rows. A wanted concept is the same there as in the whole context.
    """

    def __init__(self, context: Context, where: Formula | bool | None, bounds: Bounds) -> None:
        self.context, self.bounds, self.needed = context, bounds, context
        self.where = True if where is None else where
        self.cubes: Cubes | None = None
        self.objects: np.ndarray | None = None
        self.first = Branch(0, 0, self.where)
        if isinstance(where, Formula):
            self.cubes = cubes = Cubes(context, where, bounds.min_support)
            self.first = cubes.branch()
            if len(cubes.objects) < len(context.objects):
                self.objects, self.needed = cubes.objects, Context(context.rows.take(cubes.objects))

    @property
    def admits_full_intent(self) -> bool:
        """Whether the concept of every attribute is wanted, should it have no object."""
        where = self.where
        holds = where if isinstance(where, bool) else where.given(dict.fromkeys(where.names, True))
        return holds is True and self.bounds.admits(0, len(self.context.attributes))

    @property
    def always_forbidden(self) -> list[int]:
        formula = self.first.formula
        parts = () if isinstance(formula, bool) else formula.conjuncts
        unwanted = [part.name for part in parts if isinstance(part, Literal) and not part.wanted]
        return [self.context.attributes.index(name) for name in unwanted]

    def dual(self) -> "Problem | None":
        """Return the same problem for the needed rows transposed, if that is searched faster."""
        needed, where = self.needed, self.where
        if not suits_objects(needed, self.bounds):
            return None
        if isinstance(where, Formula):
            attributes, objects = self.context.attributes, len(needed.objects)
            mentions = attributes.indices([literal.name for literal in where.literals()])
            literals = (objects - needed.columns.sizes[mentions]).sum()
            is_costly = literals > MOST_LITERALS or needed.crosses < LONG_ROW * objects
            if where.depth == MAX_DEPTH or (literals and is_costly):
                return None
            where = over_objects(where, attributes, needed.columns)
        return Problem(Context(needed.rows).T if self.cubes else needed.T, where, self.bounds.dual)


def suits_objects(context: Context, bounds: Bounds) -> bool:
    """Tell whether to search by objects. Each search prunes by the bounds that it runs into."""
    objects, attributes = context.shape
    if bounds.max_intent < attributes and bounds.max_intent <= 3:
        return False
    if 2 * bounds.max_support < objects and bounds.min_support <= 3:
        return objects <= max(2 * attributes, 512)
    return is_better_transposed(context, bounds.min_support)
