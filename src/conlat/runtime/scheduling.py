"""Decides which task runs next, and puts the steps back in order."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from queue import Empty, SimpleQueue

from conlat.runtime.job import Step, Task

WAITING_STEPS, WAITING_BYTES = 32, 32 << 20
"""For each worker, the finished work that may wait for an earlier step. This bounds memory."""
_PATIENCE = 0.2
"""Seconds between looks at the number of workers, while no step ends."""


@dataclass(eq=False)
class Slot:
    """A task, and its step once that has ended."""

    task: Task
    step: Step | None = None
    is_started: bool = False


def _size(step: Step) -> int:
    return sum(array.nbytes for array in step.chunk)


class Agenda:
    """The tasks that are not yet handed on, in the order of their results.

    Workers always take the earliest tasks, so one large subtree is shared like any other, and few
    results wait for their turn.
    """

    def __init__(self, tasks: Sequence[Task]) -> None:
        self._slots = [Slot(task) for task in reversed(tasks)]
        self._running = self._waiting = self._waiting_bytes = 0

    def __bool__(self) -> bool:
        return bool(self._slots)

    def to_start(self, workers: int) -> Iterator[Slot]:
        """Yield the tasks that should start now."""
        is_backed_up = (
            self._waiting >= WAITING_STEPS * workers
            or self._waiting_bytes >= WAITING_BYTES * workers
        )
        for slot in reversed(self._slots):
            # A second task for each worker hides the time that a message takes.
            if (is_backed_up or self._running >= 2 * workers) and slot is not self._slots[-1]:
                return
            if not slot.is_started:
                slot.is_started = True
                self._running += 1
                yield slot

    def finish(self, slot: Slot, step: Step) -> None:
        slot.step = step
        self._running -= 1
        self._waiting, self._waiting_bytes = self._waiting + 1, self._waiting_bytes + _size(step)
        place = next(at for at in reversed(range(len(self._slots))) if self._slots[at] is slot)
        self._slots[place:place] = [Slot(task) for task in reversed(step.rest)]

    def take(self) -> Step | None:
        """Remove and return the next step, if it has ended."""
        if not self._slots or (step := self._slots[-1].step) is None:
            return None
        self._slots.pop()
        self._waiting, self._waiting_bytes = self._waiting - 1, self._waiting_bytes - _size(step)
        return step


def in_order(
    tasks: Sequence[Task],
    submit: Callable[[Task, bool], "Future[Step]"],
    workers: Callable[[], int],
) -> Iterator[Step]:
    """Run some tasks and all that they leave, and yield the steps in order.

    `submit` is also told whether some worker will still be idle.
    """
    agenda = Agenda(tasks)
    running: dict[Future[Step], Slot] = {}
    ended: SimpleQueue[Future[Step]] = SimpleQueue()
    while agenda:
        for slot in agenda.to_start(workers()):
            future = submit(slot.task, len(running) + 1 < workers())
            running[future] = slot
            future.add_done_callback(ended.put)
        if (step := agenda.take()) is not None:
            yield step
            continue
        try:
            future = ended.get(timeout=_PATIENCE)
        except Empty:
            continue
        agenda.finish(running.pop(future), future.result())
