"""The arrow relations, which mark the gaps that make a row or a column irreducible."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from conlat.core.context import Context
from conlat.core.display import ShownAsTable
from conlat.core.families import difference
from conlat.core.sets import Lists
from conlat.runtime import memory
from conlat.theories.classical.reduction import reduced


class Arrows(ShownAsTable):
    """The arrow relations of a context, each as a context with the same names.

    Attributes
    ----------
    down
        g ↙ m: g lacks m, and every object with strictly more attributes than g has m.
    up
        g ↗ m: g lacks m, and g has every attribute with strictly more objects than m.
    double
        g ↕ m: both hold.
    """

    def __init__(self, context: Context) -> None:
        self.context = context
        down, up = _down_arrows(context.rows), _down_arrows(context.columns).transpose()
        self.down, self.up, self.double = (
            Context(cells, context.objects, context.attributes)
            for cells in (down, up, difference(down, difference(down, up)))
        )

    def title(self) -> str:
        counts = (f"{it.crosses:,}" for it in (self.down, self.up, self.double))
        return "Arrow relations: {} down, {} up, {} of them double".format(*counts)

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name).to_dict() for name in ("down", "up", "double")}

    def to_rows(self) -> Iterator[list[str]]:
        yield ["", *self.context.attributes]
        layers = {"X": self.context, "↙": self.down, "↗": self.up, "↕": self.double}
        for row, name in enumerate(self.context.objects):
            cells = np.full(len(self.context.attributes), ".")
            for sign, layer in layers.items():
                cells[layer.rows[row]] = sign
            yield [name, *cells.tolist()]

    _preview = to_rows


def _down_arrows(sets: Lists) -> Lists:
    side = reduced(sets)
    witnesses = side.witnesses.take(side.firsts)
    # A set with no proper superset has an arrow at each of its gaps.
    cells = int(np.count_nonzero(witnesses.sizes == 0)) * sets.width
    memory.require(32 * cells, "The arrow relations", "Take fewer objects or attributes first.")
    return difference(sets.intersections(witnesses), sets)
