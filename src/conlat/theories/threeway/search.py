"""The search for concepts of any kind, and their covers."""

from conlat.core.context import Context
from conlat.core.lattice import Lattice
from conlat.runtime.job import Chunk, Controls
from conlat.theories.classical.concepts import FormalConcepts
from conlat.theories.classical.query import EVERYTHING, Query
from conlat.theories.classical.search import Search
from conlat.theories.threeway.concepts import ThreeWayConcepts
from conlat.theories.threeway.kinds import Kind, kind_named
from conlat.theories.threeway.query import formal_query


class ThreeWaySearch(Search):
    """The ordinary search. Its `context` and `query` are the transformed ones."""

    def __init__(self, context: Context, kind: Kind, query: Query = EVERYTHING) -> None:
        super().__init__(kind.transform(context), formal_query(context, kind, query))
        self._original, self._kind, self._asked = context, kind, query

    def wrap(self, chunk: Chunk) -> ThreeWayConcepts:  # type: ignore[override]
        return ThreeWayConcepts(self._original, self._kind, super().wrap(chunk), self._asked)


def search_of(context: Context, kind: Kind, query: Query = EVERYTHING) -> Search:
    """Return the job that finds the concepts of a kind, formal included."""
    return Search(context, query) if kind.name == "formal" else ThreeWaySearch(context, kind, query)


def link(found: FormalConcepts | ThreeWayConcepts, controls: Controls) -> Lattice:
    """Build the lattice of what such a job found."""
    from conlat.theories.classical import covers

    if isinstance(found, FormalConcepts):
        return covers.link(found, controls)
    found.formal.stopped_by = found.stopped_by
    formal = covers.link(found.formal, controls)
    assert isinstance(formal.concepts, FormalConcepts)
    edges = formal.covers[:, ::-1].copy() if kind_named(found.kind).is_reversed else formal.covers
    return Lattice(found.view(formal.concepts), edges)
