"""The one task runner: it yields a job's steps in order, however many workers make them."""

import logging
import threading
import time
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial

from conlat.runtime.bundles import Bundled
from conlat.runtime.job import Controls, Job, Step, Task, usable_cores
from conlat.runtime.progress import Progress
from conlat.runtime.scheduling import in_order
from conlat.runtime.threads import Threads

_SOLO_SECONDS = 0.002
"""A job this short is done before a thread would have started."""


def _on_threads(job: Job, workers: int, keep: bool) -> Generator[Step, None, None]:
    tasks, spare = list(reversed(job.start())), [job.workspace()]
    started = time.monotonic()
    # A long step in this thread would hold up the other workers, and the progress bar.
    is_quick = not isinstance(job, Bundled)
    while tasks and is_quick and (workers == 1 or time.monotonic() - started < _SOLO_SECONDS):
        step = job.run(tasks.pop(), spare[0], keep)
        tasks += reversed(step.rest)
        yield step
    if not tasks:
        return
    local = threading.local()

    def run(task: Task, is_any_idle: bool) -> Step:
        if not hasattr(local, "workspace"):
            try:
                local.workspace = spare.pop()
            except IndexError:
                local.workspace = job.workspace()
        if not isinstance(job, Bundled):
            return job.run(task, local.workspace, keep)
        seconds = job.seconds_after(time.monotonic() - started, is_any_idle)
        return job.run(task, local.workspace, keep, seconds)

    pool = Threads(workers)
    try:
        yield from in_order(tasks[::-1], partial(pool.submit, run), lambda: workers)
    finally:
        if isinstance(job, Bundled):
            job.is_cancelled = True  # its steps may write files, so let them end first
        pool.shutdown(wait=not is_quick, cancel_futures=True)


class Run:
    """One pass over a job's steps, under the user's controls.

    The last step may overshoot `Controls.limit`; `found` does not. Afterwards, `stopped_by` is
    "limit" or "timeout" if results were left out.
    """

    def __init__(self, job: Job, controls: Controls, *, keep: bool = True, found: int = 0) -> None:
        """Prepare a run; `found` counts the results of an earlier run that this one resumes."""
        if job.is_sequential:
            if controls.cluster is not None:
                logging.getLogger("conlat").warning("This search runs here, on one thread.")
            controls = replace(controls, workers=1, cluster=None)
        self.job, self.controls, self.keep = job, controls, keep
        self.found = found
        self.stopped_by: str | None = None

    def finish(self) -> None:
        """Take every step, for the sake of `found` and `stopped_by`."""
        for _ in self:
            pass

    def __iter__(self) -> Iterator[Step]:
        job, controls = self.job, self.controls
        if controls.cluster is None:
            steps = _on_threads(job, controls.workers or usable_cores(), self.keep)
        else:
            from conlat.runtime.cluster import on_cluster

            job = job if isinstance(job, Bundled) else Bundled(job)
            steps = on_cluster(job, controls.cluster, self.keep)
        started, tasks_left = time.monotonic(), len(job.start())
        progress = Progress(job.noun, job.total, enabled=controls.progress, estimate=job.estimate)
        progress.skip(self.found)
        with closing(steps), progress:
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
