"""A few concepts that stand for a whole context: its AOC-poset, and its Boolean factors."""

from typing import Any

from conlat.api.inputs import as_context
from conlat.core.lattice import Lattice
from conlat.core.support import objects_needed
from conlat.runtime.checks import share, whole_number
from conlat.runtime.job import Controls
from conlat.theories.measures import aoc, factors


def aoc_poset(context: Any, *, workers: int | None = None, progress: bool = True) -> Lattice:
    """Return the object concepts and the attribute concepts, in their order.

    There are at most as many as objects and attributes together, and the lattice is never built.
    The result need have no top or bottom.

    Examples
    --------
    >>> aoc_poset({"duck": ["flies", "swims"], "owl": ["flies"], "penguin": ["swims"]})
    Lattice of 3 concepts and 2 covers
       extent           intent          support
    0  {duck, owl}      {flies}         2
    1  {duck, penguin}  {swims}         2
    2  {duck}           {flies, swims}  1
    """
    controls = Controls(workers=workers, progress=progress)
    return aoc.aoc_poset(as_context(context), controls)


def factorize(
    context: Any, k: int | None = None, *, coverage: float = 1.0, progress: bool = True
) -> factors.Factors:
    """Cover the crosses of a context with few concepts, by the greedy algorithm GreConD.

    The context is then the Boolean product of the result's `object_factors` and
    `factor_attributes`. With fewer factors the product lacks some crosses, but adds none.

    Parameters
    ----------
    k
        Stop at this many factors.
    coverage
        Stop once this share of the crosses is covered.

    Examples
    --------
    >>> factorize({"duck": ["flies", "swims"], "owl": ["flies"], "penguin": ["swims"]})
    2 factors covering 4 of 4 crosses
       extent           intent   support  gain  coverage
    0  {duck, owl}      {flies}  2        2     0.5
    1  {duck, penguin}  {swims}  2        2     1
    """
    coverage = share("coverage", coverage)
    most, table = None if k is None else whole_number("k", k, 1), as_context(context)
    crosses = objects_needed(coverage, table.crosses)
    return factors.factorize(table, crosses, most, progress=progress)
