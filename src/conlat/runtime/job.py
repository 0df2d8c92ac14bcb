"""What a theory hands to the runner, and what a user may say about how it runs."""

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from conlat.errors import ConlatError
from conlat.runtime.checks import is_number, whole_number

Task: TypeAlias = tuple[int, ...]
"""A part of a job, in plain integers: any worker, in any process, can take it up."""

Chunk: TypeAlias = tuple[np.ndarray, ...]
"""Results as arrays. Joining each array along its first axis joins the results."""


class Step(NamedTuple):
    """What one turn at a task gave."""

    found: int
    chunk: Chunk
    rest: Sequence[Task] = ()
    """What is left of the task. These come, in this order, right after the step's own results."""


class Job(ABC):
    """Work that comes apart into tasks. It is read-only once made, and can be pickled.

    What a task and its rest give, and in what order, must not depend on the worker or its past.
    """

    noun = "concepts"
    """What `Step.found` counts."""
    total: float | None = None
    """How many there will be, if that is known."""
    is_sequential = False
    """Whether each step builds on the last, in the workspace. Such a job runs on one thread."""

    @abstractmethod
    def start(self) -> Sequence[Task]:
        """Return the first tasks, in the order of their results."""

    def workspace(self) -> Any:
        """Make the scratch memory that one worker keeps from task to task."""
        return None

    def estimate(self) -> float | None:
        """Guess `total` in a fraction of a second, if the job knows how."""
        return None

    @abstractmethod
    def run(self, task: Task, workspace: Any, keep: bool) -> Step:
        """Work on a task for about 10 ms, mostly without the GIL.

        A step that leaves work should split it, so that other workers can share it. The chunk must
        not be a view of the workspace. Unless `keep`, only the count is wanted.
        """


def usable_cores() -> int:
    """Count the cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@dataclass(frozen=True)
class Controls:
    """How a job runs. Every search takes these as keyword arguments."""

    workers: int | None = None
    """Threads; by default, the cores that this process may use."""
    limit: int | None = None
    """Stop after this many results."""
    timeout: float | None = None
    """Stop after this many seconds."""
    progress: bool = True
    """Show a bar on long work, in a terminal or a notebook."""
    cluster: Any = None
    """A Dask client, or a scheduler's address, whose workers run the job instead of threads."""

    def __post_init__(self) -> None:
        if self.workers is not None:
            whole_number("workers", self.workers, 1)
        if self.limit is not None:
            whole_number("limit", self.limit)
        seconds = self.timeout
        if seconds is not None and not (is_number(seconds) and seconds > 0):
            raise ConlatError(f"timeout must be a positive number of seconds, not {seconds!r}")

    @property
    def unbounded(self) -> "Controls":
        """The same without a limit or a timeout, for work that is of use only when it is whole."""
        return replace(self, limit=None, timeout=None)
