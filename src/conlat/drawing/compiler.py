"""Calls Typst: in this process, or in a new one where a fork has left Typst without its threads."""

import os
import pickle
import sys
from typing import Any, NamedTuple

_first_process: int | None = None


class Failure(NamedTuple):
    message: str
    diagnostic: str


def _here(template: bytes, options: dict[str, Any]) -> bytes | tuple[str, str]:
    import typst

    try:
        return typst.compile(template, **options)
    except typst.TypstError as error:
        return str(error), error.diagnostic


def _elsewhere(template: bytes, options: dict[str, Any]) -> bytes | tuple[str, str]:
    import subprocess  # a worker of a multiprocessing pool may start no Process

    job = pickle.dumps((template, options))
    done = subprocess.run([sys.executable, "-P", __file__], input=job, capture_output=True)
    if done.returncode:
        return f"Typst ended with status {done.returncode}", ""
    return pickle.loads(done.stdout)


def compiled(template: bytes, **options: Any) -> bytes | Failure:
    """Return what ``typst.compile`` does. After a fork, that would wait forever for its threads."""
    global _first_process
    _first_process = _first_process or os.getpid()
    outcome = (_here if _first_process == os.getpid() else _elsewhere)(template, options)
    return outcome if isinstance(outcome, bytes) else Failure(*outcome)


if __name__ == "__main__":
    pickle.dump(_here(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
