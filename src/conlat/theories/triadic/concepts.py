"""Triadic concepts, and their three quasi-orders."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np

from conlat.core.concepts import Concept, Concepts
from conlat.core.index import equal_classes
from conlat.core.records import Members, Part
from conlat.core.sets import Lists, Selection, Sets
from conlat.core.state import State, need, stored
from conlat.theories.classical.concepts import Coding
from conlat.theories.triadic.axes import FIELDS, Axis, Some, axis_number
from conlat.theories.triadic.context import TriadicContext


def _shared_with(family: Sets, items: np.ndarray) -> np.ndarray:
    """Count the given items in each set."""
    marks = np.zeros(family.width, np.int64)
    marks[items] = 1
    return family.sums(marks)


def _are_beyond(family: Sets, items: np.ndarray, upward: bool) -> np.ndarray:
    """Mark the supersets of some distinct items, or the subsets."""
    return _shared_with(family, items) == (len(items) if upward else family.sizes)


class TriadicConcepts(Concepts):
    """Some triadic concepts of one context: each has an extent, an intent and a modus.

    Each side is stored as `coded` bits or unsorted lists; equal elements share a code.
    """

    kind = "triadic"
    context: TriadicContext

    def __init__(
        self, context: TriadicContext, codings: Sequence[Coding], coded: Sequence[Sets]
    ) -> None:
        self.context, self.codings, self.coded = context, codings, coded

    def __len__(self) -> int:
        return len(self.coded[0])

    @cached_property
    def supports(self) -> np.ndarray:  # type: ignore[override]
        return self.sizes("extent")

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        return tuple(
            Part(field, names, grows_upward=field == "extent")
            for field, names in zip(FIELDS, self.context.axes, strict=True)
        )

    @property
    def nbytes(self) -> int:
        return sum(side.nbytes for side in self.coded)

    def members(self, part: Part, selection: Selection) -> Members:
        return Members(self.side(part.field, selection))

    def side(self, axis: Axis, selection: Selection = slice(None)) -> Lists:
        """Return the "extent", "intent" or "modus" of some concepts, by number."""
        number = axis_number(axis)
        return self.coded[number].lists(selection).expanded(self._members_of_codes[number])

    @cached_property
    def _members_of_codes(self) -> list[Lists]:
        return [
            Lists(np.arange(len(codes) + 1), codes, width).transpose()
            for _, codes, width in self.codings
        ]

    def sizes(self, axis: Axis) -> np.ndarray:
        """Return the size of one side of each concept."""
        number = axis_number(axis)
        return self.codings[number].sizes(self.coded[number])

    def take(self, selection: Selection) -> "TriadicConcepts":
        coded = [side.take(selection) for side in self.coded]
        return TriadicConcepts(self.context, self.codings, coded)

    def _hold(self, sets: Sequence[Some]) -> np.ndarray:
        holds = np.ones(len(self), bool)
        for axis, names in enumerate(sets):
            if names is not None:
                codes = self.codings[axis].codes[self.context.axes[axis].indices(names)]
                holds &= _are_beyond(self.coded[axis], np.unique(codes), upward=True)
        return np.flatnonzero(holds)

    def holding(
        self, *, objects: Some = None, attributes: Some = None, conditions: Some = None
    ) -> "TriadicConcepts":
        """Return the concepts that hold all the given objects, attributes and conditions."""
        kept = self.take(self._hold((objects, attributes, conditions)))
        kept.stopped_by = self.stopped_by
        return kept

    def find(
        self,
        *,
        objects: Some = None,
        attributes: Some = None,
        conditions: Some = None,
        first: Axis | None = None,
    ) -> Concept | None:
        """Return the concept that `TriadicContext.concept` makes of two sets, if it is here."""
        box = self.context.concept(
            objects=objects, attributes=attributes, conditions=conditions, first=first
        )
        # No concept holds another on all three sides.
        return next(iter(self.at(self._hold(box))), None)

    def is_below(self, lower: int | Concept, upper: int | Concept, axis: Axis = "extent") -> bool:
        """Tell whether `lower`'s side on an axis lies within `upper`'s: that quasi-order."""
        pair = self.coded[axis_number(axis)].lists([self.position(lower), self.position(upper)])
        return bool(np.isin(pair[0], pair[1]).all())

    def classes(self, axis: Axis) -> np.ndarray:
        """Number the concepts so that those with the same side on an axis have the same number."""
        return equal_classes(self.side(axis))[1]

    def upper_neighbours(self, concept: int | Concept, axis: Axis = "extent") -> list[Concept]:
        """List the concepts whose side on an axis is larger, with none here in between."""
        return self._neighbours(concept, axis, upward=True)

    def lower_neighbours(self, concept: int | Concept, axis: Axis = "extent") -> list[Concept]:
        """List the concepts whose side on an axis is smaller, with none here in between."""
        return self._neighbours(concept, axis, upward=False)

    def _neighbours(self, concept: Any, axis: Axis, upward: bool) -> list[Concept]:
        side = self.coded[axis_number(axis)]
        own, sizes = side.lists([self.position(concept)]).items, side.sizes
        left = np.flatnonzero(_are_beyond(side, own, upward) & (sizes != len(own)))
        left = left[np.argsort(np.abs(sizes[left] - len(own)), kind="stable")]
        nearest: list[int] = []
        while len(left):
            is_beyond = _are_beyond(side.take(left), side.lists(left[:1]).items, upward)
            nearest += left[is_beyond & (sizes[left] == sizes[left[0]])].tolist()
            left = left[~is_beyond]
        return self.at(sorted(nearest))

    def to_state(self) -> State:
        codes = [coding.codes for coding in self.codings]
        stored = {"context": self.context, "codes": codes, "coded": list(self.coded)}
        return stored | {"stopped_by": self.stopped_by}

    @classmethod
    def from_state(cls, state: State) -> Self:
        context, coded = stored(state, "context", TriadicContext), state["coded"]
        sides = zip(FIELDS, state["codes"], context.shape, coded, strict=True)
        found = cls(context, [Coding.checked(*side, least=0) for side in sides], coded)
        need(len(set(map(len, coded))) == 1, "its sides differ in number")
        found.stopped_by = state["stopped_by"]
        return found
