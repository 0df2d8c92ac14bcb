"""Rules of any kind, as a result that prints, exports and is stored like every other."""

from collections.abc import Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import Any, Self

import numpy as np

from conlat.core.names import Names
from conlat.core.records import Members, Part, Record, Records, as_text
from conlat.core.sets import Lists, Selection, need_sorted
from conlat.core.state import State, need


class Rule(Record):
    """One rule. As a string it is ``{a, b} -> {c}``."""

    __slots__ = ()
    premise: Any
    conclusion: Any
    support: Any

    def __str__(self) -> str:
        return f"{as_text(self.premise)} -> {as_text(self.conclusion)}"


class Rules(Records[Rule]):
    """Rules, each with a premise, a conclusion and some numbers.

    Parameters
    ----------
    parts
        The "premise" and the "conclusion". Each has its own names, and may be a signed pair.
    sets
        For each part, its set in every rule.
    numbers
        Arrays over the rules, such as "support".
    about
        What holds of the whole result, as JSON values.
    """

    noun = "rule"
    record_type = Rule

    def __init__(
        self,
        parts: Sequence[Part],
        sets: Sequence[Lists],
        numbers: Mapping[str, np.ndarray],
        about: Mapping[str, Any] | None = None,
    ) -> None:
        self._parts, self.sets, self._numbers = tuple(parts), tuple(sets), dict(numbers)
        self.about = dict(about or {})

    @property
    def parts(self) -> tuple[Part, ...]:
        return self._parts

    @property
    def numbers(self) -> dict[str, np.ndarray]:
        return self._numbers

    @property
    def supports(self) -> np.ndarray:
        """For each rule, the number of objects that have its premise and its conclusion."""
        return self.numbers["support"]

    @property
    def facts(self) -> dict[str, Any]:
        return self.about | super().facts

    def __len__(self) -> int:
        return len(self.sets[0])

    def members(self, part: Part, selection: Selection) -> Members:
        place = [own.label for own in self.parts].index(part.label)
        return Members(self.sets[place].take(selection))

    def take(self, selection: Selection) -> Self:
        taken = copy(self)
        taken.sets = tuple(sets.take(selection) for sets in self.sets)
        taken._numbers = {name: values[selection] for name, values in self._numbers.items()}
        for name in vars(self):
            if isinstance(getattr(type(self), name, None), cached_property):
                delattr(taken, name)
        return taken

    def to_state(self) -> State:
        return {
            "fields": [part.field for part in self.parts],
            "signs": [part.sign for part in self.parts],
            "names": [part.names for part in self.parts],
            "sets": list(self.sets),
            "number_names": list(self._numbers),
            "numbers": list(self._numbers.values()),
            "about": self.about,
            "stopped_by": self.stopped_by,
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        rules = cls.__new__(cls)
        parts = list(map(Part, state["fields"], state["names"], state["signs"]))
        need({"premise", "conclusion"} <= {*state["fields"]}, "its rules lack a side")
        for (field, names, sign, _), sets in zip(parts, state["sets"], strict=True):
            is_named = isinstance(field, str) and isinstance(names, Names)
            need(is_named and sign in (None, "positive", "negative"), "a side has no names")
            need_sorted(sets, len(state["sets"][0]), len(names))
        numbers = dict(zip(state["number_names"], state["numbers"], strict=True))
        Rules.__init__(rules, parts, state["sets"], numbers, state["about"])
        rules.stopped_by = state["stopped_by"]
        return rules
