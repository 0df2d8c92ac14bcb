"""Runs a job's short steps in longer ones, where each step costs a message or a file."""

import time
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from conlat.runtime.gather import gather
from conlat.runtime.job import Chunk, Job, Step, Task

WAYS = 16
"""The most bundles that tasks of one size are cut into."""


def pack(tasks: Sequence[Task], ways: int = WAYS) -> list[Task]:
    """Cut tasks into bundles. A bundle is a task that spells out each one after its length."""
    cuts = sorted({len(tasks) * way // ways for way in range(ways + 1)})
    return [
        tuple(int(number) for task in tasks[first:end] for number in (len(task), *task))
        for first, end in pairwise(cuts)
    ]


def pack_rest(tasks: Sequence[Task]) -> list[Task]:
    """Bundle what a step leaves. In a search, the last tasks hold nearly all of the work.

    So they go alone, for idle workers to take; the others are not worth a message each.
    """
    return pack(tasks[:-2], min(len(tasks) // WAYS + 1, WAYS)) + pack(tasks[-2:])


def unpack(bundle: Task) -> list[Task]:
    tasks, at = [], 0
    while at < len(bundle):
        tasks.append(bundle[at + 1 : at + 1 + bundle[at]])
        at += 1 + bundle[at]
    return tasks


class Bundled(Job):
    """A job whose tasks are bundles of another's. It gives the same results in the same order."""

    hurried, shortest, longest = 0.005, 0.1, 2.0
    """The seconds that a step may take: while some worker is idle, and otherwise."""
    most_bytes = 16 << 20
    """A step ends once its chunks are this large."""

    def __init__(self, inner: Job) -> None:
        self.inner, self.noun, self.total = inner, inner.noun, inner.total
        self.is_cancelled = False

    def start(self) -> Sequence[Task]:
        return pack(self.inner.start())

    def workspace(self) -> Any:
        return self.inner.workspace()

    def estimate(self) -> float | None:
        return self.inner.estimate()

    def seconds_after(self, elapsed: float, is_any_idle: bool) -> float:
        """Say how long a step should be, some time into a run.

        Short steps spread the work quickly; later, long ones save messages, while the last of them
        keeps the other workers waiting for only a small share of the run.
        """
        return self.hurried if is_any_idle else min(max(elapsed / 10, self.shortest), self.longest)

    def run(self, task: Task, workspace: Any, keep: bool, seconds: float = 0) -> Step:
        left, deadline = unpack(task)[::-1], time.monotonic() + seconds
        found = 0

        def steps() -> Iterator[Step]:
            nonlocal found
            size = 0
            while left:
                step = self.inner.run(left.pop(), workspace, keep)
                left.extend(reversed(step.rest))
                found, size = found + step.found, size + sum(array.nbytes for array in step.chunk)
                yield step
                if self.is_cancelled or size >= self.most_bytes or time.monotonic() >= deadline:
                    return

        chunk = self.deliver(steps(), keep)
        return Step(found, chunk, pack_rest(left[::-1]))

    def deliver(self, steps: Iterator[Step], keep: bool) -> Chunk:
        """Take all the steps of one bundle, and return the chunk that stands for them."""
        chunk = gather(steps, self.noun)
        return chunk if keep else ()
