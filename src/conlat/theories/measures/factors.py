"""Boolean factorisation by concepts: GreConD (Bělohlávek and Vychodil, 2010)."""

import heapq
from collections.abc import Iterator
from typing import Any

import numpy as np

from conlat.core.context import Context
from conlat.core.display import counted
from conlat.core.sets import Lists
from conlat.kernels.measures import factors as kernels
from conlat.runtime.progress import Progress
from conlat.theories.measures.concepts import MeasuredConcepts, selection_of


class Factors(MeasuredConcepts):
    """Concepts that together cover the crosses of a context, in the order they were chosen.

    Each has a "gain", the crosses that it is the first to cover, and the "coverage" so far.
    """

    @property
    def coverage(self) -> np.ndarray:
        """The coverage curve: the share of the crosses that the first 1, 2, ... factors cover."""
        return self.measures["coverage"]

    @property
    def _names(self) -> list[str]:
        return [f"factor {index}" for index in range(len(self))]

    @property
    def object_factors(self) -> Context:
        """The left matrix of the product: which objects each factor applies to."""
        return Context(self.side("extent").transpose(), self.context.objects, self._names)

    @property
    def factor_attributes(self) -> Context:
        """The right matrix of the product: which attributes each factor has."""
        return Context(self.side("intent"), self._names, self.context.attributes)

    @property
    def facts(self) -> dict[str, Any]:
        covered = int(self.measures["gain"].sum())
        return {"crosses": self.context.crosses, "covered": covered} | super().facts

    def title(self) -> str:
        facts = self.facts
        share = f"{facts['covered']:,} of {facts['crosses']:,} crosses"
        return f"{counted(len(self), 'factor')} covering {share}"


def _cover_of(context: Context) -> kernels.Cover:
    rows, (objects, attributes) = context.rows, context.shape
    per_column = (np.zeros(attributes + 1, np.int64) for _ in range(6))
    is_taken, shared, gains, ends, promise, touched = per_column
    return kernels.Cover(
        rows.starts, rows.items, np.ones(context.crosses, np.int8), rows.sizes,
        np.zeros(objects, np.int64), is_taken, shared, gains, ends, promise, touched,
        np.empty(context.crosses, np.int32),
    )  # fmt: skip


def _greedy(context: Context) -> Iterator[tuple[np.ndarray, int, int]]:
    """Yield each factor's intent, support and gain, until no cross is open."""
    cover, columns = _cover_of(context), context.columns
    intent = np.empty(len(context.attributes) + 1, np.int32)
    # An attribute concept's gain only falls, so an old value bounds it and most stay untouched.
    promises = columns.sums(context.rows.sizes).tolist()
    queue = [(-promise, column) for column, promise in enumerate(promises) if promise]
    heapq.heapify(queue)
    while queue:
        stale, column = queue[0]
        gain = kernels.gain_of(cover, columns[column])
        if not gain:
            heapq.heappop(queue)
        elif gain < -stale:
            heapq.heapreplace(queue, (-gain, column))
        else:
            extent, before = columns[column].copy(), 0
            while gain > before:
                before, (size, gain) = gain, kernels.narrow(cover, extent, gain)
                extent = extent[:size]
            yield intent[: kernels.close_crosses(cover, extent, intent)].copy(), len(extent), gain


def factorize(context: Context, crosses: int, most: int | None, *, progress: bool) -> Factors:
    """Choose factors until they cover so many crosses, or are `most`."""
    intents: list[list[int]] = []
    supports, gains, factors = [], [], _greedy(context)
    with Progress("crosses covered", crosses, enabled=progress) as bar:
        while bar.done < crosses and len(intents) != most:
            intent, support, gain = next(factors)
            intents.append(intent.tolist())
            supports.append(support)
            gains.append(gain)
            bar.advance(gain)
    found = selection_of(context, Lists.of(intents, len(context.attributes)), np.array(supports))
    gained = np.array(gains, np.int64)
    return Factors(found, {"gain": gained, "coverage": np.cumsum(gained) / max(context.crosses, 1)})
