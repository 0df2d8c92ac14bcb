"""Applies decision rules to new objects."""

import logging
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from conlat.core.context import Context
from conlat.core.display import MAX_NAMES, ShownAsTable, counted
from conlat.core.families import renumbered
from conlat.core.grid import Grid, frame_grid, is_frame
from conlat.core.names import Names
from conlat.core.records import as_text
from conlat.core.sets import Lists
from conlat.errors import ConlatError, unknown
from conlat.runtime import memory
from conlat.tables.scaling import Scaling
from conlat.theories.threeway.kinds import Kind

_PAIRS_AT_ONCE = 1 << 23


class Fired(NamedTuple):
    """The rules that fire for one object, by index, and what they say of its decisions."""

    rules: tuple[int, ...]
    negative_rules: tuple[int, ...]
    """For ae and aep: the rules whose second clause fires."""
    has: tuple[str, ...]
    lacks: tuple[str, ...]
    """A decision is in both `has` and `lacks` if the rules disagree on this object."""


class Firings(ShownAsTable, Mapping[str, Fired]):
    """Maps each object to what `Fired` for it."""

    def __init__(self, objects: Names, decisions: Names, fired: Lists, known: np.ndarray) -> None:
        """`fired` lists rules for each row of the transform; `known` marks (has, lacks)."""
        self.objects, self._decisions, self._fired, self._known = objects, decisions, fired, known
        self._fields = [
            name for name in Fired._fields if name != "negative_rules" or len(fired) > len(objects)
        ]

    def __len__(self) -> int:
        return len(self.objects)

    def __iter__(self) -> Iterator[str]:
        return iter(self.objects)

    def __getitem__(self, name: str) -> Fired:
        if name not in self.objects:
            raise KeyError(name)
        row = self.objects.index(name)
        positive, *negative = (
            tuple(self._fired[at].tolist()) for at in range(row, len(self._fired), len(self))
        )
        has, lacks = (self._decisions.pick(np.flatnonzero(it[row])) for it in self._known)
        return Fired(positive, negative[0] if negative else (), has, lacks)

    def to_json(self) -> dict[str, Any]:
        return {
            "objects": [
                {"object": name} | {field: list(getattr(fired, field)) for field in self._fields}
                for name, fired in self.items()
            ]
        }

    def to_rows(self, most: int | None = None) -> Iterator[list[str]]:
        yield ["object", *self._fields]
        for name, fired in self.items():
            cells = (tuple(map(str, getattr(fired, field))) for field in self._fields)
            yield [name, *(as_text(cell, most) for cell in cells)]

    def title(self) -> str:
        return f"Rules applied to {counted(len(self), 'object')}"

    def _preview(self) -> Iterator[list[str]]:
        return self.to_rows(MAX_NAMES)


def as_conditions(
    objects: Any, conditions: Names, decisions: Names, scaling: Scaling | None
) -> Context:
    """Return new objects as a context over exactly the conditions."""
    if isinstance(objects, str):
        raise ConlatError("apply takes a context or a table; read a file with conlat.read first")
    is_scaled = scaling is not None and (isinstance(objects, Grid) or is_frame(objects))
    if scaling is not None and is_scaled:
        new = scaling.context(objects if isinstance(objects, Grid) else frame_grid(objects))
    elif isinstance(objects, np.ndarray | list):
        new = Context(objects, attributes=conditions)
    else:
        new = objects if isinstance(objects, Context) else Context(objects)
    for name in () if is_scaled else new.attributes:
        if name not in conditions and name not in decisions:
            raise unknown("condition", name, conditions)
    missing = tuple(name for name in conditions if name not in new.attributes)
    if missing and not isinstance(objects, Mapping):
        logging.getLogger("conlat").warning(
            "The new objects do not mention %s, so they lack that.", as_text(missing, MAX_NAMES)
        )
    places = np.array([conditions.index(it) if it in conditions else -1 for it in new.attributes])
    rows = new.rows.select((places >= 0)[new.rows.items])
    return Context(renumbered(rows, places, len(conditions)), new.objects, conditions)


def _certain(kind: Kind, conclusions: Lists) -> Lists:
    """Return the columns of the transform that each conclusion settles."""
    if not kind.is_reversed:
        return kind.flip("intent", conclusions)
    # "At least one of these" settles something only if there is just one.
    return conclusions.select((conclusions.sizes == 1)[conclusions.owners])


def fire(
    kind: Kind, premises: Lists, conclusions: Lists, new: Context, decisions: Names
) -> Firings:
    transformed, premises = kind.transform(new), kind.flip("intent", premises)
    rows, extents, size = len(transformed.objects), [], 0
    step = _PAIRS_AT_ONCE // (rows + 1) + 1
    for first in range(0, len(premises) + 1, step):
        formal = transformed.columns.intersections(premises.take(slice(first, first + step)))
        extents.append(kind.flip("extent", formal))
        size += extents[-1].nbytes
        memory.require(2 * size, "The rules that fire", "Apply fewer rules, or to fewer objects.")
    holders = Lists.concatenate(extents)
    settled = np.zeros((conclusions.width, rows), bool)
    for column, rules in enumerate(_certain(kind, conclusions).transpose()):
        settled[column, holders.take(rules).items] = True
    # The transform has a block for each sign. Crosses of the complement are what an object lacks.
    known = np.zeros((2, len(new.objects), len(decisions)), bool)
    blocks = np.split(settled.T, 1 + bool(kind.paired), axis=int(kind.paired == "intent"))
    known[: len(blocks)] = blocks
    known = known[::-1] if kind.flipped == "intent" else known
    return Firings(new.objects, decisions, holders.transpose(), known)
