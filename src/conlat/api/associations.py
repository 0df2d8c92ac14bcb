"""Association rules."""

import numbers
from dataclasses import replace
from typing import Any, Unpack

from conlat.api import sinks
from conlat.api.implications import premise_limit, walk
from conlat.api.inputs import as_context
from conlat.api.sinks import RunOptions, controls_of
from conlat.core.concepts import Enumeration
from conlat.core.context import Context
from conlat.core.lattice import Lattice
from conlat.core.support import objects_needed
from conlat.errors import ConlatError, unknown
from conlat.rules.associations import AssociationRules, Measurer
from conlat.rules.generators import Generators
from conlat.rules.mining import CoverRules, ExtentRules, LatticeRules, support_floors
from conlat.rules.premises import GeneratorSearch
from conlat.runtime.job import Controls
from conlat.runtime.runner import Run
from conlat.theories.classical.covers import link
from conlat.theories.classical.search import Search

BASES = ("non-redundant", "luxenburger")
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
        lattice = link(sinks.collect(search, self.controls, announce=False), self.controls)
        self.stopped_by = self.stopped_by or lattice.stopped_by
        return lattice

    def luxenburger(self, measurer: Measurer, max_premise: int | None) -> Enumeration:
        lattice = self.lattice(Search(self.context, self.needed))
        floors = support_floors(lattice.supports, self.confidence, self.needed)
        return CoverRules(measurer, lattice, floors, max_premise)

    def non_redundant(self, measurer: Measurer, max_premise: int | None) -> Enumeration:
        premises = GeneratorSearch(self.context, self.needed, max_premise)
        generators = Generators(walk(premises, self.controls, announce=False))
        self.stopped_by = generators.stopped_by
        floors = support_floors(generators.rules.supports, self.confidence, self.needed)
        search = Search(self.context, int(floors.min()) if len(floors) else self.needed)
        if max_premise is not None:
            # Short premises may use only a sliver of the lattice.
            affordable = replace(self.controls, limit=CONCEPTS_PER_SEARCH * len(generators))
            run = Run(search, affordable, keep=False)
            for _ in run:
                pass
            if run.stopped_by:
                return ExtentRules(measurer, generators, floors, self.context)
        return LatticeRules(measurer, generators, floors, self.lattice(search))


def _share(min_confidence: Any) -> float:
    is_number = isinstance(min_confidence, numbers.Real) and not isinstance(min_confidence, bool)
    if not (is_number and 0 <= min_confidence <= 1):
        raise ConlatError(
            f"min_confidence must be a share from 0 to 1, such as 0.9, not {min_confidence!r}"
        )
    return float(min_confidence)


def association_rules(
    context: Any,
    *,
    min_support: float = 0,
    min_confidence: float = 0.8,
    basis: str = "non-redundant",
    max_premise: int | None = None,
    **options: Unpack[RunOptions],
) -> AssociationRules:
    """Find a basis of the rules A -> B that hold for most of the objects that have A.

    Parameters
    ----------
    context
        A `Context`, a path, or any table that `Context` takes.
    min_support
        The least number (an int) or fraction (a float) of objects that have A and B. A rule always
        has at least one.
    min_confidence
        The least share of the objects with A that have B too.
    basis
        "non-redundant": each rule for which no other, of the same support and confidence, concludes
        as much from as little. Its premise is a minimal generator, and both sides together are an
        intent. Exact rules are among them.
        "luxenburger": a rule for each edge of the lattice, from the smaller intent to the larger.
        None is exact; `implications` gives those.
    max_premise
        The most attributes in a premise.
    workers, limit, timeout, progress
        As for `concepts`.

    Raises
    ------
    TooLargeError
        If the rules would not fit in memory.

    Examples
    --------
    >>> baskets = {1: ["tea", "milk"], 2: ["tea", "milk"], 3: ["tea"], 4: ["beer"], 5: ["beer"]}
    >>> association_rules(baskets, min_support=2, min_confidence=0.65)
    2 association rules
       premise  conclusion  support  confidence  lift
    0  {tea}    {milk}      2        0.666667    1.66667
    1  {milk}   {tea}       2        1           1.66667
    """
    controls, max_premise = controls_of(options), premise_limit(max_premise)
    confidence = _share(min_confidence)
    if basis not in BASES:
        raise unknown("basis", basis, BASES)
    table = as_context(context)
    needed = max(objects_needed(min_support, len(table.objects)), 1)
    measurer = Measurer(table, needed, {"basis": basis, "min_confidence": confidence})
    planner = _Planner(table, needed, confidence, controls)
    plan = planner.luxenburger if basis == "luxenburger" else planner.non_redundant
    job = plan(measurer, max_premise)
    timeout = controls.timeout and controls.timeout * (1 - 3 * _PREPARING_SHARE)
    rules: AssociationRules = sinks.collect(job, replace(controls, timeout=timeout), announce=False)
    rules.stopped_by = rules.stopped_by or planner.stopped_by
    sinks.announce_stop(rules.stopped_by, len(rules), "rules")
    return rules
