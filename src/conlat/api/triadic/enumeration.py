"""Counting, listing and inspecting triadic concepts."""

from collections.abc import Iterable, Sequence
from typing import Any, Unpack

from conlat.api import sinks
from conlat.api.sinks import Count, RunOptions, Stream, controls_of
from conlat.api.triadic.files import as_triadic
from conlat.errors import ConlatError
from conlat.runtime.checks import whole_number
from conlat.runtime.job import Controls
from conlat.theories.triadic.axes import Axis, Some, axis_number, given_axes
from conlat.theories.triadic.candidates import Candidate, candidates_of
from conlat.theories.triadic.clarified import Clarified
from conlat.theories.triadic.concepts import TriadicConcepts
from conlat.theories.triadic.search import TriadicSearch


def _job(
    source: Any, min_sizes: Sequence[int], axis: Axis, options: RunOptions
) -> tuple[TriadicSearch, Controls]:
    if "min_support" in options or "min_size" in options:
        raise ConlatError("triadic concepts take min_sizes=(objects, attributes, conditions)")
    controls = controls_of(options)
    sizes = list(min_sizes) if isinstance(min_sizes, Iterable) else []
    if len(sizes) != 3:
        raise ConlatError(f"min_sizes takes three numbers, such as (1, 1, 1), not {min_sizes!r}")
    least = [whole_number("each of min_sizes", size) for size in sizes]
    outer = None if axis == "auto" else axis_number(axis, "auto")
    return TriadicSearch(as_triadic(source), least, outer), controls


def concepts(
    context: Any,
    *,
    min_sizes: Sequence[int] = (0, 0, 0),
    axis: Axis = "auto",
    **options: Unpack[RunOptions],
) -> TriadicConcepts:
    """Find the triadic concepts: the boxes inside the relation that no side can extend.

    Parameters
    ----------
    context
        A triadic `Context`, a path, or any table that `Context` takes.
    min_sizes
        The least numbers of objects, attributes and conditions. They prune the search.
    axis
        The side to start from: "extent", "intent", "modus" or "auto". It changes the time and the
        order, never the concepts.
    workers, limit, timeout, progress
        As for `conlat.concepts`.

    Raises
    ------
    TooLargeError
        If the concepts would not fit in memory.

    Examples
    --------
    >>> concepts("examples/shopping.csv", min_sizes=(2, 2, 2))
    1 concept
       extent     intent         modus       support
    0  {Ann, Bo}  {bread, milk}  {Mon, Wed}  2
    """
    found: TriadicConcepts = sinks.collect(*_job(context, min_sizes, axis, options))
    return found


def count(
    context: Any,
    *,
    min_sizes: Sequence[int] = (0, 0, 0),
    axis: Axis = "auto",
    **options: Unpack[RunOptions],
) -> Count:
    """Count the triadic concepts, storing none. The arguments are those of `concepts`.

    Examples
    --------
    >>> count([("owl", "hunts", "night"), ("hawk", "hunts", "day")], min_sizes=(1, 1, 1))
    2
    """
    return sinks.count(*_job(context, min_sizes, axis, options))


def stream(
    context: Any,
    *,
    min_sizes: Sequence[int] = (0, 0, 0),
    axis: Axis = "auto",
    **options: Unpack[RunOptions],
) -> Stream:
    """Yield what `concepts` would return, in the same order, in batches and in bounded memory.

    Examples
    --------
    >>> sum(map(len, stream([("owl", "hunts", "night")])))
    1
    """
    return Stream(*_job(context, min_sizes, axis, options))


def candidate_sets(
    context: Any,
    *,
    objects: Some = None,
    attributes: Some = None,
    conditions: Some = None,
    empty_family: bool = False,
) -> list[Candidate]:
    """List EC, IC or MC of one set X: the intersections of the slices of the pairs common to X.

    Parameters
    ----------
    context
        A triadic `Context`, a path, or any table that `Context` takes.
    objects, attributes, conditions
        X. EC(objects) slices by condition and holds sets of attributes; IC(attributes) slices by
        object and holds sets of conditions; MC(conditions) slices by attribute and holds sets of
        objects.
    empty_family
        Whether to include the intersection of no slices, which is a whole axis.

    Examples
    --------
    >>> [each.members for each in candidate_sets("examples/shopping.csv", objects=["Ann", "Bo"])]
    [(), ('bread', 'milk')]
    """
    context = as_triadic(context)
    sets: Any = objects, attributes, conditions
    [axis] = given_axes("candidate_sets", 1, sets)
    elements = context.axes[axis].indices(sets[axis])
    return candidates_of(context, axis, elements, empty_family=empty_family)


def clarify(context: Any) -> Clarified:
    """Merge the equal elements of each axis. Each group goes by the name of its first.

    Examples
    --------
    >>> clarify([("owl", "hunts", "night"), ("bat", "hunts", "night")]).merged_objects
    {'owl': ('owl', 'bat')}
    """
    return Clarified(as_triadic(context))
