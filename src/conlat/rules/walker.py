"""The buffers of a walk over premises, grown whenever a kernel stops for lack of room."""

from typing import Any

import numpy as np

from conlat.core.sets import Lists
from conlat.kernels.hashing import look_up
from conlat.kernels.rules import state
from conlat.kernels.rules.tree import heap_needed
from conlat.kernels.simd import LANES, aligned
from conlat.runtime import memory
from conlat.runtime.gather import OTHER_REMEDIES

BATCH = 1 << 14
"""The most rules in a step."""
FIRST_NODES = 1 << 10
_PIECE = 1 << 16
"""Large arrays are handled in pieces, between which Ctrl-C is heard."""


def _zeros(length: int, dtype: type, *names: str) -> dict[str, np.ndarray]:
    return {name: np.zeros(length, dtype) for name in names}


def _enlarged(array: np.ndarray, length: int, allocate: Any = aligned) -> np.ndarray:
    memory.require(length * array.itemsize, "The search for rules", OTHER_REMEDIES)
    larger = allocate(length, array.dtype)
    for first in range(0, len(array), 16 * _PIECE):
        piece = array[first : first + 16 * _PIECE]
        larger[first : first + len(piece)] = piece
    return larger


class Walker:
    """A walk that stands at the root, whose intent is `top`."""

    def __init__(
        self, rows: Lists, weights: np.ndarray, top: Lists, request: state.Request
    ) -> None:
        self.request = request
        words, height = request.words, -(-len(rows) // LANES) * LANES
        items = 16 * BATCH + 2 * rows.width
        self.arrays = state.Workspace(
            tally=np.zeros(1, state.TALLY),
            levels=np.zeros(rows.width + 2, state.LEVEL),
            nodes=np.zeros(1, state.NODE),
            blocks=np.empty(height // LANES + 1, np.int64),
            **_zeros(1, np.int64, "heap", "table", "gains", "children"),
            **_zeros(1, np.int64, "active_nodes", "active_children"),
            **_zeros(words, np.int64, "closure", "known", "done", "fresh"),
            **_zeros(BATCH, np.int32, "supports", "premise_sizes", "conclusion_sizes"),
            **_zeros(items, np.int32, "premise_items", "conclusion_items"),
        )
        self.tally: Any = self.arrays.tally[0]
        self.tally["nodes"] = self.tally["gains"] = 1
        self._lay_root(rows, weights, top, height)

    def _lay_root(self, rows: Lists, weights: np.ndarray, top: Lists, height: int) -> None:
        words, candidates = self.request.words, top.complement().items
        last = words + 2 * len(candidates)
        start = -(-last // LANES) * LANES
        end = start + (words + 1) * height
        memory.require(16 * end, f"A table of {len(rows):,} x {rows.width:,} bits", OTHER_REMEDIES)
        heap = aligned(end)
        heap[:words] = top.bits().words[0]
        heap[words:last:2], heap[words + 1 : last : 2] = candidates, state.NO_WITNESS
        columns = heap[start:].reshape(words + 1, height)
        for first in range(0, len(rows), batch := 16 * _PIECE // words + 1):
            bits = rows.take(slice(first, first + batch)).bits().words
            columns[:words, first : first + len(bits)] = bits.T
        columns[words, : len(rows)], columns[:, len(rows) :] = weights, 0
        root = self.arrays.levels[0]
        root["attribute"], root["last"], root["rows"], root["end"] = rows.width, last, start, end
        root["first"] = root["kept"] = root["cursor"] = words
        root["stride"] = root["height"] = height
        root["active"] = 1
        # The root's gain is its intent, which proper premises leave out of their conclusions.
        pairs = np.column_stack([np.arange(words), heap[:words]])[::-1]
        self.arrays.nodes[0] = (-1, 1, weights.sum())
        self.arrays = self.arrays._replace(heap=heap, gains=np.concatenate([[-1], *pairs, [-1]]))
        self.tally["gains"] = len(self.arrays.gains)

    @property
    def is_done(self) -> bool:
        return bool(self.tally["depth"] < 0)

    def make_room(self, candidates: int = 1) -> state.Workspace:
        """Return the buffers, large enough for some more candidates."""
        arrays, words, depth = self.arrays, self.request.words, self.tally["depth"]
        level = arrays.levels.view(np.recarray)[depth]
        for name, needed in (
            ("heap", heap_needed.py_func(level, words)),  # type: ignore[attr-defined]
            ("gains", self.tally["gains"] + candidates * (2 * words + 2)),
        ):
            if needed > len(buffer := getattr(arrays, name)):
                arrays = arrays._replace(**{name: _enlarged(buffer, 2 * int(needed) + (1 << 14))})
        if (needed := int(self.tally["nodes"] + depth + candidates)) >= len(arrays.nodes):
            arrays = self._with_nodes(arrays, max(FIRST_NODES, 2 << needed.bit_length()))
        self.arrays = arrays
        return arrays

    def _with_nodes(self, arrays: state.Workspace, room: int) -> state.Workspace:
        folds = min(self.request.words, state.FOLD)
        memory.require((64 + 16 * folds) * room, "The search for rules", OTHER_REMEDIES)
        table, nodes = np.zeros(4 * room, np.int64), arrays.nodes[: self.tally["nodes"]]
        for first in range(0, len(nodes), _PIECE):
            keys = nodes["key"][first : first + _PIECE].copy()
            look_up(table, keys, np.empty(len(keys), np.int32), first)
        # Each node is active at most once, and each level holds a place for its own.
        active = room + len(arrays.levels) + LANES
        return arrays._replace(
            nodes=_enlarged(arrays.nodes, room),
            children=_enlarged(arrays.children, room * folds, np.zeros),
            table=table,
            active_nodes=_enlarged(arrays.active_nodes, active),
            active_children=_enlarged(arrays.active_children, active * folds),
        )

    def drain(self) -> tuple[np.ndarray, Lists, Lists]:
        """Take out the rules written so far. They are valid until the next call of a kernel."""
        arrays, tally, found = self.arrays, self.tally, self.tally["found"]
        premises, conclusions = (
            Lists.from_sizes(sizes[:found], items[:end], self.request.attributes)
            for sizes, items, end in (
                (arrays.premise_sizes, arrays.premise_items, tally["premise_items"]),
                (arrays.conclusion_sizes, arrays.conclusion_items, tally["conclusion_items"]),
            )
        )
        tally["found"] = tally["premise_items"] = tally["conclusion_items"] = 0
        return arrays.supports[:found], premises, conclusions
