"""Shrinking a context without changing its lattice, and the full matrices that it holds."""

from collections.abc import Iterator
from typing import Any

from conlat.api.inputs import as_context
from conlat.errors import unknown
from conlat.theories.classical.arrows import Arrows
from conlat.theories.classical.matrices import FullMatrix, greatest_attribute_matrices
from conlat.theories.classical.reduction import Reduction, clarified, reduced


def clarify(context: Any) -> Reduction:
    """Merge equal rows, and equal columns. Each group goes by the name of its first.

    Returns
    -------
    Reduction
        A `Context` that also has `merged_objects`, `merged_attributes`, `account` and `lift`.

    Examples
    --------
    >>> clarify({"owl": ["flies"], "bat": ["flies"], "carp": ["swims"]}).merged_objects
    {'owl': ('owl', 'bat')}
    """
    table = as_context(context)
    return Reduction(table, clarified(table.rows), clarified(table.columns))


def reduce(context: Any) -> Reduction:
    """Clarify, and remove each row that is the intersection of other rows, and each such column.

    A full row or column is the intersection of none, so it goes too. The lattice keeps its shape.

    Returns
    -------
    Reduction
        As for `clarify`, with `removed_objects` and `removed_attributes` filled in.

    Examples
    --------
    >>> small = reduce({"duck": ["flies", "swims"], "bat": ["flies", "fur"], "owl": ["flies"]})
    >>> small.account
    From 3 objects and 3 attributes to 2 objects and 2 attributes
    taken out  name   because it is
    object     owl    the intersection of duck, bat
    attribute  flies  a full column
    """
    table = as_context(context)
    return Reduction(table, reduced(table.rows), reduced(table.columns))


def arrows(context: Any) -> Arrows:
    """Find the arrow relations, as the contexts `down` (↙), `up` (↗) and `double` (↕).

    g ↙ m if g lacks m, and every object whose row strictly holds g's has m; g ↗ m is the dual. A
    row or a column is irreducible exactly when it has a double arrow.

    Examples
    --------
    >>> arrows({"duck": ["flies", "swims"], "owl": ["flies"], "stone": []})
    Arrow relations: 2 down, 2 up, 2 of them double
           flies  swims
    duck   X      X
    owl    X      ↕
    stone  ↕      .
    """
    return Arrows(as_context(context))


def full_matrices(context: Any, side: str = "attribute") -> Iterator[FullMatrix]:
    """Yield the greatest full matrices with neither side empty, smallest given side first.

    Their number is exponential, so each is made when it is asked for. They are for teaching and
    checking; `concepts` finds those that are concepts directly.

    Parameters
    ----------
    context
        It is taken as it is; pass ``reduce(context)`` to follow Guo and Song's method.
    side
        "attribute" for (A, A') of each set of objects A; "object" for (B', B) of each set of
        attributes B.

    Examples
    --------
    >>> for matrix in full_matrices({"duck": ["flies", "swims"], "owl": ["flies"]}):
    ...     print(matrix.objects, matrix.attributes, matrix.is_concept)
    ('duck',) ('flies', 'swims') True
    ('owl',) ('flies',) False
    ('duck', 'owl') ('flies',) True
    """
    if side not in ("attribute", "object"):
        raise unknown("kind of full matrix", side, ("attribute", "object"))
    table = as_context(context)
    if side == "attribute":
        return greatest_attribute_matrices(table)
    return (matrix.transposed for matrix in greatest_attribute_matrices(table.T))
