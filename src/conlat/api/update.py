"""Keeping a lattice current as objects and attributes come and go."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar, Unpack

import numpy as np

from conlat.api import enumeration
from conlat.api.files import read
from conlat.api.inputs import as_context
from conlat.api.sinks import RunOptions, controls_of
from conlat.core.concepts import Concepts
from conlat.core.context import Context
from conlat.core.display import counted
from conlat.core.families import renumbered
from conlat.core.grid import Grid, is_frame
from conlat.core.lattice import Lattice
from conlat.core.names import Names
from conlat.core.sets import Lists
from conlat.errors import ConlatError
from conlat.formats import grids
from conlat.formats.source import Source, load
from conlat.tables.new_rows import check_scaled_alike, is_raw, scaled_like, with_new_values
from conlat.tables.scaling import Scaling
from conlat.theories.classical.changes import Changes
from conlat.theories.classical.query import Query
from conlat.theories.classical.update import updated

Result = TypeVar("Result", bound=Concepts)


def add_objects(
    lattice: Result, rows: Any, *, new_attributes: bool = False, **options: Unpack[RunOptions]
) -> Result:
    """Return the lattice that a build with more objects would give, under the same conditions.

    The old lattice stays as it is. The order of the concepts may differ from that of a new build.

    Parameters
    ----------
    lattice
        An ordinary, iceberg or constrained lattice. A fractional support follows the new total.
    rows
        ``{object: attributes}``, a `Context`, a path or a table. Columns are matched by name, and
        those of a bare array by place. Rows that have no names are numbered on from the old ones.
        If the lattice came from a many-valued table, such a table gets the same scales.
    new_attributes
        Whether an unknown attribute is added, rather than taken for a mistyped name.

    Examples
    --------
    >>> import conlat
    >>> birds = conlat.lattice({"owl": ["flies"], "penguin": ["swims"]})
    >>> add_objects(birds, {"duck": ["flies", "swims"]}).bottom.extent
    ('duck',)
    """
    _query_of(lattice)
    old = lattice.context
    new, scaling = _new_rows(old, rows, new_attributes)
    unseen = [name for name in new.attributes if name not in old.attributes]
    if unseen and new_attributes and not _is_bare(new.attributes):
        lattice = add_attributes(lattice, dict.fromkeys(unseen, ()), **options)
    hint = "To add it, pass new_attributes=True (--new-attributes)."
    context = _stacked(lattice.context, new, "object", hint)
    context.scaling = scaling
    return _follow(lattice, context, "extent", None, options)


def add_attributes(lattice: Result, columns: Any, **options: Unpack[RunOptions]) -> Result:
    """Return the lattice with more attributes; see `add_objects`.

    `columns` is ``{attribute: objects}``, or a context, path or table with a row for each object.

    Examples
    --------
    >>> import conlat
    >>> birds = conlat.lattice({"owl": ["flies"], "duck": ["flies"]})
    >>> add_attributes(birds, {"swims": ["duck"]}).bottom.intent
    ('flies', 'swims')
    """
    _query_of(lattice)
    new = as_context(columns) if isinstance(columns, Mapping) else as_context(columns).T
    context = _stacked(lattice.context.T, new, "attribute", "Add it with add_objects first.").T
    context.scaling = lattice.context.scaling
    return _follow(lattice, context, "intent", None, options)


def remove_objects(
    lattice: Result, names: Iterable[object], **options: Unpack[RunOptions]
) -> Result:
    """Return the lattice without some objects; see `add_objects`.

    Examples
    --------
    >>> import conlat
    >>> len(remove_objects(conlat.lattice({"owl": ["flies"], "carp": ["swims"]}), ["carp"]))
    2
    """
    _query_of(lattice)
    old = lattice.context
    removed = np.unique(old.objects.indices(names))
    context = old.take(objects=np.delete(np.arange(len(old.objects)), removed))
    return _follow(lattice, context, "extent", removed, options)


def remove_attributes(
    lattice: Result, names: Iterable[object], **options: Unpack[RunOptions]
) -> Result:
    """Return the lattice without some attributes, which its `where` must not mention.

    Examples
    --------
    >>> import conlat
    >>> len(remove_attributes(conlat.lattice({"owl": ["flies"], "carp": ["swims"]}), ["swims"]))
    2
    """
    where, old = _query_of(lattice).where, lattice.context
    removed = np.unique(old.attributes.indices(names))
    for name in old.attributes.pick(removed):
        if where is not None and name in where.names:
            raise ConlatError(
                f"cannot remove {name!r}: the lattice was built where {where}; "
                "build it again with another formula"
            )
    context = old.take(attributes=np.delete(np.arange(len(old.attributes)), removed))
    return _follow(lattice, context, "intent", removed, options)


def changes(before: Lattice, after: Lattice) -> Changes:
    """Tell which concepts and covers an update added, removed and modified.

    Examples
    --------
    >>> import conlat
    >>> birds = conlat.lattice({"duck": ["flies", "swims"]})
    >>> changes(birds, add_objects(birds, {"owl": ["flies"]}))
    Concepts: 1 added, 0 removed, 0 modified. Covers: 1 added, 0 removed.
    """
    are_lattices = isinstance(before, Lattice) and isinstance(after, Lattice)
    if not are_lattices or before.kind != after.kind or not isinstance(after.context, Context):
        raise ConlatError("changes compares two lattices of one kind, from conlat.lattice")
    return Changes(before, after)


def raw_rows(old: Context, table: Any, **reading: Any) -> Grid | None:
    """Return the cells of an opened table, if they need the scales that a context was made with."""
    is_table = is_frame(table) or (isinstance(table, Source) and table.format in grids.FORMATS)
    if old.scaling is None or not is_table:
        return None
    grid = grids.read_grid(table, **reading).without_notes()
    return grid if is_raw(grid, old) else None


def _new_rows(old: Context, rows: Any, new_values: bool) -> tuple[Context, Scaling | None]:
    """Return the rows as a context, and the scaling that holds once they are added."""
    if old.scaling and isinstance(rows, str | os.PathLike):
        rows = load(rows)
    if (grid := rows if isinstance(rows, Grid) else raw_rows(old, rows)) is not None:
        scaling = with_new_values(old.scaling, grid) if new_values else old.scaling
        return scaled_like(old, grid, scaling), scaling
    new = as_context(read(rows) if isinstance(rows, Source) else rows)
    check_scaled_alike(old, new)
    return new, old.scaling


def _query_of(result: Any) -> Query:
    """Check that a result can be updated, and return what it was asked for."""
    found: Any = result.concepts if isinstance(result, Lattice) else result
    query = getattr(found, "query", None)
    if not isinstance(query, Query):
        what = f"{result.kind} concepts" if isinstance(result, Concepts) else type(result).__name__
        raise ConlatError(f"only a result of `lattice` or `concepts` can be updated, not {what}")
    if not found.complete:
        raise ConlatError(
            f"the {found.stopped_by} cut this result short; build it whole to update it"
        )
    if found.is_selection:
        raise ConlatError("these concepts were picked from a result; update that, and pick again")
    return query


def _follow(
    result: Any, context: Context, field: str, removed: np.ndarray | None, options: RunOptions
) -> Any:
    controls = controls_of(options)
    if controls.limit is not None or controls.timeout is not None:
        raise ConlatError("an update is always whole, so it takes no limit and no timeout")
    is_lattice = isinstance(result, Lattice)
    is_formal = is_lattice and result.kind == "formal"
    if is_formal and (lattice := updated(result, context, field, removed, controls)) is not None:
        return lattice
    build: Any = enumeration.lattice if is_lattice else enumeration.concepts
    return build(context, kind=result.kind, **vars(_query_of(result)), **options)


def _is_bare(names: Names) -> bool:
    """Tell whether names are only the places of rows or columns, counted from 0 or 1."""
    return names[:1].to_state().get("range") in ([0, 1, 1], [1, 2, 1])


def _stacked(old: Context, new: Context, noun: str, hint: str) -> Context:
    """Put new rows below old ones. `noun` is what a row is."""
    other = "attribute" if noun == "object" else "object"
    width = len(old.attributes)
    if _is_bare(new.attributes):
        if len(new.attributes) != width:
            raise ConlatError(
                f"the table has {counted(len(new.attributes), other)} without names, "
                f"and the lattice has {width:,}; give as many, or name them"
            )
        places = np.arange(width)
    else:
        try:
            places = Names(old.attributes, other).indices(new.attributes)
        except ConlatError as error:
            raise ConlatError(f"{error}\n{hint}") from None
    rows = renumbered(new.rows, places, width)
    return Context(
        Lists.concatenate([old.rows, rows]), _names(old.objects, new.objects, noun), old.attributes
    )


def _names(old: Names, new: Names, noun: str) -> Iterable[object]:
    if not _is_bare(new):
        names, known = list(old), set(new)
        if repeated := known.intersection(names):
            raise ConlatError(
                f"the lattice already has an {noun} {min(repeated)!r}; rename the new one, "
                "or remove the old one first"
            )
        return [*names, *new]
    if _is_bare(old):
        return range(int(old[0]), int(old[0]) + len(old) + len(new))
    first = max(
        (int(name) + 1 for name in old if name.isdecimal() and len(name) < 20), default=len(old) + 1
    )
    return [*old, *range(first, first + len(new))]
