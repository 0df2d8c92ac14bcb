"""Formal concepts, stored by one side."""

from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from conlat.core.concepts import Concepts
from conlat.core.context import Context
from conlat.core.index import SetIndex
from conlat.core.records import Members, Part
from conlat.core.sets import Lists, Selection, Sets, distinct
from conlat.core.state import State, need, stored, stored_array
from conlat.theories.classical.query import EVERYTHING, Query


class Coding(NamedTuple):
    """Which side of a concept is stored, and how its members are numbered."""

    field: str
    """"intent", or "extent" for a wide context."""
    codes: np.ndarray
    """Each member's code. Equal columns share one; a member of no stored concept has -1."""
    width: int

    @classmethod
    def checked(cls, field: str, codes: Any, members: int, coded: Any, least: int = -1) -> Self:
        """Make the coding of some stored sets, which must have a member for each code."""
        need(isinstance(coded, Sets), "its concepts are not sets")
        codes = stored_array(codes, "codes", np.int32, (members,), range(least, coded.width))
        need(len(distinct(codes[codes >= 0])) == coded.width, "a code stands for nothing")
        return cls(field, codes, coded.width)

    def decode(self, coded: Lists) -> Lists:
        """Return the members that some sets of codes stand for, sorted."""
        # The code -1 wraps around to one more, which no set holds.
        holders = Lists(coded.starts, coded.items, self.width + 1).transpose()
        return holders.take(self.codes % (self.width + 1)).transpose()

    @property
    def representatives(self) -> np.ndarray:
        """One member for each code."""
        members = np.empty(self.width + 1, np.int64)
        members[self.codes] = np.arange(len(self.codes))
        return members[:-1]

    def sizes(self, coded: Sets) -> np.ndarray:
        """Count the members that each set of codes stands for."""
        members = np.bincount(self.codes[self.codes >= 0], minlength=self.width)
        return (coded.sizes if (members == 1).all() else coded.sums(members)).astype(np.int32)

    def oriented(self, context: Context) -> Context:
        """Return the context whose intents are the stored side."""
        return context if self.field == "intent" else context.T


class FormalConcepts(Concepts):
    """Ordinary concepts. One side is stored as `coded` sets, and the other is derived on demand."""

    kind = "formal"
    context: Context
    is_selection = False
    """Whether these were picked from the answer to `query`, and so may not be all of it."""

    def __init__(
        self,
        context: Context,
        coding: Coding,
        coded: Sets,
        supports: np.ndarray,
        query: Query = EVERYTHING,
    ) -> None:
        self.context, self.coding, self.coded, self.supports = context, coding, coded, supports
        self.query = query
        """What the search asked for."""

    @property
    def min_support(self) -> int:
        """The number of objects that the search asked for."""
        return self.query.bounds(self.context).min_support

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        extent = Part("extent", self.context.objects, grows_upward=True)
        return extent, Part("intent", self.context.attributes)

    @property
    def nbytes(self) -> int:
        return self.coded.nbytes + self.supports.nbytes

    def members(self, part: Part, selection: Selection) -> Members:
        return Members(self.side(part.field, selection))

    def side(self, field: str, selection: Selection = slice(None)) -> Lists:
        """Return the "extent" or the "intent" of some concepts, by number."""
        coded = self.coded.lists(selection)
        if field == self.coding.field:
            is_few = len(coded.items) < len(self.coding.codes)
            return coded.expanded(self._spellings) if is_few else self.coding.decode(coded)
        columns = self.coding.oriented(self.context).columns
        return columns.intersections(
            Lists(coded.starts, self._representatives[coded.items], len(columns))
        )

    def most_members(self, part: Part) -> int | np.ndarray:
        if part.field == "extent":
            return self.supports
        longest_row = self.context.rows.sizes.max(initial=0)
        return np.where(self.supports > 0, np.int32(longest_row), np.int32(len(part.names)))

    @cached_property
    def _spellings(self) -> Lists:
        """The members that each code stands for."""
        codes = self.coding.codes
        return Lists.from_sizes(codes >= 0, codes[codes >= 0], self.coding.width).transpose()

    @cached_property
    def _representatives(self) -> np.ndarray:
        return self.coding.representatives.astype(np.int32)

    def take(self, selection: Selection) -> "FormalConcepts":
        coded, supports = self.coded.take(selection), self.supports[selection]
        taken = FormalConcepts(self.context, self.coding, coded, supports, self.query)
        taken.is_selection = True
        return taken

    @cached_property
    def lookup(self) -> SetIndex:
        """The index of `coded`."""
        return SetIndex(self.coded)

    def locate(self, field: str, names: Any) -> int | None:
        axis = self.context.objects if field == "extent" else self.context.attributes
        return self.locate_numbers(field, axis.indices(names))

    def locate_numbers(self, field: str, members: np.ndarray) -> int | None:
        """Return `locate`, for members given by number."""
        context = self.coding.oriented(self.context)
        if field == self.coding.field:
            members = context.common_objects(members)
        codes = distinct(self.coding.codes[context.common_attributes(members)])
        if len(codes) and codes[0] < 0:
            return None
        index = int(self.lookup.find(Lists.single(codes, self.coding.width))[0])
        return index if index >= 0 else None

    def locate_bound(self, indices: list[int], upper: bool) -> int | None:
        field = self.coding.field
        sides = self.side(field, indices)
        if upper != (field == "intent"):
            return self.locate_numbers(field, sides.items)
        # A member of every side fills a run of that length.
        ordered, last = np.sort(sides.items), len(sides) - 1
        is_common = ordered[last:] == ordered[: max(len(ordered) - last, 0)]
        return self.locate_numbers(field, ordered[last:][is_common])

    def to_state(self) -> State:
        stored = {"context": self.context, "coded": self.coded, "supports": self.supports}
        coding = {"field": self.coding.field, "codes": self.coding.codes}
        scope = {"is_selection": self.is_selection, "stopped_by": self.stopped_by}
        return stored | coding | scope | {"query": self.query.options()}

    @classmethod
    def from_state(cls, state: State) -> Self:
        context, coded = stored(state, "context", Context), state["coded"]
        members = context.shape[("extent", "intent").index(state["field"])]
        coding = Coding.checked(state["field"], state["codes"], members, coded)
        supports = stored_array(
            state["supports"], "supports", np.int32, (len(coded),), range(context.shape[0] + 1)
        )
        found = cls(context, coding, coded, supports, Query.checked(None, **state["query"]))
        found.is_selection, found.stopped_by = state["is_selection"], state["stopped_by"]
        return found
