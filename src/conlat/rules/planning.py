"""Chooses how to find association rules, and shares a timeout among the stages."""

from dataclasses import replace

import numpy as np

from conlat.core.concepts import Enumeration
from conlat.core.context import Context
from conlat.core.families import union
from conlat.core.index import SetIndex
from conlat.core.lattice import Lattice
from conlat.rules.associations import AssociationRules, Measurer
from conlat.rules.generators import Generators
from conlat.rules.mining import CoverRules, ExtentRules, LatticeRules, support_floors
from conlat.rules.premises import GeneratorSearch
from conlat.runtime.job import Controls
from conlat.runtime.runner import Run
from conlat.theories.classical.concepts import FormalConcepts
from conlat.theories.classical.covers import link
from conlat.theories.classical.search import Search

CONCEPTS_PER_SEARCH = 300
"""Linking about this many concepts takes as long as searching one generator's objects."""
_PREPARING_SHARE = 0.2
"""The part of a timeout for each of generators, concepts and covers. The rules get the rest."""


class _Planner:
    """Prepares the job that makes the rules, and notes if a timeout cut a preparation short."""

    def __init__(
        self, context: Context, needed: int, confidence: float, controls: Controls
    ) -> None:
        self.context, self.needed, self.confidence = context, needed, confidence
        timeout = controls.timeout and controls.timeout * _PREPARING_SHARE
        self.controls = replace(controls, limit=None, timeout=timeout)
        self.stopped_by: str | None = None

    def lattice(self, search: Search) -> Lattice:
        lattice = link(search.collect(self.controls), self.controls)
        self.stopped_by = self.stopped_by or lattice.stopped_by
        return lattice

    def luxenburger(self, measurer: Measurer, max_premise: int | None) -> Enumeration:
        lattice = self.lattice(Search(self.context, self.needed))
        floors = support_floors(lattice.supports, self.confidence, self.needed)
        return CoverRules(measurer, lattice, floors, max_premise)

    def non_redundant(self, measurer: Measurer, max_premise: int | None) -> Enumeration:
        premises = GeneratorSearch(self.context, self.needed, max_premise)
        generators = Generators(premises.collect(self.controls))
        self.stopped_by = generators.stopped_by
        floors = support_floors(generators.rules.supports, self.confidence, self.needed)
        search = Search(self.context, int(floors.min()) if len(floors) else self.needed)
        if max_premise is not None:
            # Short premises may use only a sliver of the lattice.
            affordable = replace(self.controls, limit=CONCEPTS_PER_SEARCH * len(generators))
            run = Run(search, affordable, keep=False)
            run.finish()
            if run.stopped_by:
                return ExtentRules(measurer, generators, floors, self.context)
        return LatticeRules(measurer, generators, floors, self.lattice(search))


def mine(
    context: Context,
    basis: str,
    needed: int,
    confidence: float,
    max_premise: int | None,
    controls: Controls,
) -> AssociationRules:
    """Find the rules of a basis that at least `needed` objects support."""
    measurer = Measurer(context, needed, {"basis": basis, "min_confidence": confidence})
    planner = _Planner(context, needed, confidence, controls)
    plan = planner.luxenburger if basis == "luxenburger" else planner.non_redundant
    timeout = controls.timeout and controls.timeout * (1 - 3 * _PREPARING_SHARE)
    rules: AssociationRules = plan(measurer, max_premise).collect(
        replace(controls, timeout=timeout)
    )
    rules.stopped_by = rules.stopped_by or planner.stopped_by
    return rules


def mine_within(
    concepts: FormalConcepts,
    basis: str,
    needed: int,
    confidence: float,
    max_premise: int | None,
    controls: Controls,
) -> AssociationRules:
    """Find those rules of a basis whose two sides together are the intent of a given concept."""
    frequent = np.flatnonzero(concepts.supports >= needed)
    intents, context = concepts.side("intent", frequent), concepts.context
    # Such a rule is as frequent as its concept, and no attribute outside the intent bears on it.
    needed = int(concepts.supports[frequent].min(initial=max(len(context.objects), needed)))
    is_used = np.bincount(intents.items, minlength=intents.width) > 0
    rows = context.rows.select(is_used[context.rows.items])
    narrow = Context(rows, context.objects, context.attributes)
    rules = mine(narrow, basis, needed, confidence, max_premise, controls)
    rules.stopped_by = rules.stopped_by or concepts.stopped_by
    return rules.take(np.flatnonzero(SetIndex(intents).find(union(*rules.sets)) >= 0))
