"""What the page is told about a result, as JSON values. See lattice.js for the reading end."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from conlat.core.context import Context
from conlat.core.lattice import Lattice
from conlat.core.records import Members, Part
from conlat.core.sets import Lists
from conlat.drawing.diagram import Diagram
from conlat.drawing.members import introduced
from conlat.drawing.order import Order
from conlat.errors import TooLargeError
from conlat.theories.triadic.axes import FIELDS

if TYPE_CHECKING:
    from conlat.theories.triadic.context import TriadicContext

_MOST_ENTRIES = 10_000_000


def _check_entries(count: int, what: str) -> None:
    if count > _MOST_ENTRIES:
        raise TooLargeError(
            f"a page holds at most {_MOST_ENTRIES:,} {what}; take fewer objects, or draw a picture"
        )


def _family(batches: Iterable[Members], what: str) -> dict[str, Any]:
    sizes = [np.zeros(1, np.int64)]
    items: list[int] = []
    degrees: list[float] = []
    for sets, graded in batches:
        _check_entries(len(items) + len(sets.items), what)
        sizes.append(sets.sizes)
        items += sets.items.tolist()
        degrees += [] if graded is None else graded.tolist()
    starts = np.concatenate(sizes).cumsum().tolist()
    return {"starts": starts, "items": items, "degrees": degrees or None}


def _rows(context: Any) -> Members:
    if isinstance(context, Context):
        return Members(context.rows)
    degrees = context.to_numpy()
    return Members(Lists.from_bool(degrees > 0), degrees[degrees > 0])


def _part(lattice: Lattice, order: Order, part: Part) -> dict[str, Any]:
    # Formal extents follow from the table. As labels, those of an iceberg would be far larger.
    is_derived = lattice.kind == "formal" and part.field == "extent"
    labels = None if is_derived else _family(introduced(lattice, order, part), "names in labels")
    return {"field": part.field, "sign": part.sign, "up": part.grows_upward, "labels": labels}


def _scene(diagram: Diagram) -> dict[str, Any]:
    return {
        "nodes": [
            {"id": number, "x": x, "y": y, "radius": radius, "halves": halves, "lit": is_lit}
            for number, (x, y, radius, halves, is_lit) in enumerate(diagram.nodes)
        ],
        "edges": diagram.lattice.covers.tolist(),
        "edgeWidth": diagram.edge_width,
        "labels": [one._asdict() | {"italic": diagram.is_italic(one)} for one in diagram.labels],
        "legend": [
            {"text": " ".join(note.lines), "colour": note.colour} for note in diagram.legend
        ],
    }


def lattice_data(lattice: Lattice, diagram: Diagram | None) -> dict[str, Any]:
    """Describe a lattice. Without a diagram, the page shows one neighbourhood at a time."""
    order = Order(len(lattice), lattice.covers)
    axes = {part.field: part.names for part in lattice.parts}
    return {
        "axes": {
            field: {"noun": names.noun, "names": list(names)} for field, names in axes.items()
        },
        "numbers": {name: values.tolist() for name, values in lattice.numbers.items()},
        "above": order.above,
        "parts": [_part(lattice, order, part) for part in lattice.parts],
        "table": _family([_rows(lattice.context)], "crosses"),
        "scene": diagram and _scene(diagram),
    }


def triadic_data(context: "TriadicContext") -> dict[str, Any]:
    """Describe a triadic context, from which the page builds the lattice of any slice."""
    _check_entries(context.crosses, "triples")
    axes = [
        {"field": field, "noun": names.noun, "names": list(names)}
        for field, names in zip(FIELDS, context.axes, strict=True)
    ]
    return {"triadic": {"axes": axes, "triples": context.relation.columns.tolist()}}
