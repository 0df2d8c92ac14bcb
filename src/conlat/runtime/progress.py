"""A progress bar for long work, in a terminal or a notebook. It is silent anywhere else."""

import sys
import time
from collections.abc import Callable
from html import escape
from typing import Any

_DELAY, _INTERVAL, _ESTIMATE_AFTER = 0.5, 0.1, 2


def _in_notebook() -> bool:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return hasattr(shell, "kernel")


class _TerminalBar:
    def __init__(self) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn

        self._bar = Progress(
            BarColumn(24), TextColumn("{task.description}", markup=False),
            console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False,
        )  # fmt: skip
        self._task = self._bar.add_task("", total=None)
        self._bar.start()

    def show(self, text: str, share: float | None) -> None:
        total = None if share is None else 1
        self._bar.update(self._task, description=text, total=total, completed=share, refresh=True)

    def close(self) -> None:
        self._bar.stop()


class _NotebookBar:
    def __init__(self) -> None:
        self._output: Any = sys.modules["IPython"].display.display({}, raw=True, display_id=True)

    def show(self, text: str, share: float | None) -> None:
        value = "" if share is None else f' value="{share:.3f}"'
        html = f"<progress{value}></progress> {escape(text)}"
        self._output.update({"text/html": html, "text/plain": text}, raw=True)

    def close(self) -> None:
        self._output.update({"text/plain": ""}, raw=True)


class Progress:
    """Counts things done, and shows a bar once the work has lasted half a second."""

    def __init__(
        self,
        noun: str,
        total: float | None = None,
        *,
        enabled: bool = True,
        estimate: Callable[[], float | None] | None = None,
    ) -> None:
        """Start counting. Without a `total`, a bar that has been up a while asks `estimate`."""
        self.noun, self.total, self.done = noun, total, 0
        self._estimate, self._skipped = estimate, 0
        self._kind: type[_TerminalBar | _NotebookBar] | None = None
        if enabled and _in_notebook():
            self._kind = _NotebookBar
        elif enabled and sys.stderr is not None and sys.stderr.isatty():
            self._kind = _TerminalBar
        self._bar: _TerminalBar | _NotebookBar | None = None
        self._started = time.monotonic()
        self._due = self._started + _DELAY

    def skip(self, amount: int) -> None:
        """Count things that were done before, and took none of this time."""
        self.done, self._skipped = self.done + amount, self._skipped + amount

    def advance(self, amount: int = 1) -> None:
        """Add to the count, and redraw if that is due."""
        self.done += amount
        if self._kind is None or (now := time.monotonic()) < self._due:
            return
        self._due, elapsed = now + _INTERVAL, now - self._started
        text, share = f"{self.done:,} {self.noun} in {elapsed:.0f} s", None
        if self.total is None and self._estimate and elapsed > _ESTIMATE_AFTER:
            self.total, self._estimate = self._estimate(), None
        if self.total and self._skipped < self.done < self.total:
            share, rate = self.done / self.total, (self.done - self._skipped) / elapsed
            text += f", about {_duration((self.total - self.done) / rate)} left"
        self._bar = self._bar or self._kind()
        self._bar.show(text, share)

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.close()


def _duration(seconds: float) -> str:
    for unit, size in (("years", 365 * 86400), ("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * size:
            return (
                f"{seconds / size:,.0f} {unit}"
                if seconds < 1e6 * size
                else f"{seconds / size:.0e} {unit}"
            )
    return f"{seconds:.0f} s"
