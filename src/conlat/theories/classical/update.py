"""Picks the cheapest way to follow a change of the context. None stands for building again."""

import numpy as np

from conlat.core.context import Context
from conlat.core.lattice import Lattice
from conlat.core.sets import Lists
from conlat.runtime.job import Controls
from conlat.theories.classical.concepts import FormalConcepts
from conlat.theories.classical.query import EVERYTHING
from conlat.theories.classical.splice import Splice

MOST_SPLICES = 4
"""Each splice passes over the whole lattice, so a larger batch is done in another way."""
MOST_DERIVED = 100
"""Deriving this many objects of each extent costs about as much as building again."""


def updated(
    lattice: Lattice, context: Context, field: str, removed: np.ndarray | None, controls: Controls
) -> Lattice | None:
    """Return the lattice of a context that has new last members, or lacks the `removed` (sorted).

    They are objects if `field` is "extent", and otherwise attributes.
    """
    found = lattice.concepts
    assert isinstance(found, FormalConcepts)
    old, new = (it if field == "extent" else it.T for it in (found.context, context))
    if removed is None:
        changed = new.rows.take(slice(len(old.rows), None))
    else:
        changed = old.rows.take(removed)
    can_splice = found.query == EVERYTHING or (found.query.is_iceberg and field == "intent")
    if can_splice and len(changed) <= _most_splices(found, field, changed, removed is None):
        return _spliced(lattice, context, field, changed, removed)
    if field == "intent":
        return None
    from conlat.theories.classical.region import with_region_rebuilt

    return with_region_rebuilt(lattice, context, changed, controls)


def _most_splices(found: FormalConcepts, field: str, changed: Lists, adds: bool) -> int:
    """Return how many splices are cheaper than the other ways. Some must derive a whole side."""
    if found.coding.field == "extent":
        return 1
    if field == "extent" or not adds:
        return MOST_SPLICES
    derived = int(found.supports.sum()) * len(changed.items)
    return int(derived <= MOST_DERIVED * len(found) * changed.width)


def _spliced(
    lattice: Lattice, context: Context, field: str, changed: Lists, removed: np.ndarray | None
) -> Lattice | None:
    """Splice the changes in turn. Those that come several at once need no context between them."""
    for step in range(len(changed)):
        member = None if removed is None else int(removed[step]) - step
        splice = Splice(lattice, field, changed[step], member)
        if member is not None:
            lattice = splice.removed(context, member)
        elif (grown := splice.added(context)) is not None:
            lattice = grown
        else:
            return None
    return lattice
