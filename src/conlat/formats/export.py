"""What every writer of results sees: columns, and their contents batch by batch."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import Any, NamedTuple, TypeVar

import numpy as np

from conlat.core.lattice import Lattice
from conlat.core.records import Members, Part, Records
from conlat.runtime.checks import whole_number
from conlat.runtime.job import usable_cores
from conlat.runtime.progress import Progress
from conlat.runtime.threads import Threads

T = TypeVar("T")
COVERS = "lower_covers"
"""The column that lists, for a lattice, the numbers of the rows just below each row."""
_BATCH_RECORDS = 1 << 13


class Batch(NamedTuple):
    """Some records that follow each other."""

    records: Records[Any]
    span: slice
    first: int
    """The number of the first, in the whole result."""

    @property
    def size(self) -> int:
        return self.span.stop - self.span.start


class Export:
    """A result, or a stream of results, on its way out."""

    def __init__(self, result: Any, *, extents: bool = True, workers: int | None = None) -> None:
        self._result = result
        self._workers = usable_cores() if workers is None else whole_number("workers", workers, 1)
        self.is_stream = not isinstance(result, Records)
        self.head: Records[Any] = result.empty if self.is_stream else result
        """Tells what the records are like."""
        self.parts: list[Part] = [p for p in self.head.parts if extents or p.field != "extent"]
        self.numbers = dict(self.head.numbers)
        """The scalar columns, for their names and types."""
        self.lattice = result if isinstance(result, Lattice) else None

    def facts(self) -> dict[str, Any]:
        """Return what holds of the whole, with "complete" last. A stream must have ended."""
        facts, stopped_by = dict(self.head.facts), self._result.stopped_by
        facts.pop("complete", None)
        return (
            facts
            | ({"stopped_by": stopped_by} if stopped_by else {})
            | {"complete": not stopped_by}
        )

    def is_graded(self, part: Part) -> bool:
        return self.head.members(part, slice(0, 0)).degrees is not None

    def contents(self, batch: Batch, *, covers: bool = True) -> list[Members | np.ndarray]:
        """Derive a batch's parts, then its numbers, then a lattice's `COVERS`."""
        records, span, _ = batch
        numbers = records.numbers
        contents: list[Members | np.ndarray] = [records.members(part, span) for part in self.parts]
        contents += (numbers[name][span] for name in self.numbers)
        if covers and self.lattice is not None:
            contents.append(Members(self.lattice.below.take(span)))
        return contents

    def batches(self, most: int = _BATCH_RECORDS, *, progress: bool = True) -> Iterator[Batch]:
        """Cut the records into batches whose sets are small enough to hold."""
        first = 0
        # A stream shows its own progress.
        noun, total = f"{self.head.noun}s written", len(self.head)
        with Progress(noun, total, enabled=progress and not self.is_stream) as bar:
            for records in self._result if self.is_stream else [self._result]:
                for span in records.batches(most, self.parts):
                    batch = Batch(records, span, first)
                    yield batch
                    first += batch.size
                    bar.advance(batch.size)

    def map(self, function: Callable[[Batch], T]) -> Iterator[T]:
        """Apply a function to each batch, on threads, and yield in order."""
        batches = self.batches()
        for batch in batches:
            yield function(batch)  # the first also fills the caches that threads then share
            if self._workers > 1:
                break
        pending: deque[Future[T]] = deque()
        pool = Threads(self._workers)
        try:
            for batch in batches:
                pending.append(pool.submit(function, batch))
                if len(pending) > 2 * self._workers:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
