"""Minimal generators, as a result."""

from typing import Self

import numpy as np

from conlat.core.context import Context
from conlat.core.families import union
from conlat.core.records import Members, Part, Record, Records
from conlat.core.sets import Lists, Selection
from conlat.core.state import State, stored
from conlat.rules.implications import Implications
from conlat.rules.premises import GeneratorSearch


class Generators(Records[Record]):
    """Sets of attributes, each with its closure (`intent`), which none of its subsets has."""

    noun = "generator"

    def __init__(self, rules: Implications) -> None:
        self.rules, self.stopped_by = rules, rules.stopped_by
        """Each generator as the premise of the rest of its intent."""

    @property
    def parts(self) -> tuple[Part, ...]:
        return Part("generator", self.rules.attributes), Part("intent", self.rules.attributes)

    @property
    def numbers(self) -> dict[str, np.ndarray]:
        return self.rules.numbers

    def __len__(self) -> int:
        return len(self.rules)

    def intents(self, selection: Selection = slice(None)) -> Lists:
        """Return the closures of some generators, by number."""
        return union(self.rules.premises.take(selection), self.rules.conclusions(selection))

    def members(self, part: Part, selection: Selection) -> Members:
        if part.field == "intent":
            return Members(self.intents(selection))
        return Members(self.rules.premises.take(selection))

    def take(self, selection: Selection) -> "Generators":
        return Generators(self.rules.take(selection))

    def to_state(self) -> State:
        return {"rules": self.rules}

    @classmethod
    def from_state(cls, state: State) -> Self:
        return cls(stored(state, "rules", Implications))


def search_for_one(
    context: Context, attributes: np.ndarray, min_support: int, max_size: int | None
) -> GeneratorSearch:
    """Prepare to find the generators of one closure: its subsets that have no more objects."""
    extent = context.common_objects(attributes)
    is_inside = np.zeros(len(context.attributes), bool)
    is_inside[context.common_attributes(extent)] = True
    rows = context.rows.select(is_inside[context.rows.items])
    inside = Context(rows, context.objects, context.attributes)
    search = GeneratorSearch(inside, max(min_support, len(extent)), max_size, len(extent))
    search.context = context
    return search
