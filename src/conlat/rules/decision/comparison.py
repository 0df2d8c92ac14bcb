"""Sets the `property` rules of a context and of its complement beside its `aep` rules."""

import numpy as np

from conlat.core.records import Part
from conlat.core.sets import Lists
from conlat.rules.decision.rules import DecisionRules
from conlat.rules.ruleset import Rules

_PAIRS_AT_ONCE = 1 << 24


def _side_by_side(premises: Lists, conclusions: Lists) -> Lists:
    """List for each condition the rules that have it, and for each decision those that do not."""
    return Lists.concatenate([premises.transpose(), conclusions.transpose().complement()])


def _subsuming(premises: Lists, conclusions: Lists, aep: DecisionRules) -> np.ndarray:
    """Find for each rule the first with a premise as large and a conclusion as small, or -1."""
    holders, needs = _side_by_side(*aep.sets), _side_by_side(premises, conclusions).transpose()
    found, step = np.full(len(needs), -1), _PAIRS_AT_ONCE // (len(aep) + 1) + 1
    for first in range(0, len(needs), step):
        stronger = holders.intersections(needs.take(slice(first, first + step)))
        has_any = np.flatnonzero(stronger.sizes)
        found[first + has_any] = stronger.items[stronger.starts[has_any]]
    return found


def compare(own: DecisionRules, complement: DecisionRules, aep: DecisionRules) -> Rules:
    """Return the rules of the first two, each with an `aep` rule that subsumes it, if one does."""
    premises, conclusions = map(Lists.concatenate, zip(own.sets, complement.sets, strict=True))
    found = _subsuming(premises, conclusions, aep)
    # A rule that none subsumes points at an empty one, past the end.
    places = np.where(found < 0, len(aep), found)
    stronger = [Lists.concatenate([it, Lists.of([[]], it.width)]).take(places) for it in aep.sets]
    parts = [*aep.parts, *(Part(f"aep_{part.field}", part.names) for part in aep.parts)]
    numbers = {
        "origin": np.repeat(["context", "complement"], [len(own), len(complement)]),
        "support": np.concatenate([own.supports, complement.supports]),
        "subsumed": found >= 0,
        "aep_support": np.append(aep.supports, 0)[places],
    }
    about = {
        "consistent": aep.consistent,
        "weakly_consistent": aep.weakly_consistent,
        "context_consistent": own.consistent,
        "complement_consistent": complement.consistent,
        "aep_rules": len(aep),
    }
    return Rules(parts, [premises, conclusions, *stronger], numbers, about)
