"""Runs a job's steps on Dask workers."""

import logging
import pickle
import threading
import time
import uuid
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

from conlat.errors import ConlatError, optional
from conlat.runtime.build import build_id
from conlat.runtime.bundles import Bundled
from conlat.runtime.job import Step, Task
from conlat.runtime.scheduling import in_order

distributed = optional("distributed", "Running on a cluster")

CONNECT_SECONDS = 3
_CENSUS_SECONDS = 2
"""How often the workers are counted, since they may come and go."""


class _Installed(distributed.WorkerPlugin):  # type: ignore[misc, name-defined]
    """A job on a worker. Dask sends a plugin once to each worker, also to one that joins later."""

    def __init__(self, job: Bundled) -> None:
        self.build, self.pickled = build_id(), pickle.dumps(job, pickle.HIGHEST_PROTOCOL)

    def setup(self, worker: Any) -> None:
        self.job: Bundled | None = None
        self.lock, self.local = threading.Lock(), threading.local()

    def teardown(self, worker: Any) -> None:
        if self.job is not None:
            self.job.is_cancelled = True

    def run(self, task: Task, keep: bool, seconds: float) -> Step:
        with self.lock:
            if self.job is None:
                _check_build(distributed.get_worker().address, build_id(), self.build)
                self.job, self.pickled = pickle.loads(self.pickled), b""
        if not hasattr(self.local, "workspace"):
            self.local.workspace = self.job.workspace()
        return self.job.run(task, self.local.workspace, keep, seconds)


def _step(name: str, task: Task, keep: bool, seconds: float) -> Step:
    installed = distributed.get_worker().plugins.get(name)
    # A step may still be queued when its run has ended.
    return Step(0, (), [task]) if installed is None else installed.run(task, keep, seconds)


def _check_build(worker: str, theirs: str, ours: str) -> None:
    if theirs != ours:
        raise ConlatError(
            f"the worker at {worker} has conlat {theirs}, but this is {ours}; "
            "install the same one on every worker, and restart them"
        )


def _prepare(client: Any) -> None:
    """Refuse workers of another build, and free the jobs of drivers that were killed."""

    # Local functions travel by value, so they run even where conlat is missing.
    def their_build() -> str:
        try:
            from conlat.runtime.build import build_id
        except ImportError:
            return "not installed"
        return build_id()

    def orphans(dask_scheduler: Any) -> list[str]:
        names = (name.split() for name in dask_scheduler.worker_plugins)
        return [
            " ".join(n) for n in names if n[0] == "conlat" and n[1] not in dask_scheduler.clients
        ]

    for worker, build in client.run(their_build, on_error="ignore").items():
        _check_build(worker, build, build_id())
    for name in client.run_on_scheduler(orphans):
        with suppress(ValueError):  # another driver was quicker
            client.unregister_worker_plugin(name)


@contextmanager
def _connected(cluster: Any) -> Iterator[Any]:
    if isinstance(cluster, distributed.Client):
        if cluster.status != "running":
            raise ConlatError(f"the Dask client given as cluster is {cluster.status}")
        yield cluster
        return
    address = getattr(cluster, "scheduler_address", cluster)
    if not isinstance(address, str) or not address.strip():
        raise ConlatError(f"cluster takes a Dask client or a scheduler's address, not {cluster!r}")
    try:
        client = distributed.Client(cluster, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise ConlatError(
            f"cannot reach a Dask scheduler at {address} ({error}); "
            "start one with `dask scheduler`, and give the address that it prints"
        ) from None
    with client:
        yield client


class _Census:
    """Counts the workers' threads, now and then."""

    def __init__(self, client: Any) -> None:
        self._client, self._due, self._threads = client, 0.0, -1

    def __call__(self) -> int:
        if time.monotonic() >= self._due:
            threads = sum(self._client.nthreads().values())
            if threads == 0 != self._threads:
                logging.getLogger("conlat").warning("Waiting for a worker to join the cluster.")
            self._threads, self._due = threads, time.monotonic() + _CENSUS_SECONDS
        return max(self._threads, 1)


def on_cluster(job: Bundled, cluster: Any, keep: bool) -> Generator[Step, None, None]:
    """Yield a job's steps in order. Dask runs a step again if its worker dies."""
    with _connected(cluster) as client:
        name, started = f"conlat {client.id} {uuid.uuid4().hex}", time.monotonic()
        running: set[Any] = set()

        def submit(task: Task, is_any_idle: bool) -> Any:
            seconds = job.seconds_after(time.monotonic() - started, is_any_idle)
            future = client.submit(
                _step, name, task, keep, seconds, key=f"conlat-{uuid.uuid4().hex}"
            )
            running.add(future)
            future.add_done_callback(running.discard)
            return future

        try:
            _prepare(client)
            client.register_plugin(_Installed(job), name=name)
            yield from in_order(job.start(), submit, _Census(client))
        except distributed.KilledWorker:
            raise ConlatError(
                "several workers died on the same task; see their logs, and give them more memory"
            ) from None
        except (CancelledError, OSError, distributed.client.ClosedClientError) as error:
            raise ConlatError(f"lost the connection to the Dask scheduler: {error}") from None
        finally:
            if client.status == "running":
                with suppress(OSError, ValueError):
                    client.cancel(list(running))
                    client.unregister_worker_plugin(name)
