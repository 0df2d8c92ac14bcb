"""Formal concepts with more numbers than their support."""

from typing import Self

import numpy as np

from conlat.core.context import Context
from conlat.core.sets import Lists, Selection
from conlat.core.state import State
from conlat.theories.classical.concepts import Coding, FormalConcepts
from conlat.theories.classical.query import EVERYTHING, Query


class MeasuredConcepts(FormalConcepts):
    """Formal concepts whose `measures` are fields like "support", and columns when exported."""

    def __init__(self, found: FormalConcepts, measures: dict[str, np.ndarray]) -> None:
        super().__init__(found.context, found.coding, found.coded, found.supports, found.query)
        self.is_selection, self.stopped_by = found.is_selection, found.stopped_by
        self.measures = measures

    @property
    def numbers(self) -> dict[str, np.ndarray]:
        return super().numbers | self.measures

    @property
    def nbytes(self) -> int:
        return super().nbytes + sum(values.nbytes for values in self.measures.values())

    def take(self, selection: Selection) -> "MeasuredConcepts":
        measures = {name: values[selection] for name, values in self.measures.items()}
        return MeasuredConcepts(super().take(selection), measures)

    def to_state(self) -> State:
        return super().to_state() | {"measures": self.measures}

    @classmethod
    def from_state(cls, state: State) -> Self:
        return cls(FormalConcepts.from_state(state), state["measures"])


def selection_of(
    context: Context,
    sets: Lists,
    supports: np.ndarray,
    query: Query = EVERYTHING,
    field: str = "intent",
) -> FormalConcepts:
    """Make some concepts of a context from their intents, or from their extents."""
    coding = Coding(field, np.arange(sets.width, dtype=np.int32), sets.width)
    found = FormalConcepts(context, coding, sets, supports.astype(np.int32), query)
    found.is_selection = True
    return found
