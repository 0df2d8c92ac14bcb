"""A set of implications, and what follows from it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from conlat.core.context import Context
from conlat.core.display import counted
from conlat.core.families import difference, renumbered, union
from conlat.core.names import Names, listed_names
from conlat.core.records import Members, Part, as_text
from conlat.core.sets import Lists, Selection
from conlat.core.state import State, need, stored, stored_array
from conlat.errors import ConlatError
from conlat.rules.closure import Closer
from conlat.rules.ruleset import Rules
from conlat.runtime.progress import Progress


@dataclass(frozen=True)
class Verdict:
    """A yes or a no, true or false in an ``if``. A no says why."""

    holds: bool
    reason: str = ""
    counterexample: str | None = None
    """An object that refutes the implication, if the context has one."""
    premise: Any = ()
    missing: Any = ()
    """The part of the conclusion that does not follow from `premise`."""

    def __bool__(self) -> bool:
        return self.holds

    def __repr__(self) -> str:
        return "yes" if self.holds else f"no: {self.reason}"


def check(context: Context, premise: np.ndarray, conclusion: np.ndarray) -> Verdict:
    """Tell whether every object that has a premise has a conclusion, both given by number."""
    holders = context.common_objects(premise)
    refuting = np.setdiff1d(holders, context.common_objects(conclusion))
    if not len(refuting):
        return Verdict(True)
    name, pick = context.objects[refuting[0]], context.attributes.pick
    has, lacks = pick(np.unique(premise)), pick(np.setdiff1d(conclusion, context.rows[refuting[0]]))
    return Verdict(
        False, f"{name!r} has {as_text(has)} but lacks {as_text(lacks)}", name, has, lacks
    )


def _sides(rule: Any) -> tuple[list[str], list[str]]:
    sides = (rule.premise, rule.conclusion) if hasattr(rule, "premise") else rule
    if isinstance(sides, str) or not isinstance(sides, Iterable) or len(sides := list(sides)) != 2:
        raise ConlatError(
            f"an implication is a (premise, conclusion) pair, like (['a'], ['b']), not {rule!r}"
        )
    premise, conclusion = map(listed_names, sides)
    return premise, conclusion


class Implications(Rules):
    """Implications A -> B: whatever has all of A has all of B. A conclusion omits its premise.

    They come from `conlat.implications`, or from `Implications.of`.

    Examples
    --------
    >>> rules = Implications.of([(["duck"], ["bird"]), (["bird"], ["lays eggs"])])
    >>> rules.closure(["duck"])
    ('duck', 'bird', 'lays eggs')
    >>> rules.entails(["bird"], ["duck"])
    no: {bird} does not imply {duck}
    """

    def __init__(
        self,
        attributes: Names,
        premises: Lists,
        listed: Lists,
        is_complement: np.ndarray,
        context: Context | None = None,
        supports: np.ndarray | None = None,
    ) -> None:
        # A rule that no object supports concludes nearly everything, so it lists what is left.
        parts = Part("premise", attributes), Part("conclusion", attributes)
        super().__init__(
            parts, (premises, listed), {} if supports is None else {"support": supports}
        )
        self.attributes, self.context, self._is_complement = attributes, context, is_complement

    @classmethod
    def of(
        cls,
        rules: Iterable[Any],
        *,
        attributes: Iterable[object] | None = None,
        context: Context | None = None,
    ) -> "Implications":
        """Make a set from (premise, conclusion) pairs of names, or from rules of another result.

        Parameters
        ----------
        attributes
            All the attributes; by default the context's, or else those that the rules name.
        context
            Gives each rule its support, and `entails` its counterexamples.
        """
        if not isinstance(rules, Iterable):
            raise ConlatError(f"expected a list of (premise, conclusion) pairs, not {rules!r}")
        if not isinstance(context, Context | None):
            raise ConlatError(f"context must be a Context, not a {type(context).__name__}")
        pairs = [_sides(rule) for rule in rules]
        if context is not None:
            attributes = context.attributes
        elif attributes is None:
            attributes = dict.fromkeys(name for pair in pairs for side in pair for name in side)
        names = Names(attributes, "attribute")
        premises, conclusions = (
            Lists.of((map(names.index, pair[side]) for pair in pairs), len(names))
            for side in (0, 1)
        )
        supports = None
        if context is not None:
            supports = context.columns.intersections(union(premises, conclusions)).sizes
        is_complement = np.zeros(len(pairs), bool)
        listed = difference(conclusions, premises)
        return Implications(names, premises, listed, is_complement, context, supports)

    @property
    def premises(self) -> Lists:
        """Each rule's premise, by number."""
        return self.sets[0]

    def conclusions(self, selection: Selection = slice(None)) -> Lists:
        """Return the conclusions of some rules, by number."""
        listed, is_complement = self.sets[1].take(selection), self._is_complement[selection]
        if not is_complement.any():
            return listed
        spelled = listed.take(np.flatnonzero(is_complement)).complement()
        places = np.where(
            is_complement, len(listed) + np.cumsum(is_complement) - 1, np.arange(len(listed))
        )
        return Lists.concatenate([listed, spelled]).take(places)

    def members(self, part: Part, selection: Selection) -> Members:
        if part.field == "premise":
            return Members(self.premises.take(selection))
        return Members(self.conclusions(selection))

    def take(self, selection: Selection) -> Self:
        taken = super().take(selection)
        taken._is_complement = self._is_complement[selection]
        return taken

    def title(self) -> str:
        return counted(len(self), "implication") + self._cut_short()

    @cached_property
    def closer(self) -> Closer:
        """The closure operator, by number."""
        return Closer(self.premises, self.sets[1], self._is_complement)

    def closure(self, attributes: Iterable[object]) -> tuple[str, ...]:
        """Return the least set that holds some attributes and respects every rule."""
        return self.attributes.pick(self.closer.close(self.attributes.indices(attributes)))

    def entails(self, premise: Iterable[object], conclusion: Iterable[object]) -> Verdict:
        """Tell whether an implication follows: whether the premise's `closure` has the conclusion.

        If not, the verdict names an object that refutes it, should the context have one. That is
        always so for a complete basis.
        """
        return self.decide(self.attributes.indices(premise), self.attributes.indices(conclusion))

    def decide(self, premise: np.ndarray, conclusion: np.ndarray) -> Verdict:
        """Return `entails`, by number."""
        missing = np.setdiff1d(conclusion, self.closer.close(premise))
        if not len(missing):
            return Verdict(True)
        if self.context is not None and not (refuted := check(self.context, premise, missing)):
            return refuted
        has, lacks = self.attributes.pick(np.unique(premise)), self.attributes.pick(missing)
        return Verdict(False, f"{as_text(has)} does not imply {as_text(lacks)}", None, has, lacks)

    def equivalent(self, other: Iterable[Any], *, progress: bool = True) -> Verdict:
        """Tell whether each of two sets entails all of the other. Attributes are matched by name.

        If not, the verdict has an implication that follows from only one of them.
        """
        second = other if isinstance(other, Implications) else Implications.of(other)
        names = Names(dict.fromkeys([*self.attributes, *second.attributes]), "attribute")
        both = self._over(names), second._over(names)
        with Progress("implications checked", len(self) + len(second), enabled=progress) as bar:
            for place, (rules, rival) in (("first", both), ("second", both[::-1])):
                if gap := rules._first_beyond(rival, bar):
                    has, lacks = map(names.pick, gap)
                    reason = f"only the {place} set entails {as_text(has)} -> {as_text(lacks)}"
                    return Verdict(False, reason, None, has, lacks)
        return Verdict(True)

    def _over(self, names: Names) -> "Implications":
        """Renumber the rules for a list of attributes that has all of theirs."""
        if names == self.attributes:
            return self
        numbers = names.indices(self.attributes)
        premises, conclusions = (
            renumbered(sets, numbers, len(names)) for sets in (self.premises, self.conclusions())
        )
        return Implications(names, premises, conclusions, np.zeros(len(self), bool))

    def _first_beyond(self, rival: "Implications", bar: Progress) -> tuple[np.ndarray, ...]:
        """Find a premise, and what this concludes from it and the rival does not."""
        for batch in self.batches():
            premises, goals, done = self.premises.take(batch), self.conclusions(batch), 0
            for closed in rival.closer.batches(premises, goals):
                missing = difference(goals.take(slice(done, done + len(closed))), closed)
                if len(missing.items):
                    first = int(missing.owners[0])
                    return premises[done + first], missing[first]
                done += len(closed)
                bar.advance(len(closed))
        return ()

    def to_state(self) -> State:
        return super().to_state() | {"is_complement": self._is_complement, "context": self.context}

    @classmethod
    def from_state(cls, state: State) -> Self:
        rules = super().from_state(state)
        rules.attributes = rules.parts[0].names
        rules.context = stored(state, "context", Context | None)
        own = rules.attributes if rules.context is None else rules.context.attributes
        need(rules.parts == (Part("premise", own), Part("conclusion", own)), "its sides differ")
        rules._is_complement = stored_array(state["is_complement"], "marks", bool, (len(rules),))
        return rules
