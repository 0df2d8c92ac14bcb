"""Closing sets of attributes under given implications."""

from collections.abc import Iterator

import numpy as np

from conlat.core.sets import Lists, as_buffer
from conlat.kernels.rules import closure as kernel

BUDGET = 8_000_000
_ROOM = 1 << 16


class Closer:
    """The closure operator of some rules. Where `is_complement`, a rule concludes the unlisted."""

    def __init__(self, premises: Lists, listed: Lists, is_complement: np.ndarray) -> None:
        self.width, self._sizes = premises.width, premises.sizes.astype(np.int32)
        unconditional = Lists.single(np.flatnonzero(self._sizes == 0), len(premises))
        users = Lists.concatenate([premises.transpose(), unconditional])
        self._theory = kernel.Theory(
            users.starts, users.items, listed.starts, listed.items, as_buffer(is_complement, bool)
        )

    def batches(self, sets: Lists, goals: Lists | None = None) -> Iterator[Lists]:
        """Yield the closures of some sets, a few at a time; each may stop once it has its goal."""
        if goals is None:
            goals = Lists(np.zeros(len(sets) + 1), [], self.width)
        scratch = kernel.Scratch(self._sizes.copy(), np.zeros(self.width, np.int8))
        starts, items = np.zeros(len(sets) + 1, np.int64), np.empty(_ROOM + self.width, np.int32)
        first = 0
        while first < len(sets):
            done = kernel.close_sets(
                self._theory, scratch, sets.starts[first:], sets.items, goals.starts[first:],
                goals.items, starts, items, BUDGET,
            )  # fmt: skip
            yield Lists(starts[: done + 1], items[: starts[done]], self.width).sorted()
            first += done

    def close(self, members: np.ndarray) -> np.ndarray:
        """Return the closure of one set."""
        return next(self.batches(Lists.single(members, self.width))).items
