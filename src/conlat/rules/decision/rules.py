"""Decision rules, as a result."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from conlat.core.context import Context
from conlat.core.names import Names
from conlat.core.records import Part
from conlat.core.sets import Lists
from conlat.core.state import State, need, stored
from conlat.rules.decision.firing import Firings, as_conditions, fire
from conlat.rules.decision.reading import reading
from conlat.rules.ruleset import Rule, Rules
from conlat.tables.scaling import Scaling
from conlat.theories.threeway.kinds import Kind, half, kind_named


class Heading(NamedTuple):
    """What all the rules of one result share."""

    kind: Kind
    conditions: Names
    decisions: Names
    scaling: Scaling | None
    objects: int
    min_support: int
    verdict: dict[str, Any]
    explain: bool


def _parts(kind: Kind, sides: dict[str, Names]) -> tuple[Part, ...]:
    signs = kind.signs("intent")
    return tuple(Part(field, names, sign) for field, names in sides.items() for sign in signs)


class DecisionRule(Rule):
    """One decision rule. What ``B -> C`` says depends on its kind; `reading` spells it out."""

    __slots__ = ()

    @property
    def reading(self) -> str:
        return reading(self.source.facts["kind"], self.premise, self.conclusion)


class DecisionRules(Rules):
    """Rules from condition intents to decision intents.

    A rule's support is the size of its premise's extent. Where that is a pair, the rule also has
    `support_positive` and `support_negative`, which add up to it.
    """

    record_type = DecisionRule
    scaling: Scaling | None = None
    """How the columns of a many-valued table became the conditions."""

    @classmethod
    def of(
        cls, heading: Heading, premises: Lists, conclusions: Lists, supports: np.ndarray
    ) -> Self:
        """Make rules from their intents, and a (positive, negative) row of supports for each."""
        signs = heading.kind.signs("intent")
        sides = {"premise": heading.conditions, "conclusion": heading.decisions}
        parts = _parts(heading.kind, sides)
        sets = [half(side, sign) for side in (premises, conclusions) for sign in signs]
        numbers = {"support": supports[:, 0] + supports[:, 1]}
        if heading.kind.paired == "extent":
            numbers["support_positive"], numbers["support_negative"] = supports.T.copy()
        rules = cls(parts, sets, numbers, heading.verdict)
        rules.scaling = heading.scaling
        return rules.explained() if heading.explain else rules

    @property
    def kind(self) -> str:
        return str(self.about["kind"])

    @property
    def consistent(self) -> bool:
        """Whether every decision extent is a condition extent."""
        return bool(self.about["consistent"])

    @property
    def weakly_consistent(self) -> bool:
        """Whether every decision extent contains a condition extent."""
        return bool(self.about["weakly_consistent"])

    @property
    def conditions(self) -> Names:
        return self.parts[0].names

    @property
    def decisions(self) -> Names:
        return self.parts[-1].names

    def side(self, field: str) -> Lists:
        """Return each "premise" or "conclusion" by number, negative members last."""
        halves: Sequence[Lists] = [
            sets for part, sets in zip(self.parts, self.sets, strict=True) if part.field == field
        ]
        if len(halves) == 1:
            return halves[0]
        return Lists.concatenate([sets.transpose() for sets in halves]).transpose()

    def explained(self) -> Self:
        """Return the same rules with a "reading" column, which every export then writes."""
        explained = self.take(slice(None))
        explained.numbers["reading"] = np.array([rule.reading for rule in self], object)
        return explained

    def apply(self, objects: Any) -> Firings:
        """Find the rules that fire for some objects, and what follows for each.

        A rule fires for an object that would be in the extent of its premise.

        Parameters
        ----------
        objects
            A `Context`, {object: attributes}, a boolean array over `conditions`, or a data frame,
            which is scaled as the rules' own table was. Decisions in it are ignored.
        """
        new: Context = as_conditions(objects, self.conditions, self.decisions, self.scaling)
        sides = self.side("premise"), self.side("conclusion")
        return fire(kind_named(self.kind), *sides, new, self.decisions)

    def to_state(self) -> State:
        numbers = {name: values for name, values in self.numbers.items() if name != "reading"}
        state = Rules(self.parts, self.sets, numbers, self.about).to_state()
        own = {"is_explained": "reading" in self.numbers, "stopped_by": self.stopped_by}
        return state | own | {"scaling": self.scaling}

    @classmethod
    def from_state(cls, state: State) -> Self:
        rules = super().from_state(state)
        sides = {"premise": rules.conditions, "conclusion": rules.decisions}
        parts = _parts(kind_named(rules.kind), sides)
        need(rules.parts == parts, "its sides do not fit its kind")
        rules.scaling = stored(state, "scaling", Scaling | None)
        return rules.explained() if state["is_explained"] else rules
