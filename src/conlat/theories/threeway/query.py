"""What a query means for each kind: it speaks of the kind's own extents and intents."""

from typing import Any

from conlat.core.context import Context
from conlat.core.sets import Lists
from conlat.core.support import objects_needed
from conlat.theories.classical.formula import Formula, Literal
from conlat.theories.classical.query import Query
from conlat.theories.threeway.kinds import Kind

NEGATIVE = "no:"
"""In a formula, this before a name speaks of the negative part of a paired intent."""


def _columns(context: Context, kind: Kind) -> dict[str, int]:
    """Map each name that a formula may use to a column of the transform. Real names come first."""
    names, width = context.attributes, len(context.attributes)
    negative = {NEGATIVE + name: width + place for place, name in enumerate(names)}
    return (negative if kind.paired == "intent" else {}) | dict(
        zip(names, range(width), strict=True)
    )


def checked_query(context: Context, kind: Kind, **given: Any) -> Query:
    """Make a query from a user's arguments."""
    if kind.paired == "intent" and given.get("where") is not None:
        names = _columns(context, kind)
        context = Context(Lists.of([], len(names)), attributes=names)
    return Query.checked(context, **given)


def formal_query(context: Context, kind: Kind, query: Query) -> Query:
    """Return the query that picks the same concepts from the transformed context."""
    objects, attributes = context.shape
    rows, columns = objects * len(kind.signs("extent")), attributes * len(kind.signs("intent"))
    most: Any = query.max_support
    if isinstance(most, float):
        most = query.bounds(context).max_support
    supports = objects_needed(query.min_support, objects), most
    sizes = query.min_intent, query.max_intent
    if kind.flipped == "extent":
        supports = _flipped(*supports, rows)
    elif kind.flipped:
        sizes = _flipped(*sizes, columns)
    where = None if query.where is None else _formal_formula(context, kind, query.where)
    return Query(*supports, *sizes, where)


def _flipped(least: int, most: int | None, width: int) -> tuple[int, int | None]:
    """Turn bounds on the size of a set into bounds on the size of its complement."""
    if least > width:
        return least, None
    return 0 if most is None else max(width - most, 0), width - least if least else None


def _formal_formula(context: Context, kind: Kind, where: Formula) -> Formula:
    columns, is_flipped = _columns(context, kind), kind.flipped == "intent"
    formula = where.substitute(lambda it: Literal(str(columns[it.name]), it.wanted != is_flipped))
    assert isinstance(formula, Formula)
    return formula
