"""Replays recorded steps on imaginary workers, under the real scheduling and bundling rules."""

import heapq
import itertools
import time

from conlat.runtime.bundles import Bundled, pack_rest, unpack
from conlat.runtime.job import Job, Step
from conlat.runtime.scheduling import Agenda

LATENCY = 0.01
"""Seconds for a message between the driver and a worker."""
DRIVER = 0.001
"""Seconds that the driver and the scheduler spend on each step, one after another."""


class Recorded(Job):
    """Runs another job, and keeps what each task cost and left."""

    def __init__(self, inner: Job) -> None:
        self.inner, self.steps = inner, {}

    def start(self):
        return self.inner.start()

    def workspace(self):
        return self.inner.workspace()

    def run(self, task, workspace, keep):
        began = time.thread_time()
        step = self.inner.run(task, workspace, keep)
        self.steps[task] = time.thread_time() - began, step.rest
        return step

    def replay(self, bundle, seconds: float) -> tuple[float, Step]:
        left, spent = unpack(bundle)[::-1], 0.0
        while left and spent < seconds:
            cost, rest = self.steps[left.pop()]
            spent += cost
            left += reversed(rest)
        return spent, Step(0, (), pack_rest(left[::-1]))


def efficiency(recorded: Recorded, workers: int, stretch: float = 1) -> float:
    """Return the share of workers' time that goes to a search `stretch` times as slow."""
    bundled, order = Bundled(recorded), itertools.count()
    agenda, free_at, arrivals, now = Agenda(bundled.start()), [0.0] * workers, [], 0.0
    while agenda:
        for slot in agenda.to_start(workers):
            seconds = bundled.seconds_after(now, len(arrivals) + 1 < workers)
            spent, step = recorded.replay(slot.task, seconds / stretch)
            ends = max(heapq.heappop(free_at), now + LATENCY) + spent * stretch
            heapq.heappush(free_at, ends)
            heapq.heappush(arrivals, (ends + LATENCY, next(order), slot, step))
        if agenda.take() is None:
            arrives, _, slot, step = heapq.heappop(arrivals)
            now = max(now, arrives) + DRIVER
            agenda.finish(slot, step)
    return stretch * sum(cost for cost, _ in recorded.steps.values()) / workers / now
