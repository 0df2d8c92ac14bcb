"""What differs between a lattice and a later one."""

from functools import cached_property
from typing import Any

import numpy as np

from conlat.core.concepts import Concepts
from conlat.core.index import equal_classes
from conlat.core.lattice import Lattice
from conlat.core.sets import Lists


class Changes:
    """The concepts and covers that came, went or changed between two lattices.

    A concept is known by its intent; but by its extent, if only attributes came or only went.

    Attributes
    ----------
    added, removed
        The concepts that only the later lattice has, and that only the earlier has.
    modified
        The concepts of the later lattice whose other side grew or shrank.
    positions
        For each earlier concept, its index in the later lattice, or -1.
    """

    def __init__(self, before: Lattice, after: Lattice) -> None:
        self.before, self.after = before, after
        old, new = (set(it.context.attributes) for it in (before, after))
        by_extent = (
            (old < new or new < old)
            and after.kind == "formal"
            and before.context.objects == after.context.objects
        )
        names = sorted(old & new if by_extent else old | new)
        intents = [_intents(it, names) for it in (before, after)]
        both = Lists.concatenate([keys for keys, _ in intents])
        keys, supports = equal_classes(both)[1], np.append(before.supports, after.supports)
        sizes = supports
        if by_extent:
            # Of the concepts that agree on the shared attributes, no two have the same support.
            keys = np.unique(keys << 32 | supports, return_inverse=True)[1]
            sizes = np.concatenate([whole for _, whole in intents])
        later = np.full(len(keys), -1)
        later[keys[len(before) :]] = np.arange(len(after))
        self.positions = later[keys[: len(before)]]
        stayed = np.flatnonzero(self.positions >= 0)
        now = self.positions[stayed]
        self.added: Concepts = after.take(np.setdiff1d(np.arange(len(after)), now, True))
        self.removed: Concepts = before.take(np.flatnonzero(self.positions < 0))
        self.modified: Concepts = after.take(
            np.sort(now[sizes[stayed] != sizes[len(before) + now]])
        )

    @cached_property
    def _cover_keys(self) -> tuple[np.ndarray, np.ndarray]:
        moved, later = self.positions[self.before.covers], self.after.covers.astype(np.int64)
        # Covers mostly come by their upper ends, and sorting what is nearly in order is quick.
        return moved[:, 1] << 32 | moved[:, 0], later[:, 1] << 32 | later[:, 0]

    @cached_property
    def covers_added(self) -> np.ndarray:
        """The rows of the later lattice's covers that are new."""
        earlier, later = self._cover_keys
        return self.after.covers[~np.isin(later, earlier[earlier >= 0], assume_unique=True)]

    @cached_property
    def covers_removed(self) -> np.ndarray:
        """The rows of the earlier lattice's covers that are gone."""
        earlier, later = self._cover_keys
        return self.before.covers[(earlier < 0) | ~np.isin(earlier, later, assume_unique=True)]

    def counts(self) -> dict[str, Any]:
        """Count each kind of change."""
        kinds = ("added", "removed", "modified", "covers_added", "covers_removed")
        return {kind: len(getattr(self, kind)) for kind in kinds}

    def __repr__(self) -> str:
        return (
            "Concepts: {added:,} added, {removed:,} removed, {modified:,} modified. "
            "Covers: {covers_added:,} added, {covers_removed:,} removed."
        ).format(**self.counts())


def _intents(found: Concepts, names: list[str]) -> tuple[Lists, np.ndarray]:
    """Return the intents as sets of places among some names, and their whole sizes."""
    columns, sizes = [], np.zeros(len(found), np.int64)
    for part in (part for part in found.parts if part.field == "intent"):
        sets, absent = found.members(part, slice(None)).sets, len(part.names)
        places = [part.names.index(name) if name in part.names else absent for name in names]
        columns.append(Lists(sets.starts, sets.items, absent + 1).transpose().take(places))
        sizes += sets.sizes
    return Lists.concatenate(columns).transpose(), sizes
