"""The candidate sets of one set of objects, attributes or conditions."""

from typing import NamedTuple

import numpy as np

from conlat.runtime.job import Controls
from conlat.theories.classical.search import Search
from conlat.theories.triadic.axes import FIELDS, NOUNS
from conlat.theories.triadic.context import TriadicContext


class Candidate(NamedTuple):
    """One candidate set, and the box that it makes with the starting set."""

    members: tuple[str, ...]
    extent: tuple[str, ...]
    intent: tuple[str, ...]
    modus: tuple[str, ...]
    is_concept: bool
    """Whether the starting set is all that holds the other two sides."""


def candidates_of(
    context: TriadicContext, axis: int, elements: np.ndarray, *, empty_family: bool
) -> list[Candidate]:
    """List the intersections of the slices of the pairs that some elements of an axis share."""
    start = context.axes[axis].pick(np.unique(elements))
    held, cut = (axis + 1) % 3, (axis + 2) % 3
    common = context.slice(**{f"{NOUNS[axis]}s": start})
    slices = common if cut < held else common.T
    candidates = []
    for concept in Search(slices, int(not empty_family)).collect(Controls()):
        sides = {held: concept.intent, cut: concept.extent}
        closure = context.derive(**{f"{NOUNS[at]}s": side for at, side in sides.items()})
        box = {FIELDS[at]: side for at, side in (sides | {axis: start}).items()}
        candidates.append(Candidate(concept.intent, **box, is_concept=closure == start))
    return candidates
