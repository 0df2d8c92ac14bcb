"""Counting, listing and ordering the concepts of a context."""

import time
from dataclasses import replace
from typing import Any, Unpack

from conlat.api import sinks
from conlat.api.inputs import as_context
from conlat.api.sinks import Count, RunOptions, Stream, controls_of
from conlat.core.concepts import Concepts
from conlat.core.lattice import Lattice
from conlat.core.support import objects_needed
from conlat.theories.classical.search import Search

_SEARCH_SHARE = 0.25
"""The part of a lattice's timeout that finding concepts may take; their covers take longer."""


def _search(source: Any, min_support: float) -> Search:
    context = as_context(source)
    return Search(context, objects_needed(min_support, len(context.objects)))


def count(context: Any, *, min_support: float = 0, **options: Unpack[RunOptions]) -> Count:
    """Count the concepts of a context, storing none. The arguments are those of `concepts`.

    Examples
    --------
    >>> count({"duck": ["flies", "swims"], "owl": ["flies"], "penguin": ["swims"]})
    4
    """
    controls = controls_of(options)
    return sinks.count(_search(context, min_support), controls)


def concepts(context: Any, *, min_support: float = 0, **options: Unpack[RunOptions]) -> Concepts:
    """Find the concepts of a context: the pairs (A, B) with A' = B and B' = A.

    Parameters
    ----------
    context
        A `Context`, a path, or any table that `Context` takes.
    min_support
        The least extent: an int is a number of objects, a float a fraction of them.
    workers
        Threads; by default all cores. The result and its order do not depend on it.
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
    controls = controls_of(options)
    found: Concepts = sinks.collect(_search(context, min_support), controls)
    return found


def stream(context: Any, *, min_support: float = 0, **options: Unpack[RunOptions]) -> Stream:
    """Yield what `concepts` would return, in the same order, in batches and in bounded memory.

    Examples
    --------
    >>> sum(len(batch) for batch in stream({"duck": ["flies", "swims"], "owl": ["flies"]}))
    2
    """
    controls = controls_of(options)
    return Stream(_search(context, min_support), controls)


def lattice(context: Any, *, min_support: float = 0, **options: Unpack[RunOptions]) -> Lattice:
    """Find the concepts of a context and their covers. The arguments are those of `concepts`.

    Examples
    --------
    >>> birds = lattice({"duck": ["flies", "swims"], "owl": ["flies"], "penguin": ["swims"]})
    >>> birds.join(birds.object_concept("duck"), birds.object_concept("owl")).intent
    ('flies',)
    """
    from conlat.theories.classical.covers import link

    searching = linking = controls_of(options)
    search, started = _search(context, min_support), time.monotonic()
    if searching.timeout:
        searching = replace(searching, timeout=searching.timeout * _SEARCH_SHARE)
    found = sinks.collect(search, searching, announce=False)
    if linking.timeout:
        linking = replace(
            linking, timeout=max(linking.timeout - (time.monotonic() - started), 1e-3)
        )
    result = link(found, linking)
    sinks.announce_stop(result.stopped_by, len(result))
    return result
