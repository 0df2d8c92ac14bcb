"""Counting, listing and ordering the concepts of a context."""

import time
from dataclasses import fields, replace
from typing import Any, TypeAlias, Unpack

from conlat.api import sinks
from conlat.api.inputs import as_context
from conlat.api.sinks import Count, RunOptions, Stream, controls_of
from conlat.core.concepts import Concepts
from conlat.core.lattice import Lattice
from conlat.errors import ConlatError, unknown
from conlat.runtime.job import Controls
from conlat.theories.classical.formula import Formula
from conlat.theories.classical.query import EVERYTHING, Query
from conlat.theories.classical.search import Search
from conlat.theories.threeway.kinds import kind_named
from conlat.theories.threeway.query import checked_query
from conlat.theories.threeway.search import link, search_of

_SEARCH_SHARE = 0.25
"""The part of a lattice's timeout that finding concepts may take; their covers take longer."""


Where: TypeAlias = str | Formula | None


class Options(RunOptions, total=False):
    """The other keyword arguments of a search: bounds on sizes, and how it runs."""

    max_support: float | None
    min_intent: int
    max_intent: int | None


def plan(source: Any, *, kind: str = "formal", **options: Any) -> tuple[Search, Controls]:
    """Turn a source and the keyword arguments of `concepts` into the job, and how to run it."""
    conditions = [field.name for field in fields(Query)]
    running: Any = {name: value for name, value in options.items() if name not in conditions}
    for name in running.keys() - RunOptions.__annotations__:
        raise unknown("option", name, ["kind", *conditions, *RunOptions.__annotations__])
    chosen, controls, context = kind_named(kind), controls_of(running), as_context(source)
    asked = {name: value for name, value in options.items() if name in conditions}
    return search_of(context, chosen, checked_query(context, chosen, **asked)), controls


def controls_for_result(options: dict[str, Any]) -> Controls:
    """Check the options that came with concepts that are already found."""
    idle = {"kind": "formal", "limit": None, "timeout": None} | vars(EVERYTHING)
    for name in idle.keys() & options.keys():
        if options[name] != idle[name]:
            raise ConlatError(
                f"{name} applies to a search, but these concepts are already found; "
                "give their context instead"
            )
    running: Any = {name: value for name, value in options.items() if name not in idle}
    return controls_of(running)


def count(
    context: Any,
    *,
    kind: str = "formal",
    min_support: float = 0,
    where: Where = None,
    **options: Unpack[Options],
) -> Count:
    """Count the concepts of a context, storing none. The arguments are those of `concepts`.

    Examples
    --------
    >>> count({"duck": ["flies", "swims"], "owl": ["flies"], "penguin": ["swims"]})
    4
    """
    search, controls = plan(context, kind=kind, min_support=min_support, where=where, **options)
    return sinks.count(search, controls)


def concepts(
    context: Any,
    *,
    kind: str = "formal",
    min_support: float = 0,
    where: Where = None,
    **options: Unpack[Options],
) -> Concepts:
    """Find the concepts of a context: the pairs (A, B) with A' = B and B' = A.

    Parameters
    ----------
    context
        A `Context`, a path, or any table that `Context` takes.
    kind
        "formal"; the modal "property" and "object"; or the three-way "oe", "ae", "aep" and "oeo",
        one side of which is a (positive, negative) pair. `conlat.threeway` defines them.
    min_support
        The least extent: an int is a number of objects, a float a fraction of them. The size of
        a pair is that of its two parts together.
    where
        A formula that the intent must satisfy: text such as ``"flies & !swims"``, or made with
        `has`. The concepts stay those of the whole context; the search skips the others.
        In a paired intent, ``swims`` speaks of the positive part and ``no:swims`` of the negative.
    max_support
        The greatest extent, as a number of objects or a fraction, which is rounded down.
    min_intent, max_intent
        The least and the greatest number of attributes in the intent.
    workers
        Threads; by default all cores. The result and its order do not depend on it.
    cluster
        A Dask client, or a scheduler's address, whose workers run the search instead of threads.
    limit, timeout
        Stop after this many concepts or seconds. The result's `complete` is then False.
    progress
        Whether long work shows a bar, in a terminal or a notebook.

    Raises
    ------
    TooLargeError
        If the concepts would not fit in memory.

    Examples
    --------
    >>> concepts({"duck": ["flies", "swims"], "owl": ["flies"]})
    2 concepts
       extent       intent          support
    0  {duck, owl}  {flies}         2
    1  {duck}       {flies, swims}  1
    """
    search, controls = plan(context, kind=kind, min_support=min_support, where=where, **options)
    found: Concepts = sinks.collect(search, controls)
    return found


def stream(
    context: Any,
    *,
    kind: str = "formal",
    min_support: float = 0,
    where: Where = None,
    **options: Unpack[Options],
) -> Stream:
    """Yield what `concepts` would return, in the same order, in batches and in bounded memory.

    Examples
    --------
    >>> sum(len(batch) for batch in stream({"duck": ["flies", "swims"], "owl": ["flies"]}))
    2
    """
    search, controls = plan(context, kind=kind, min_support=min_support, where=where, **options)
    return Stream(search, controls)


def lattice(
    context: Any,
    *,
    kind: str = "formal",
    min_support: float = 0,
    where: Where = None,
    **options: Unpack[Options],
) -> Lattice:
    """Find the concepts of a context and their covers. The arguments are those of `concepts`.

    The covers are those of the order among the concepts that were asked for.

    Examples
    --------
    >>> birds = lattice({"duck": ["flies", "swims"], "owl": ["flies"], "penguin": ["swims"]})
    >>> birds.join(birds.object_concept("duck"), birds.object_concept("owl")).intent
    ('flies',)
    """
    search, linking = plan(context, kind=kind, min_support=min_support, where=where, **options)
    searching, started = linking, time.monotonic()
    if searching.timeout:
        searching = replace(searching, timeout=searching.timeout * _SEARCH_SHARE)
    found = search.collect(searching)
    if linking.timeout:
        linking = replace(
            linking, timeout=max(linking.timeout - (time.monotonic() - started), 1e-3)
        )
    result = link(found, linking)
    sinks.announce_stop(result.stopped_by, len(result))
    return result
