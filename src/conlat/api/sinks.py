"""What becomes of an enumeration of any theory: it is counted, collected or streamed."""

import logging
import os
import threading
from collections.abc import Iterator
from typing import Any, TypedDict

from conlat.core.concepts import Enumeration
from conlat.errors import ConlatError, unknown
from conlat.runtime.job import Controls
from conlat.runtime.runner import Run


class RunOptions(TypedDict, total=False):
    """The keyword arguments that every search takes: the fields of `Controls`."""

    workers: int | None
    limit: int | None
    timeout: float | None
    progress: bool
    cluster: Any


def controls_of(options: RunOptions) -> Controls:
    """Check a caller's options."""
    for name in options:
        if name not in RunOptions.__annotations__:
            raise unknown("option", name, [*RunOptions.__annotations__, "min_support"])
    return Controls(**options)


def announce_stop(stopped_by: str | None, found: int, noun: str = "concepts") -> None:
    """Tell the user if a result was cut short."""
    if stopped_by:
        logging.getLogger("conlat").warning(
            "Incomplete: the %s stopped the search after %s %s.", stopped_by, f"{found:,}", noun
        )


class Count(int):
    """An integer that knows whether a limit or a timeout cut the counting short."""

    stopped_by: str | None = None

    @property
    def complete(self) -> bool:
        return self.stopped_by is None

    def __repr__(self) -> str:
        return str(self) if self.complete else f"at least {self} (stopped by the {self.stopped_by})"

    def __str__(self) -> str:
        return str(int(self))


def count(job: Enumeration, controls: Controls) -> Count:
    """Count a job's results, storing none."""
    run = Run(job, controls, keep=False)
    run.finish()
    announce_stop(run.stopped_by, run.found, job.noun)
    total = Count(run.found)
    total.stopped_by = run.stopped_by
    return total


def collect(job: Enumeration, controls: Controls) -> Any:
    """Hold all of a job's results, and say if they were cut short."""
    result = job.collect(controls)
    announce_stop(result.stopped_by, len(result), job.noun)
    return result


class Stream(Iterator[Any]):
    """A job's results in batches, made as they are asked for, in bounded memory.

    Threads may share one; each batch then goes to one of them.

    Attributes
    ----------
    empty
        A result with no records, which tells what the batches are like.
    stopped_by
        Once the stream has ended: "limit" or "timeout" if one of them cut it short.
    """

    def __init__(self, job: Enumeration, controls: Controls) -> None:
        self.job, self.controls, self.empty = job, controls, job.wrap(())
        self._run = Run(job, controls)
        self._batches = _batches(job, self._run)
        self._turn = threading.Lock()
        self._process: int | None = None

    @property
    def stopped_by(self) -> str | None:
        return self._run.stopped_by

    @property
    def complete(self) -> bool:
        """Once the stream has ended: whether it gave every result."""
        return self.stopped_by is None

    def collect(self) -> Any:
        """Return all the results at once, from the start."""
        return collect(self.job, self.controls)

    def __next__(self) -> Any:
        self._process = self._process or os.getpid()
        if self._process != os.getpid():  # its threads did not come along, so it would wait forever
            raise ConlatError("this stream was begun before a fork; begin a new one in the child")
        with self._turn:
            return next(self._batches)


def _batches(job: Enumeration, run: Run) -> Iterator[Any]:
    given = 0
    for step in run:
        if wanted := run.found - given:
            batch = job.wrap(step.chunk)
            batch = batch if wanted == len(batch) else batch.take(slice(wanted))
            batch.stopped_by, given = run.stopped_by, run.found
            yield batch
    announce_stop(run.stopped_by, run.found, job.noun)
