"""The pool that all work on threads goes through."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")


class Threads(ThreadPoolExecutor):
    """Works in the caller's thread once the system refuses another, as under a cap on memory.

    The call that met the refusal may also run on an earlier thread, so a repeat must be harmless.
    """

    def __init__(self, workers: int) -> None:
        super().__init__(workers, "conlat")
        self._is_refused = False

    def submit(self, function: Callable[..., T], /, *arguments: Any, **named: Any) -> Future[T]:
        if not self._is_refused:
            try:
                return super().submit(function, *arguments, **named)
            except RuntimeError:
                self._is_refused = True
        done: Future[T] = Future()
        done.set_result(function(*arguments, **named))
        return done
