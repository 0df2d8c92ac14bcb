"""Finds decision rules, without comparing every concept with every other.

In the transformed contexts a rule is an *inner* extent within an *outer* one: a condition extent
within a decision extent, or the other way round for the kinds whose order is reversed. It is
non-redundant just when the outer concept is the inner one's partner, and no upper cover of the
inner one has the same partner. In a consistent context those are the decision concepts, each with
its partner, whose extent is the same.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from conlat.core.concepts import Enumeration
from conlat.core.sets import Bits, Lists
from conlat.rules.decision.pairing import Pairing, PartnerSizes
from conlat.rules.decision.rules import DecisionRules, Heading
from conlat.runtime.job import Chunk, Step, Task
from conlat.theories.classical.concepts import FormalConcepts
from conlat.theories.classical.search import Search

_CARRY = -9
"""Begins a task that carries some concepts along, so that any worker can make their rules."""
_RULE_COST = 16


def _packed(found: FormalConcepts) -> Task:
    """Make a task of some concepts: the search's own chunk for them, as one long integer."""
    coded = found.coded
    arrays = (
        [coded.words.view("<i4").ravel()] if isinstance(coded, Bits) else [coded.sizes, coded.items]
    )
    numbers = np.concatenate([found.supports, *arrays], dtype="<i4", casting="unsafe")
    return _CARRY, len(found), len(numbers), int.from_bytes(numbers.tobytes(), "little")


def _unpacked(task: Task, search: Search) -> FormalConcepts:
    _, count, length, packed = task
    numbers = np.frombuffer(packed.to_bytes(4 * length, "little"), "<i4")
    supports, rest = numbers[:count], numbers[count:].copy()
    if search.request.root_words:
        return search.wrap((supports, rest.view("<i8").reshape(count, -1)))
    return search.wrap((supports, rest[:count], rest[count:]))


class RuleSearch(Enumeration):
    """Makes a rule of each concept of ``pairing.own`` and its partner.

    The concepts come from a search, as it goes, or are held already.
    """

    noun = "rules"

    def __init__(
        self,
        heading: Heading,
        pairing: Pairing,
        source: Search | FormalConcepts,
        *,
        owns_premise: bool,
    ) -> None:
        self.heading, self.pairing, self._source = heading, pairing, source
        self._owns_premise, self._extra_work = owns_premise, 0

    def start(self) -> Sequence[Task]:
        if isinstance(self._source, Search):
            return self._source.start()
        return [(span.start, span.stop) for span in self.pairing.spans(self._source.supports)]

    def workspace(self) -> Any:
        return self._source.workspace() if isinstance(self._source, Search) else None

    def run(self, task: Task, workspace: Any, keep: bool) -> Step:
        if not isinstance(self._source, Search):
            return self._rules_of(self._source.take(slice(*task)))
        if task[0] == _CARRY:
            return self._rules_of(_unpacked(task, self._source))
        step = self._source.run(task, workspace, keep=True)
        found = self._source.wrap(step.chunk)
        spans = self.pairing.spans(found.supports, self._extra_work)
        return Step(0, (), [*(_packed(found.take(span)) for span in spans), *step.rest])

    def _rules_of(self, found: FormalConcepts) -> Step:
        intents = found.side("intent")
        extents = self.pairing.extents(intents)
        partners = self.pairing.partners(extents)
        proper = np.flatnonzero(partners.sizes > self.pairing.top_size)
        supports = self.pairing.supports(extents)[proper]
        return self._pair(intents.take(proper), supports, partners.take(proper))

    def _pair(self, own: Lists, supports: np.ndarray, partners: Lists) -> Step:
        if not self._owns_premise and not self.heading.verdict["consistent"]:
            supports = self.pairing.supports(self.pairing.other_extents(partners))
        return self._step(own, partners, supports)

    def _step(self, own: Lists, other: Lists, supports: np.ndarray) -> Step:
        """Pack some rules, given the formal supports of their premises."""
        heading = self.heading
        supports[:, 0] = heading.kind.flip_sizes("extent", supports[:, 0], heading.objects)
        kept = np.flatnonzero(supports.sum(axis=1) >= heading.min_support)
        arrays = [supports[kept]]
        for side in (own, other) if self._owns_premise else (other, own):
            intents = heading.kind.flip(
                "intent", side if len(kept) == len(side) else side.take(kept)
            )
            arrays += [intents.sizes, intents.items]
        return Step(len(kept), tuple(arrays))

    def wrap(self, chunk: Chunk) -> DecisionRules:
        supports, *sides = chunk or (np.zeros((0, 2), np.int64), *np.zeros((4, 0), np.int32))
        own, other = self.pairing.own.shape[1], self.pairing.other.shape[1]
        widths = (own, other) if self._owns_premise else (other, own)
        premises = Lists.from_sizes(sides[0], sides[1], widths[0])
        conclusions = Lists.from_sizes(sides[2], sides[3], widths[1])
        return DecisionRules.of(self.heading, premises, conclusions, supports)


class AllRules(RuleSearch):
    """Makes a rule of each inner concept and every outer one from its partner up."""

    def __init__(
        self, heading: Heading, pairing: Pairing, inner: Search, outer: FormalConcepts
    ) -> None:
        super().__init__(heading, pairing, inner, owns_premise=not heading.kind.is_reversed)
        self._outer = outer.take(np.flatnonzero(outer.supports < len(outer.context.objects)))
        self._lacking = self._outer.side("intent").transpose().complement()
        self._extra_work = _RULE_COST * len(self._outer)
        self._sizes = PartnerSizes(pairing)

    def _rules_of(self, found: FormalConcepts) -> Step:
        has_rules = self._sizes.of(found) > self.pairing.top_size
        return super()._rules_of(found.take(np.flatnonzero(has_rules)))

    def _pair(self, own: Lists, supports: np.ndarray, partners: Lists) -> Step:
        above = self._lacking.intersections(partners.complement())
        supports = supports[above.owners]
        if not self._owns_premise:
            supports[:, 0] = self._outer.supports[above.items]
        return self._step(own.take(above.owners), self._outer.side("intent", above.items), supports)
