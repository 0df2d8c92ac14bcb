"""Gives new rows the scales of the context that they join."""

from dataclasses import replace

from conlat.core.cells import cell_text
from conlat.core.context import Context
from conlat.core.grid import Grid
from conlat.errors import ConlatError
from conlat.tables.fitting import fitted
from conlat.tables.scales import Scale
from conlat.tables.scaling import Scaling
from conlat.tables.values import Values

_UNORDERED = {"nominal", "dichotomic", "boolean", "drop"}
"""On these, a value has the same attribute whichever other values there are."""


def is_raw(grid: Grid, old: Context) -> bool:
    """Tell whether a table has the columns that a context was scaled from, not its attributes."""
    scales = old.scaling.columns
    return any(name in scales and name not in old.attributes for name in grid.header)


def with_new_values(scaling: Scaling, grid: Grid) -> Scaling:
    """Add to each nominal scale the values of a table that it does not list."""
    scales = dict(scaling.columns)
    for place, name in enumerate(grid.header):
        if name in scales and (scale := scales[name]).kind == "nominal":
            seen = fitted(Scale("nominal"), Values(grid, place)).values
            by_text = {cell_text(value): value for value in (*scale.values, *seen)}
            scales[name] = replace(scale, values=list(by_text.values()))
    return replace(scaling, columns=scales)


def scaled_like(old: Context, grid: Grid, scaling: Scaling) -> Context:
    """Scale raw rows, without the attributes that have been taken out of a context."""
    gone, scales = set[str](), {}
    for name, scale in old.scaling.columns.items():
        attributes = set(scale.attributes(name))
        gone |= {attribute for attribute in attributes if attribute not in old.attributes}
        scales[name] = Scale("drop") if attributes <= gone else scaling.columns[name]
    crosses = [name for name in grid.header if name in old.attributes and name not in scales]
    scales |= dict.fromkeys(crosses, Scale("boolean"))
    new = replace(scaling, columns=scales).context(grid)
    return new.drop(gone.intersection(new.attributes))


def check_scaled_alike(old: Context, new: Context) -> None:
    """Refuse rows that were scaled on their own, since they could miss some attributes."""
    if new.scaling is None or set(old.attributes) <= set(new.attributes):
        return
    theirs = (old.scaling or Scaling()).columns
    for name, scale in new.scaling.columns.items():
        other = theirs.get(name, Scale("drop"))
        if scale != other and not {scale.kind, other.kind} <= _UNORDERED:
            remedy = (
                "give them unscaled, and they get the lattice's scales"
                if old.scaling
                else "scale them with the first table's fitted scaling, from conlat.fit_scaling"
            )
            raise ConlatError(f"the new rows have a scale of their own for {name!r}; {remedy}")
