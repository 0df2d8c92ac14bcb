"""The one task runner: it yields a job's steps in order, however many workers make them."""

import threading
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from queue import SimpleQueue

from conlat.runtime.job import Controls, Job, Step, Task, usable_cores
from conlat.runtime.progress import Progress

_SOLO_SECONDS = 0.002
"""A job this short is done before a thread would have started."""
_WAITING_PER_WORKER = 16
"""Finished steps that may wait for an earlier one. This bounds the memory of a stream."""


@dataclass(eq=False)
class _Slot:
    task: Task
    is_started: bool = False
    step: Step | None = None


def in_order(
    tasks: list[Task], submit: Callable[[Task], "Future[Step]"], workers: int
) -> Iterator[Step]:
    """Run a stack of tasks, last first, and all that they leave.

    Workers always take the earliest tasks, so one large subtree is shared like any other, and few
    results wait for their turn.
    """
    slots = [_Slot(task) for task in tasks]
    running: dict[Future[Step], _Slot] = {}
    finished: SimpleQueue[Future[Step]] = SimpleQueue()
    waiting = 0
    while slots:
        for slot in reversed(slots):
            # A second task for each worker hides the time that this thread takes to wake.
            is_busy = len(running) >= 2 * workers or waiting >= _WAITING_PER_WORKER * workers
            if is_busy and slot is not slots[-1]:
                break
            if not slot.is_started:
                slot.is_started, future = True, submit(slot.task)
                running[future] = slot
                future.add_done_callback(finished.put)
        if (step := slots[-1].step) is not None:
            slots.pop()
            waiting -= 1
            yield step
            continue
        future = finished.get()
        slot = running.pop(future)
        slot.step = future.result()
        waiting += 1
        place = next(at for at in range(len(slots) - 1, -1, -1) if slots[at] is slot)
        slots[place:place] = [_Slot(task) for task in reversed(slot.step.rest)]


def _on_threads(job: Job, workers: int, keep: bool) -> Generator[Step, None, None]:
    tasks, spare = list(reversed(job.start())), [job.workspace()]
    started = time.monotonic()
    while tasks and (workers == 1 or time.monotonic() - started < _SOLO_SECONDS):
        step = job.run(tasks.pop(), spare[0], keep)
        tasks += reversed(step.rest)
        yield step
    if not tasks:
        return
    local = threading.local()

    def adopt_workspace() -> None:
        try:
            local.workspace = spare.pop()
        except IndexError:
            local.workspace = job.workspace()

    def run(task: Task) -> Step:
        if not hasattr(local, "workspace"):
            adopt_workspace()
        return job.run(task, local.workspace, keep)

    pool = ThreadPoolExecutor(workers, "conlat")
    try:
        yield from in_order(tasks, lambda task: pool.submit(run, task), workers)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


class Run:
    """One pass over a job's steps, under the user's controls.

    The last step may overshoot `Controls.limit`; `found` does not. Afterwards, `stopped_by` is
    "limit" or "timeout" if results were left out.
    """

    def __init__(self, job: Job, controls: Controls, *, keep: bool = True) -> None:
        self.job, self.controls, self.keep = job, controls, keep
        self.found = 0
        self.stopped_by: str | None = None

    def __iter__(self) -> Iterator[Step]:
        job, controls = self.job, self.controls
        started, tasks_left = time.monotonic(), len(job.start())
        steps = _on_threads(job, controls.workers or usable_cores(), self.keep)
        with closing(steps), Progress(job.noun, job.total, enabled=controls.progress) as progress:
            for step in steps:
                self.found += step.found
                tasks_left += len(step.rest) - 1
                progress.advance(step.found)
                if controls.limit is not None and self.found > controls.limit:
                    self.found, self.stopped_by = controls.limit, "limit"
                elif (
                    tasks_left
                    and controls.timeout
                    and time.monotonic() - started > controls.timeout
                ):
                    self.stopped_by = "timeout"
                yield step
                if self.stopped_by:
                    return
