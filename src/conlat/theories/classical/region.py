"""Updates an iceberg or constrained lattice when objects come or go (CCLA; Zhang and others).

A concept whose intent lies in no changed row keeps its extent, and so does all below it, so it
keeps its lower covers too. Only the *region* above those is searched and linked again. That needs
the context: a new intent may be part of an old one that was never kept.
"""

import numpy as np

from conlat.core.context import Context
from conlat.core.lattice import Lattice
from conlat.core.order import induced_covers, renumbered_edges
from conlat.core.sets import Lists
from conlat.runtime.gather import gather
from conlat.runtime.job import Controls
from conlat.runtime.runner import Run
from conlat.theories.classical import recoding
from conlat.theories.classical.concepts import Coding, FormalConcepts
from conlat.theories.classical.covers import cover_search, with_full_intent
from conlat.theories.classical.search import Search

MOST_SEARCHED = 1 / 2
"""Past this share of the concepts, building again is faster."""


def with_region_rebuilt(
    lattice: Lattice, context: Context, changed: Lists, controls: Controls
) -> Lattice | None:
    """Return the lattice of a context that gained or lost some rows; None if little would stay."""
    old = lattice.concepts
    assert isinstance(old, FormalConcepts)
    before, after = old.query.bounds(old.context), old.query.bounds(context)
    # A fraction of a different number of objects may admit concepts anywhere.
    is_wider = after.min_support < before.min_support or (
        before.max_support < min(after.max_support, len(old.context.objects))
    )
    within = np.unique(changed.items)
    if is_wider or old.coding.field != "intent" or len(within) == changed.width:
        return None
    coding, coded = recoding.refined(old.coding, old.coded, changed)
    is_in_region = recoding.overlaps(coded, recoding.marked(coding, within))[1]
    if np.count_nonzero(is_in_region) > MOST_SEARCHED * len(old):
        return None
    is_admitted = (after.min_support <= old.supports) & (old.supports <= after.max_support)
    kept = np.flatnonzero(is_admitted & ~is_in_region)
    kept = kept[np.argsort(old.supports[kept] == 0, kind="stable")]  # an empty bottom comes last

    region = Search(context, old.query, within=within).collect(controls)
    coded = recoding.joined(coded.take(kept), _encoded(region, coding), after=False)
    supports = np.append(region.supports, old.supports[kept])
    found = FormalConcepts(context, coding, coded, supports, old.query)
    if (linking := cover_search(found)) is None:
        return Lattice(found, induced_covers(found, controls))
    linking.total, numbers = len(region), np.full(len(old), -1, np.int32)
    numbers[kept] = np.arange(len(region), len(found))
    edges = [
        *gather(Run(linking, controls), linking.noun),
        renumbered_edges(lattice.covers, numbers),
    ]
    return Lattice(found, with_full_intent(found, np.concatenate(edges), linking.table))


def _encoded(found: FormalConcepts, coding: Coding) -> Lists:
    """Return the intents of some concepts in another coding."""
    codes = Coding(coding.field, found.coding.codes[coding.representatives], found.coding.width)
    return codes.decode(found.coded.lists(slice(None)))
