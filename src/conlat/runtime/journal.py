"""A checkpoint: the steps of a run so far, from which the tasks that are left follow."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

from conlat.runtime.job import Task


def sync(path: Path) -> None:
    """Wait until a file, or a folder's list of files, would survive a power cut."""
    if path.is_dir() and os.name == "nt":
        return
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


class Journal:
    """A file with a line of JSON for the job, then one for each step, in order.

    Lines are only ever added. One that a crash left without its end does not count.

    Attributes
    ----------
    job
        What the first line says the job is, or None if there is no such line.
    found
        Each step's number of results.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self.job: dict[str, str] | None = None
        self.found: list[int] = []
        self._left: list[Task] = []
        text = path.read_bytes() if path.exists() else b""
        self._end = text.rfind(b"\n") + 1
        for line in text[: self._end].splitlines():
            self._apply(json.loads(line))

    @property
    def left(self) -> list[Task]:
        """The tasks that are left, in order."""
        return self._left[::-1]

    def _apply(self, entry: dict[str, object]) -> None:
        match entry:
            case {"job": dict(job), "rest": list(rest)} if self.job is None:
                self.job = job
            case {"found": int(found), "rest": list(rest)} if self._left:
                self._left.pop()
                self.found.append(found)
            case _:
                raise ValueError(f"unexpected line {entry}")
        self._left += map(tuple, reversed(rest))

    def _add(self, entry: dict[str, object]) -> None:
        line = f"{json.dumps(entry)}\n".encode()
        with self._path.open("ab") as file:
            file.truncate(self._end)
            file.write(line)
        sync(self._path)
        self._end += len(line)
        self._apply(entry)

    def begin(self, job: dict[str, str], tasks: Sequence[Task]) -> None:
        self._add({"job": job, "rest": list(tasks)})

    def record(self, found: int, rest: Sequence[Task]) -> None:
        """Note that the first task that was left gave some results, and left others."""
        self._add({"found": found, "rest": list(rest)})
