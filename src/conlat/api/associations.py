"""Association rules."""

import os
from typing import Any, Unpack

from conlat.api import sinks
from conlat.api.files import read
from conlat.api.implications import premise_limit
from conlat.api.inputs import as_context
from conlat.api.sinks import RunOptions, controls_of
from conlat.core.lattice import Lattice
from conlat.core.support import objects_needed
from conlat.errors import unknown
from conlat.rules.associations import AssociationRules
from conlat.rules.planning import mine, mine_within
from conlat.runtime.checks import share
from conlat.theories.classical.concepts import FormalConcepts

BASES = ("non-redundant", "luxenburger")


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
        A `Context`, a path, or any table that `Context` takes. Or some formal concepts, such as the
        `best_concepts`, for just the rules whose two sides together are one of their intents.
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
    confidence = share("min_confidence", min_confidence)
    if basis not in BASES:
        raise unknown("basis", basis, BASES)
    source = read(context) if isinstance(context, str | os.PathLike) else context
    table = as_context(source)
    needed = max(objects_needed(min_support, len(table.objects)), 1)
    found = source.concepts if isinstance(source, Lattice) else source
    if isinstance(found, FormalConcepts):
        rules = mine_within(found, basis, needed, confidence, max_premise, controls)
    else:
        rules = mine(table, basis, needed, confidence, max_premise, controls)
    sinks.announce_stop(rules.stopped_by, len(rules), "rules")
    return rules
