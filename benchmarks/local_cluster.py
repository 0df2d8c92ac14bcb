"""A real Dask scheduler and worker processes, all on loopback."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
_SETTINGS = {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "3s"}  # give up soon on a killed worker


class Processes:
    def __init__(self, folder: Path) -> None:
        self.folder, self.workers = folder, []
        contact = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", str(contact))
        deadline = time.monotonic() + 60
        while not (contact.exists() and contact.read_text().rstrip().endswith("}")):
            if time.monotonic() > deadline:
                self.scheduler.kill()
                raise TimeoutError("the scheduler did not start")
            time.sleep(0.05)
        self.address = json.loads(contact.read_text())["address"]

    def _start(self, *arguments: str, **environment: str) -> subprocess.Popen:
        command = [sys.executable, "-m", "dask", *arguments, *_LOOPBACK]
        environment = (
            os.environ | _SETTINGS | {"DASK_TEMPORARY_DIRECTORY": str(self.folder)} | environment
        )
        return subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL)

    def add_worker(self, **environment: str) -> subprocess.Popen:
        options = ["--nthreads", "1", "--no-nanny"]
        self.workers.append(self._start("worker", self.address, *options, **environment))
        return self.workers[-1]


@contextmanager
def local_cluster(folder: Path, workers: int) -> Iterator[Processes]:
    """Start a cluster of one-thread workers, wait for them, and kill it all afterwards."""
    from distributed import Client

    cluster = Processes(folder)
    try:
        for _ in range(workers):
            cluster.add_worker()
        if workers:
            with Client(cluster.address, set_as_default=False) as client:
                client.wait_for_workers(workers, timeout=60)
        yield cluster
    finally:
        for process in (*cluster.workers, cluster.scheduler):
            process.kill()
            process.wait()
