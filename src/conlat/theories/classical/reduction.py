"""Clarified and reduced contexts: smaller tables with the same lattice."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from conlat.core.concepts import Concept, Concepts
from conlat.core.context import Context
from conlat.core.display import ShownAsTable, counted
from conlat.core.index import equal_classes
from conlat.core.lattice import Lattice
from conlat.core.names import Names
from conlat.core.order import signatures
from conlat.core.sets import Lists
from conlat.errors import ConlatError
from conlat.kernels import reduction as kernels
from conlat.runtime.progress import Progress
from conlat.theories.classical.concepts import Coding, FormalConcepts
from conlat.theories.classical.query import EVERYTHING

BUDGET = 8_000_000


class Side(NamedTuple):
    """The fate of each row, or of each column, by number."""

    firsts: np.ndarray
    """The first one that equals it."""
    is_reducible: np.ndarray
    witnesses: Lists
    """For a first one: kept ones, whose intersection is that of all its proper supersets."""

    @property
    def kept(self) -> np.ndarray:
        return np.flatnonzero((self.firsts == np.arange(len(self.firsts))) & ~self.is_reducible)


def clarified(sets: Lists) -> Side:
    """Group equal sets."""
    firsts, classes = equal_classes(sets)
    none = Lists(np.zeros(len(sets) + 1), [], len(sets))
    return Side(firsts[classes], np.zeros(len(sets), bool), none)


def reduced(sets: Lists) -> Side:
    """Group equal sets, and find those that are the intersection of their proper supersets."""
    side = clarified(sets)
    order = side.kept[np.argsort(-sets.sizes[side.kept], kind="stable")]
    is_reducible = np.zeros(len(sets), bool)
    is_reducible[order], found = _meets(sets.take(order))
    witnesses = Lists.from_pairs(order[found.owners], order[found.items], len(sets), len(sets))
    return Side(side.firsts, is_reducible[side.firsts], witnesses)


def _meets(sets: Lists) -> tuple[np.ndarray, Lists]:
    count, holders, sizes = len(sets), sets.transpose(), sets.sizes
    bits = sets.take(slice(np.count_nonzero(sizes * 256 >= sets.width))).bits().words
    family = kernels.Family(
        sets.starts, sets.items, holders.starts, holders.items,
        np.searchsorted(-sizes, -sizes), signatures(sets), bits.ravel(), *bits.shape,
    )  # fmt: skip
    is_reducible, counts = np.zeros(count, bool), np.empty(count, np.int64)
    common = np.empty(sets.width + 1, np.int64)
    buffer = np.empty(4 * count, np.int32)
    pieces, done = [buffer[:0]], 0
    with Progress("rows or columns compared", count) as progress:
        while done < count:
            done, written = kernels.find_meets(
                family, done, BUDGET, common, is_reducible, counts, buffer
            )
            pieces.append(buffer[:written].copy())
            progress.advance(done - progress.done)
    return is_reducible, Lists.from_sizes(counts, np.concatenate(pieces), count)


class Reduction(Context):
    """A context with the same lattice as its `original`, and an account of what was taken out.

    Equal rows or columns go by the name of the first of them.
    """

    def __init__(self, original: Context, rows: Side, columns: Side) -> None:
        self.original, self._rows, self._columns = original, rows, columns
        kept = (None if len(it.kept) == len(it.firsts) else it.kept for it in (rows, columns))
        self.context = context = original.take(*kept)
        """The same table as a plain `Context`."""
        super().__init__(context.rows, context.objects, context.attributes)

    @cached_property
    def merged_objects(self) -> dict[str, tuple[str, ...]]:
        """For each group of equal rows, all their names, by the first."""
        return _merged(self._rows, self.original.objects)

    @cached_property
    def merged_attributes(self) -> dict[str, tuple[str, ...]]:
        """For each group of equal columns, all their names, by the first."""
        return _merged(self._columns, self.original.attributes)

    @cached_property
    def removed_objects(self) -> dict[str, tuple[str, ...]]:
        """For each reducible row, kept rows whose intersection it is. A full row needs none."""
        return _removed(self._rows, self.original.objects)

    @cached_property
    def removed_attributes(self) -> dict[str, tuple[str, ...]]:
        """For each reducible column, kept columns whose intersection it is."""
        return _removed(self._columns, self.original.attributes)

    @property
    def account(self) -> "Account":
        """What was merged and removed, as a table that prints and that `write` takes."""
        return Account(self)

    def lift(self, found: Any) -> Any:
        """Turn a concept, concepts or a lattice of this context into those of the original."""
        if isinstance(found, Concept):
            return self.lift(found.source[[found.index]])[0]
        if not isinstance(found, Concepts) or found.kind != "formal" or found.context != self:
            raise ConlatError("lift takes formal concepts or a lattice of the reduced context")
        if isinstance(found, Lattice):
            return Lattice(self.lift(found.concepts), found.covers)
        assert isinstance(found, FormalConcepts)
        original, kept = self.original, self._columns.kept
        width = len(original.attributes)
        intents, supports = [Lists.of([], width)], np.empty(len(found), np.int32)
        for batch in found.batches():
            own = found.side("intent", batch)
            extents = original.columns.intersections(Lists(own.starts, kept[own.items], width))
            intents.append(original.rows.intersections(extents))
            supports[batch] = extents.sizes
        coding = Coding("intent", np.arange(width, dtype=np.int32), width)
        lifted = FormalConcepts(original, coding, Lists.concatenate(intents), supports)
        lifted.is_selection = found.is_selection or found.query != EVERYTHING
        lifted.stopped_by = found.stopped_by
        return lifted


def _merged(side: Side, names: Names) -> dict[str, tuple[str, ...]]:
    count = len(names)
    groups = Lists(np.arange(count + 1), side.firsts, count).transpose()
    several = map(names.pick, groups.take(np.flatnonzero(groups.sizes > 1)))
    return {group[0]: group for group in several}


def _removed(side: Side, names: Names) -> dict[str, tuple[str, ...]]:
    removed = np.flatnonzero(side.is_reducible)
    witnesses = map(names.pick, side.witnesses.take(side.firsts[removed]))
    return dict(zip(names.pick(removed), witnesses, strict=True))


class Account(ShownAsTable):
    """What a `Reduction` merged and removed."""

    _FIELDS = ("merged_objects", "merged_attributes", "removed_objects", "removed_attributes")

    def __init__(self, reduction: Reduction) -> None:
        self._reduction = reduction

    def title(self) -> str:
        before, after = (
            f"{counted(objects, 'object')} and {counted(attributes, 'attribute')}"
            for objects, attributes in (self._reduction.original.shape, self._reduction.shape)
        )
        return (
            f"Nothing to take out of {before}" if before == after else f"From {before} to {after}"
        )

    def to_json(self) -> dict[str, Any]:
        return {field: getattr(self._reduction, field) for field in self._FIELDS}

    def to_rows(self) -> Iterator[list[str]]:
        yield ["taken out", "name", "because it is"]
        for noun, line in (("object", "row"), ("attribute", "column")):
            removed = getattr(self._reduction, f"removed_{noun}s")
            for first, group in getattr(self._reduction, f"merged_{noun}s").items():
                yield from (
                    [noun, name, f"the same as {first}"]
                    for name in group[1:]
                    if name not in removed
                )
            for name, others in removed.items():
                meet = f"the intersection of {', '.join(others)}"
                yield [noun, name, meet if others else f"a full {line}"]

    def _preview(self) -> Iterable[list[str]]:
        is_whole = self._reduction.shape == self._reduction.original.shape
        return [] if is_whole else self.to_rows()
