"""Chooses how to find decision rules, and builds the one lattice that this needs, if any."""

import time
from dataclasses import replace

import numpy as np

from conlat.core.context import Context
from conlat.errors import ConlatError
from conlat.rules.decision.context import DecisionContext
from conlat.rules.decision.pairing import Pairing, Sizing
from conlat.rules.decision.rules import Heading
from conlat.rules.decision.search import AllRules, RuleSearch
from conlat.runtime.gather import gather
from conlat.runtime.job import Controls
from conlat.runtime.runner import Run
from conlat.theories.classical.concepts import FormalConcepts
from conlat.theories.classical.search import Search


class Groundwork:
    """Work that must be whole before the first result is known, under one timeout."""

    def __init__(self, controls: Controls, remedies: str) -> None:
        self._controls, self._remedies, self._started = controls, remedies, time.monotonic()

    def check_time(self) -> float | None:
        """Return the seconds that are left, or stop if there are none."""
        if not self._controls.timeout:
            return None
        seconds = self._controls.timeout - (time.monotonic() - self._started)
        self.check(seconds > 0)
        return seconds

    @property
    def left(self) -> Controls:
        """The user's controls, with the time that is left."""
        return replace(self._controls, timeout=self.check_time())

    @property
    def unlimited(self) -> Controls:
        return replace(self.left, limit=None)

    def check(self, is_in_time: bool) -> None:
        if not is_in_time:
            raise ConlatError(f"the timeout passed before any result was known. {self._remedies}")

    def hold(self, context: Context, min_support: int) -> FormalConcepts:
        found: FormalConcepts = Search(context, min_support).collect(self.unlimited, self._remedies)
        self.check(found.complete)
        return found


def _greatest(pairing: Pairing, found: FormalConcepts, work: Groundwork) -> FormalConcepts:
    """Keep the concepts that have a proper partner, and share it with no upper cover."""
    from conlat.theories.classical.covers import link

    lattice = link(found, work.unlimited)
    run = Run(Sizing(pairing, found), work.unlimited)
    (sizes,) = gather(run, Sizing.noun) or (np.zeros(0, np.int32),)
    work.check(lattice.complete and not run.stopped_by)
    is_kept = sizes > pairing.top_size
    for start in range(0, len(lattice.covers), 1 << 20):
        lower, upper = lattice.covers[start : start + (1 << 20)].T
        # Partners nest along a cover, so they are equal if their sizes are.
        is_kept[lower[sizes[lower] == sizes[upper]]] = False
    return found.take(np.flatnonzero(is_kept))


def plan(
    table: DecisionContext, heading: Heading, controls: Controls, *, redundant: bool
) -> tuple[RuleSearch, Controls]:
    """Return the job that lists the rules, and the controls that are left for it."""
    kind = heading.kind
    held = "condition" if kind.is_reversed == redundant else "decision"
    support = "" if kind.is_reversed else "raise min_support (--min-support), "
    remedies = (
        f"These rules need the {held} lattice; {support}use fewer {held}s, "
        "or ask for the verdict alone (conlat.consistency, --check)."
    )
    work = Groundwork(controls, remedies)
    conditions, decisions = kind.transform(table.conditions), kind.transform(table.decisions)
    is_direct = heading.verdict["consistent"] and not redundant
    owns_premise = not (kind.is_reversed or is_direct)
    own, other = (conditions, decisions) if owns_premise else (decisions, conditions)
    pairing = Pairing(own, other, heading.objects)
    least = 1 if kind.is_reversed else max(heading.min_support, 1)
    if redundant:
        outer = work.hold(other, least)
        return AllRules(heading, pairing, Search(own, least), outer), work.left
    source = Search(own, least) if is_direct else _greatest(pairing, work.hold(own, least), work)
    return RuleSearch(heading, pairing, source, owns_premise=owns_premise), work.left
