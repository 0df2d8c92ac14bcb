"""Modal and three-way concepts, as a view of the formal concepts of the transformed context."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

import numpy as np

from conlat.core.concepts import Concepts
from conlat.core.context import Context
from conlat.core.names import Names
from conlat.core.records import Members, Pair, Part
from conlat.core.sets import Lists, Selection
from conlat.core.state import State, stored
from conlat.errors import ConlatError, unknown
from conlat.theories.classical.concepts import FormalConcepts
from conlat.theories.classical.query import Query
from conlat.theories.threeway.kinds import SIGNS, Kind, half, kind_named
from conlat.theories.threeway.query import formal_query


def numbered(names: Names, given: Any, *, is_pair: bool) -> np.ndarray:
    """Look up a set of names, or a `Pair` or its JSON form. A plain set is a positive part."""
    if isinstance(given, Mapping):
        for key in given.keys() - SIGNS:
            raise unknown("side of a pair", key, SIGNS)
        given = Pair(*(given.get(sign, ()) for sign in SIGNS))
    if not isinstance(given, Pair):
        return np.unique(names.indices(given))
    if not is_pair:
        raise ConlatError(f"this kind takes a plain set of {names.noun}s here, not a pair")
    return np.union1d(names.indices(given.positive), names.indices(given.negative) + len(names))


class ThreeWayConcepts(Concepts):
    """Concepts of the kind property, object, oe, ae, aep or oeo.

    `find` applies the kind's two operators to the set or the `Pair` that it is given.
    """

    context: Context

    def __init__(self, context: Context, kind: Kind, formal: FormalConcepts, query: Query) -> None:
        self.context, self.kind, self.formal, self.query = context, kind.name, formal, query
        self._kind, self.stopped_by = kind, formal.stopped_by
        self.supports = kind.flip_sizes("extent", formal.supports, len(context.objects))

    def view(self, formal: FormalConcepts) -> "ThreeWayConcepts":
        """Return the concepts that other formal concepts of the same transform stand for."""
        return ThreeWayConcepts(self.context, self._kind, formal, self.query)

    @property
    def is_selection(self) -> bool:
        """Whether these were picked from the answer to `query`, and so may not be all of it."""
        return self.formal.is_selection

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        return self._kind.parts(self.context)

    @property
    def facts(self) -> dict[str, Any]:
        return {"kind": self.kind} | super().facts

    @property
    def nbytes(self) -> int:
        return self.formal.nbytes + self.supports.nbytes * self._kind.is_reversed

    def members(self, part: Part, selection: Selection) -> Members:
        sets = half(self.formal.side(part.field, selection), part.sign)
        return Members(self._kind.flip(part.field, sets))

    def take(self, selection: Selection) -> "ThreeWayConcepts":
        return self.view(self.formal.take(selection))

    def locate(self, field: str, names: Any) -> int | None:
        axis = self.context.objects if field == "extent" else self.context.attributes
        members = numbered(axis, names, is_pair=field == self._kind.paired)
        formal = self._kind.flip(field, Lists.single(members, len(axis)))
        return self.formal.locate_numbers(field, formal.items)

    def locate_bound(self, indices: list[int], upper: bool) -> int | None:
        return self.formal.locate_bound(indices, upper != self._kind.is_reversed)

    def to_state(self) -> State:
        own = {"context": self.context, "kind": self.kind, "query": self.query.options()}
        return self.formal.to_state() | own | {"stopped_by": self.stopped_by}

    @classmethod
    def from_state(cls, state: State) -> Self:
        context, kind = stored(state, "context", Context), kind_named(state["kind"])
        query = Query.checked(None, **state["query"])
        asked = formal_query(context, kind, query).options()
        transformed = {"context": kind.transform(context), "query": asked}
        return cls(context, kind, FormalConcepts.from_state(state | transformed), query)
