"""A progress bar for long work, in a terminal or a notebook. It is silent anywhere else."""

import sys
import time
from html import escape
from typing import Any

_DELAY, _INTERVAL = 0.5, 0.1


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

    def __init__(self, noun: str, total: float | None = None, *, enabled: bool = True) -> None:
        self.noun, self.total, self.done = noun, total, 0
        self._kind: type[_TerminalBar | _NotebookBar] | None = None
        if enabled and _in_notebook():
            self._kind = _NotebookBar
        elif enabled and sys.stderr is not None and sys.stderr.isatty():
            self._kind = _TerminalBar
        self._bar: _TerminalBar | _NotebookBar | None = None
        self._started = time.monotonic()
        self._due = self._started + _DELAY

    def advance(self, amount: int = 1) -> None:
        """Add to the count, and redraw if that is due."""
        self.done += amount
        if self._kind is None or (now := time.monotonic()) < self._due:
            return
        self._due, elapsed = now + _INTERVAL, now - self._started
        text, share = f"{self.done:,} {self.noun} in {elapsed:.0f} s", None
        if self.total and 0 < self.done < self.total:
            share = self.done / self.total
            text += f", about {_duration(elapsed / share - elapsed)} left"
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
            return f"{seconds / size:,.0f} {unit}"
    return f"{seconds:.0f} s"
