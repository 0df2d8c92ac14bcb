"""Counting, listing and ordering the concepts of a fuzzy context."""

from typing import Any, Unpack

from conlat.api import sinks
from conlat.api.fuzzy.inputs import as_fuzzy
from conlat.api.sinks import Count, RunOptions, Stream, controls_of
from conlat.core.concepts import Enumeration
from conlat.core.support import objects_needed
from conlat.errors import unknown
from conlat.runtime.checks import whole_number
from conlat.runtime.job import Controls
from conlat.theories.fuzzy.concepts import FuzzyConcepts, FuzzyLattice
from conlat.theories.fuzzy.context import FuzzyContext
from conlat.theories.fuzzy.mirror import MirroredSearch, is_better_mirrored
from conlat.theories.fuzzy.scaled import ScaledSearch, suits_scaling
from conlat.theories.fuzzy.search import GradeSearch

_SETTINGS = ("levels", "logic", "hedge", "round")


class Options(RunOptions, total=False):
    """The keyword arguments of a fuzzy search."""

    min_support: float
    levels: int | None
    logic: str | None
    hedge: str | None
    round: bool


def _request(source: Any, options: Options) -> tuple[FuzzyContext, int, Controls]:
    for name in options.keys() - Options.__annotations__:
        raise unknown("option", name, Options.__annotations__)
    running: Any = dict(options)
    settings = {name: running.pop(name, None) for name in _SETTINGS}
    min_support = running.pop("min_support", 0)
    controls, context = controls_of(running), as_fuzzy(source, **settings)
    return context, objects_needed(min_support, len(context.objects)), controls


def _search(source: Any, options: Options) -> tuple[Enumeration, Controls]:
    context, min_support, controls = _request(source, options)
    if suits_scaling(context):
        return ScaledSearch(context, min_support), controls
    if is_better_mirrored(context, min_support):
        return MirroredSearch(context), controls
    return GradeSearch(context, min_support), controls


def count(context: Any, **options: Unpack[Options]) -> Count:
    """Count the concepts of a fuzzy context, storing none. The arguments are those of `concepts`.

    Examples
    --------
    >>> table = [[1, 0.5], [0, 1]]
    >>> count(table), count(table, levels=5), count(table, logic="godel")
    (6, 15, 4)
    """
    return sinks.count(*_search(context, options))


def concepts(context: Any, **options: Unpack[Options]) -> FuzzyConcepts:
    """Find the concepts of a fuzzy context: the pairs of fuzzy sets with A↑ = B and B↓ = A.

    Parameters
    ----------
    context
        A fuzzy `Context`, a path, or any table that `Context` takes.
    min_support
        The least sum of an extent's degrees: an int is a number of objects, a float a fraction.
    levels, logic, hedge, round
        As for `Context`, whose own settings they replace.
    workers, limit, timeout, progress
        As for `conlat.concepts`.

    Raises
    ------
    TooLargeError
        If the concepts would not fit in memory.

    Examples
    --------
    >>> concepts({"Mars": {"small": 1, "far": 0.5}, "Saturn": {"far": 1}}, min_support=0.75)
    1 concept
       extent          intent     support
    0  {Mars, Saturn}  {0.5/far}  2
    """
    found: FuzzyConcepts = sinks.collect(*_search(context, options))
    return found


def stream(context: Any, **options: Unpack[Options]) -> Stream:
    """Yield what `concepts` would return, in the same order, in batches and in bounded memory.

    Examples
    --------
    >>> sum(len(batch) for batch in stream([[1, 0.5], [0, 1]], levels=101))
    5151
    """
    return Stream(*_search(context, options))


def lattice(
    context: Any, *, max_depth: int | None = None, **options: Unpack[Options]
) -> FuzzyLattice:
    """Find the concepts of a fuzzy context, with their covers, their depths and the layers.

    The top has depth 1, and any other concept 1 more than the least depth of its upper covers.

    Parameters
    ----------
    max_depth
        Keep only the concepts of at most this depth, with the covers among them. With it, a `limit`
        or a `timeout`, the lattice is built from the top, layer by layer, however large the whole.
    context, options
        As for `concepts`.

    Examples
    --------
    >>> sky = lattice({"Mars": {"small": 1, "far": 0.5}, "Saturn": {"far": 1}})
    >>> [len(layer) for layer in sky.layers], sky.bottom.extent
    ([1, 2, 2, 1], {'Mars': 0.5})
    """
    from conlat.theories.fuzzy.lattice import after_search, by_layers

    if max_depth is not None:
        whole_number("max_depth", max_depth, 1)
    fuzzy, min_support, controls = _request(context, options)
    if max_depth is None and controls.limit is None and controls.timeout is None:
        return after_search(fuzzy, min_support, controls)
    result = by_layers(fuzzy, min_support, controls, max_depth)
    sinks.announce_stop(result.stopped_by, len(result))
    return result
