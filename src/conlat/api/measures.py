"""Measures of concepts, and the best concepts by a measure."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from conlat.api import enumeration, sinks
from conlat.api.enumeration import controls_for_result
from conlat.api.inputs import as_context, opened
from conlat.core.concepts import Concepts
from conlat.core.lattice import Lattice
from conlat.core.names import listed_names
from conlat.core.order import induced_covers
from conlat.errors import ConlatError, unknown
from conlat.runtime.checks import whole_number
from conlat.runtime.job import Controls
from conlat.theories.classical.concepts import FormalConcepts
from conlat.theories.classical.query import EVERYTHING, Query
from conlat.theories.measures.best import Leaders, search_best
from conlat.theories.measures.columns import MEASURES, METHODS, columns_of
from conlat.theories.measures.concepts import MeasuredConcepts
from conlat.theories.measures.order import is_whole

DEFAULT = ("stability", "delta", "separation")


def _require_formal(kind: str) -> None:
    if kind != "formal":
        raise ConlatError(
            f"stability, delta and separation are defined for formal concepts, not {kind} ones; "
            "measure the formal concepts of a context instead"
        )


def _formal(result: Concepts) -> FormalConcepts:
    _require_formal(result.kind)
    found: Any = result.concepts if isinstance(result, Lattice) else result
    return found


def _checked(names: Iterable[str] | str, method: str) -> list[str]:
    chosen = list(dict.fromkeys(name.replace("-", "_") for name in listed_names(names)))
    for name in chosen:
        if name not in MEASURES:
            raise unknown("measure", name, MEASURES)
    if method not in METHODS:
        raise unknown("method", method, METHODS)
    return chosen


def measure(
    source: Any, measures: Iterable[str] | str = DEFAULT, *, method: str = "auto", **options: Any
) -> Any:
    """Add measures to concepts, as fields of each and as columns of `numbers` and of exports.

    Each measure is that of the concept (A, B) in the whole context, whichever others are present.

    - "stability": the share of the subsets of A whose common attributes are exactly B.
    - "log_stability": -log2(1 - stability), which tells apart values that round to 1.
    - "delta": the fewest objects that a lower cover lacks; for the bottom, its support.
    - "separation": the share of the crosses in the rows A and columns B that lie in A x B.

    Parameters
    ----------
    source
        Formal concepts, a lattice (which stays one), or a context whose concepts are then found.
    measures
        One name or several.
    method
        For stability. "auto" is exact to 9 decimals where that is feasible; elsewhere it is NaN,
        and the fields "stability_lower" and "stability_upper" are added. "exact" works longer,
        and raises `TooLargeError` rather than give bounds. "bounds" gives only those, quickly.
    options
        Those of `concepts`; with concepts that are already found, only how it runs.

    Examples
    --------
    >>> measure({"duck": ["flies", "swims"], "owl": ["flies"], "crow": ["flies"]})
    2 concepts
       extent             intent          support  stability  delta  separation
    0  {duck, owl, crow}  {flies}         3        0.75       2      0.75
    1  {duck}             {flies, swims}  1        1          1      0.5
    """
    names, result = _checked(measures, method), opened(source)
    keeps_covers = isinstance(result, Lattice)
    if isinstance(result, Concepts):
        controls = controls_for_result(options)
    else:
        search, controls = enumeration.plan(result, **options)
        _require_formal(options.get("kind", "formal"))
        # Covers come sooner than the same sizes do from the context.
        needs_covers = names == ["delta"] or (method == "bounds" and names != ["separation"])
        if needs_covers and search.query == EVERYTHING and not (controls.limit or controls.timeout):
            result = enumeration.lattice(search.context, **options)
        else:
            result = sinks.collect(search, controls)
    found = _formal(result)
    covers = result.covers if isinstance(result, Lattice) and is_whole(result) else None
    measured = _with_columns(found, columns_of(found, names, method, controls, covers))
    return Lattice(measured, result.covers) if keeps_covers else measured


def _with_columns(found: FormalConcepts, columns: dict[str, np.ndarray]) -> MeasuredConcepts:
    earlier = found.measures if isinstance(found, MeasuredConcepts) else {}
    return MeasuredConcepts(found, earlier | columns)


def stability(source: Any, *, method: str = "auto", **options: Any) -> Any:
    """Add to concepts their stability: `measure` with that alone.

    Examples
    --------
    >>> birds = {"duck": ["flies", "swims"], "owl": ["flies"], "crow": ["flies"]}
    >>> stability(birds).numbers["stability"]
    array([0.75, 1.  ])
    >>> stability(birds, method="bounds").fields
    ('extent', 'intent', 'support', 'stability_lower', 'stability_upper')
    """
    return measure(source, "stability", method=method, **options)


def best_concepts(
    source: Any,
    k: int = 20,
    *,
    by: str = "stability",
    measures: Iterable[str] | str = (),
    method: str = "auto",
    **options: Any,
) -> Lattice:
    """Return the k best concepts by a measure, best first, with the order among them.

    Given a context, it holds only the leaders. By stability or delta it also skips the concepts
    that cannot be among them, so it serves where the lattice is far too large to list.

    Parameters
    ----------
    source
        A context, or formal concepts to choose among.
    k
        How many; fewer only if there are no more.
    by
        A measure (see `measure`) or "support". Ties go to the larger extent. Stability ranks by
        its logarithmic form, and puts the bottom last: that has stability 1 whatever the data.
    measures, method
        Further measures to show, and how; see `measure`.
    options
        Those of `concepts` but `limit` and `timeout`. ``min_intent=2`` skips single attributes.

    Examples
    --------
    >>> birds = {"duck": ["flies", "swims"], "owl": ["flies"], "crow": ["flies"], "cod": ["swims"]}
    >>> best_concepts(birds, 1, by="delta")
    Lattice of 1 concept and 0 covers
       extent             intent   support  delta
    0  {duck, owl, crow}  {flies}  3        2
    """
    by, k, source = str(by).replace("-", "_"), whole_number("k", k, 1), opened(source)
    if by not in (*MEASURES, "support"):
        raise unknown("measure", by, [*MEASURES, "support"])
    shown = {"support": [], "stability": ["stability", "log_stability"]}.get(by, [by])
    names = list(dict.fromkeys(shown + _checked(measures, method)))
    for name in ("limit", "timeout"):
        if options.get(name) is not None:
            raise ConlatError(f"the best concepts take no {name}; lower k, or raise min_support")
    if isinstance(source, Concepts):
        found, controls = _formal(source), controls_for_result(options)
        leaders = Leaders(found.context, k, by, controls)
        best = found.take(leaders.offer(found))
        best.stopped_by = found.stopped_by
        leaders.warn_if_uncertain()
    else:
        best, controls = _search_best(source, k, by, options)
    measured = _with_columns(best, columns_of(best, names, method, controls))
    return Lattice(measured, induced_covers(measured, controls))


def _search_best(
    source: Any, k: int, by: str, options: dict[str, Any]
) -> tuple[FormalConcepts, Controls]:
    _require_formal(options.get("kind", "formal"))
    conditions = {name: options[name] for name in vars(EVERYTHING).keys() & options.keys()}
    controls = controls_for_result({name: options[name] for name in options.keys() - conditions})
    context = as_context(source)
    return search_best(context, Query.checked(context, **conditions), k, by, controls), controls
