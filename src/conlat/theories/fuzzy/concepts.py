"""Fuzzy concepts, stored by one packed side, and their lattice."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Self

import numpy as np

from conlat.core.concepts import Concept, Concepts
from conlat.core.lattice import Lattice
from conlat.core.records import Members, Part
from conlat.core.sets import Lists, Selection
from conlat.core.state import State, need, stored, stored_array
from conlat.theories.fuzzy.context import FuzzyContext
from conlat.theories.fuzzy.index import KeyIndex
from conlat.theories.fuzzy.operators import Operators


class FuzzyConcepts(Concepts):
    """Fuzzy concepts. Each is stored as a key (see `Operators`), and its sides derived on demand.

    A support is the sum of an extent's degrees. Concepts from a lattice also have their `depths`.
    """

    kind = "fuzzy"
    context: FuzzyContext

    def __init__(
        self,
        context: FuzzyContext,
        keys: np.ndarray,
        supports: np.ndarray,
        depths: np.ndarray | None = None,
        field: str = "intent",
    ) -> None:
        self.context, self.keys, self.supports, self.depths = context, keys, supports, depths
        self.field = field
        """The side that the keys hold: "intent", or "extent" for a wide context."""

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        extent = Part("extent", self.context.objects, grows_upward=True)
        return extent, Part("intent", self.context.attributes)

    @property
    def numbers(self) -> dict[str, np.ndarray]:
        return super().numbers | ({} if self.depths is None else {"depth": self.depths})

    @property
    def facts(self) -> dict[str, Any]:
        return self.context.settings | super().facts

    @property
    def nbytes(self) -> int:
        return self.keys.nbytes + sum(array.nbytes for array in self.numbers.values())

    @property
    def _operators(self) -> Operators:
        """Those of the context whose intents are the stored side."""
        return (self.context if self.field == "intent" else self.context.T).operators

    def unpacked(self, selection: Selection) -> np.ndarray:
        """Return what the keys of some concepts hold, each as a row of grades."""
        return self._operators.unpack(self.keys[selection])

    def grades(self, field: str, selection: Selection = slice(None)) -> np.ndarray:
        """Return the "extent" or the "intent" of some concepts, each as a row of grades."""
        operators, hedged = self._operators, self.unpacked(selection)
        if field != self.field:
            return operators.down(hedged)
        return operators.up(operators.down(hedged)) if operators.hedges_attributes else hedged

    def members(self, part: Part, selection: Selection) -> Members:
        grades = self.grades(part.field, selection)
        is_member = grades > 0
        return Members(Lists.from_bool(is_member), grades[is_member] / (self.context.levels - 1))

    def take(self, selection: Selection) -> "FuzzyConcepts":
        depths = None if self.depths is None else self.depths[selection]
        return FuzzyConcepts(
            self.context, self.keys[selection], self.supports[selection], depths, self.field
        )

    @cached_property
    def _lookup(self) -> tuple[KeyIndex, np.ndarray]:
        """The distinct keys, and a concept for each: a selection may repeat one."""
        index = KeyIndex.of(self.keys)
        places = np.empty(len(index), np.int32)
        places[index.find(self.keys)] = np.arange(len(self))
        return index, places

    def _locate_extent(self, extent: np.ndarray) -> int | None:
        operators, (index, places) = self.context.operators, self._lookup
        intent = operators.up(extent)
        side = intent if self.field == "intent" else operators.down(intent)
        (number,) = index.find(self._operators.pack(side))
        return int(places[number]) if number >= 0 else None

    def locate(self, field: str, names: Any) -> int | None:
        context = self.context
        if field == "extent":
            return self._locate_extent(context.grades_of(names, context.objects)[None])
        intent = context.grades_of(names, context.attributes)
        return self._locate_extent(context.operators.down(intent[None]))

    def locate_bound(self, indices: list[int], upper: bool) -> int | None:
        combine = np.max if upper else np.min
        return self._locate_extent(combine(self.grades("extent", indices), axis=0, keepdims=True))

    def to_state(self) -> State:
        stored = {"context": self.context, "keys": self.keys, "supports": self.supports}
        return stored | {"depths": self.depths, "field": self.field, "stopped_by": self.stopped_by}

    @classmethod
    def from_state(cls, state: State) -> Self:
        context, field = stored(state, "context", FuzzyContext), state["field"]
        words = {"intent": context, "extent": context.T}[field].operators.table.words
        keys = stored_array(state["keys"], "keys", np.int64, (None, words))
        supports = stored_array(state["supports"], "supports", np.float64, (len(keys),))
        if (depths := state["depths"]) is not None:
            depths = stored_array(depths, "depths", np.int32, (len(keys),), range(1, 2**31))
        found = cls(context, keys, supports, depths, field)
        found.stopped_by = state["stopped_by"]
        return found


class FuzzyLattice(Lattice):
    """A lattice of fuzzy concepts, which also knows their depths and its layers."""

    @property
    def depths(self) -> np.ndarray:
        """1 for the top; for any other concept, 1 more than the least depth of its upper covers."""
        return self.numbers["depth"]

    @cached_property
    def layers(self) -> list[np.ndarray]:
        """The indices of the concepts at depth 1, at depth 2, and so on."""
        ends = np.cumsum(np.bincount(self.depths)[1:])
        return np.split(np.argsort(self.depths, kind="stable"), ends)[:-1]

    @classmethod
    def from_state(cls, state: State) -> Self:
        need(stored(state, "concepts", FuzzyConcepts).depths is not None, "it lacks its depths")
        return super().from_state(state)

    def _bound(self, concepts: Iterable[int | Concept], upper: bool) -> Concept | None:
        # The first layers may skip a concept between two of theirs, so their covers cannot tell.
        index = self.concepts.locate_bound([self.position(each) for each in concepts], upper)
        return None if index is None else self[index]
