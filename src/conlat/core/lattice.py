"""Concepts with their covers: the Hasse diagram, and navigation along it."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Self

import numpy as np

from conlat.core.concepts import Concept, Concepts
from conlat.core.display import counted
from conlat.core.records import Members, Part
from conlat.core.sets import Lists, Selection, distinct
from conlat.core.state import State, need, stored, stored_array

_COVERS_AT_ONCE = 1 << 16


def reachable(neighbours: Lists, starts: Iterable[int]) -> np.ndarray:
    """Mark the nodes that some path from `starts` leads to, themselves included."""
    is_reached = np.zeros(len(neighbours), bool)
    frontier = np.fromiter(starts, np.int64)
    while len(frontier):
        is_reached[frontier] = True
        following = neighbours.take(frontier).items
        frontier = distinct(following[~is_reached[following]])
    return is_reached


class Lattice(Concepts):
    """Concepts of any theory, ordered by their covers.

    Methods take a concept or its index. Where concepts were left out, by `min_support` for example,
    the order may lack a top, a bottom, a meet or a join; those are then None, never invented.

    Attributes
    ----------
    concepts
        The same concepts without their covers.
    covers
        An integer array with a (lower, upper) row of indices for each edge of the diagram.
    """

    def __init__(self, concepts: Concepts, covers: np.ndarray) -> None:
        self.concepts, self.covers = concepts, covers
        self.kind, self.context, self.supports = concepts.kind, concepts.context, concepts.supports
        self.stopped_by = concepts.stopped_by

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.concepts.parts

    @property
    def numbers(self) -> dict[str, np.ndarray]:
        return self.concepts.numbers

    @property
    def facts(self) -> dict[str, Any]:
        return self.concepts.facts

    @property
    def nbytes(self) -> int:
        return self.concepts.nbytes + self.covers.nbytes

    def members(self, part: Part, selection: Selection) -> Members:
        return self.concepts.members(part, selection)

    def most_members(self, part: Part) -> int | np.ndarray:
        return self.concepts.most_members(part)

    def take(self, selection: Selection) -> Concepts:
        return self.concepts.take(selection)

    def locate(self, field: str, names: Any) -> int | None:
        return self.concepts.locate(field, names)

    @cached_property
    def below(self) -> Lists:
        """Each concept's lower covers, by index."""
        return Lists.from_pairs(self.covers[:, 1], self.covers[:, 0], len(self), len(self))

    @cached_property
    def above(self) -> Lists:
        """Each concept's upper covers, by index."""
        return self.below.transpose()

    def _sole_end(self, side: int) -> Concept | None:
        is_end = np.ones(len(self), bool)
        is_end[self.covers[:, side]] = False
        ends = np.flatnonzero(is_end)
        return self.at(ends)[0] if len(ends) == 1 else None

    @cached_property
    def top(self) -> Concept | None:
        """The greatest concept."""
        return self._sole_end(0)

    @cached_property
    def bottom(self) -> Concept | None:
        """The least concept."""
        return self._sole_end(1)

    def upper_covers(self, concept: int | Concept) -> list[Concept]:
        """List the concepts just above one."""
        return self.at(self.above[self.position(concept)])

    def lower_covers(self, concept: int | Concept) -> list[Concept]:
        """List the concepts just below one."""
        return self.at(self.below[self.position(concept)])

    def filter(self, concept: int | Concept) -> list[Concept]:
        """List a concept and all those above it."""
        return self.at(np.flatnonzero(reachable(self.above, [self.position(concept)])))

    def ideal(self, concept: int | Concept) -> list[Concept]:
        """List a concept and all those below it."""
        return self.at(np.flatnonzero(reachable(self.below, [self.position(concept)])))

    def meet(self, *concepts: int | Concept) -> Concept | None:
        """Return the greatest concept that is below all the given ones."""
        return self._bound(concepts, upper=False) if concepts else self.top

    def join(self, *concepts: int | Concept) -> Concept | None:
        """Return the least concept that is above all the given ones."""
        return self._bound(concepts, upper=True) if concepts else self.bottom

    def _bound(self, concepts: Iterable[int | Concept], upper: bool) -> Concept | None:
        indices = [self.position(concept) for concept in concepts]
        if (index := self.concepts.locate_bound(indices, upper)) is not None:
            return self[index]
        onward = self.above if upper else self.below
        is_bound = np.logical_and.reduce([reachable(onward, [index]) for index in indices])
        is_bound[onward.take(np.flatnonzero(is_bound)).items] = False
        nearest = np.flatnonzero(is_bound)
        return self.at(nearest)[0] if len(nearest) == 1 else None

    def title(self) -> str:
        sizes = f"{counted(len(self), 'concept')} and {counted(len(self.covers), 'cover')}"
        return f"Lattice of {sizes}{self._cut_short()}"

    @cached_property
    def _notebook_picture(self) -> str | None:
        from conlat.drawing.notebook import picture

        return picture(self)

    def _repr_svg_(self) -> str | None:
        return self._notebook_picture

    def _repr_html_(self) -> str | None:  # type: ignore[override]
        # A notebook prefers HTML to SVG, so the table steps aside where there is a picture.
        return None if self._notebook_picture else super()._repr_html_()

    def to_state(self) -> State:
        return {"concepts": self.concepts, "covers": self.covers}

    @classmethod
    def from_state(cls, state: State) -> Self:
        found = stored(state, "concepts", Concepts)
        covers = stored_array(state["covers"], "covers", np.int32, (None, 2), range(len(found)))
        # Extents grow strictly along covers, or for some kinds shrink; so there is no cycle.
        directions = set()
        for start in range(0, len(covers), _COVERS_AT_ONCE):
            lower, upper = found.supports.take(covers[start : start + _COVERS_AT_ONCE]).T
            growth = upper - lower
            directions |= {np.sign(growth.min()), np.sign(growth.max())}
        need(directions <= {1} or directions == {-1}, "its covers do not follow its supports")
        return cls(found, covers)
