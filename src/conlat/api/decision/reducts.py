"""Attribute reducts of a decision context."""

from typing import Any, Unpack

import numpy as np

from conlat.api import sinks
from conlat.api.decision.inputs import as_decision_context
from conlat.api.sinks import RunOptions, controls_of
from conlat.rules.decision.consistency import check
from conlat.rules.decision.discernibility import clauses
from conlat.rules.decision.planning import Groundwork
from conlat.rules.decision.reducts import Reducts, ReductSearch
from conlat.theories.threeway.kinds import kind_named


def reducts(
    context: Any,
    decisions: Any,
    *,
    kind: str = "formal",
    one: bool = False,
    by_column: bool = False,
    scale: Any = None,
    **options: Unpack[RunOptions],
) -> Reducts:
    """Find the reducts of a decision context, and their `core`: the conditions in all of them.

    A *reduct* is a minimal set of conditions under which every decision extent has the closure
    that it has under all conditions. In a consistent context, it is one that keeps it consistent.

    Parameters
    ----------
    one
        Find a single small reduct. That is quick, while there may be exponentially many in all.
    by_column
        Keep or drop each column of a many-valued table whole, in place of its attributes.
    context, decisions, kind, scale, options
        As for `decision_rules`.

    Examples
    --------
    >>> days = {"mon": ["sun", "dry", "free", "walk"], "tue": ["sun", "dry"], "wed": ["free"]}
    >>> reducts(days, decisions="walk")
    2 reducts, with the core {free}
       conditions   size
    0  {sun, free}  2
    1  {dry, free}  2
    """
    chosen, table = kind_named(kind), as_decision_context(context, decisions, scale)
    work = Groundwork(controls_of(options), "Use fewer decisions or objects.")
    names, units = table.units(by_column)
    halves = chosen.transform(table.conditions), chosen.transform(table.decisions)
    units = np.tile(units, len(chosen.signs("intent")))
    search = ReductSearch(names, clauses(*halves, units, work, check(table, chosen).consistent))
    found: Reducts = search.one() if one else sinks.collect(search, work.left)
    return found
