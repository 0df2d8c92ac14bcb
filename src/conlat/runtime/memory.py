"""How much memory is left, so that a job stops before the system kills it."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from conlat.errors import TooLargeError

_CGROUPS, _MEMBERSHIP = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")
_CGROUP_FILES = {  # controller: folder, limit, usage, the reclaimable part in memory.stat
    "": ("", "memory.max", "memory.current", "inactive_file"),
    "memory": ("memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
}
TRIVIAL = 16 << 20
"""So few bytes that they are not worth a check."""
_RESERVE = 128 << 20
"""Left for the interpreter and for workers' stacks."""


def _left_in_containers() -> Iterator[int]:
    """Yield the room under each control group (version 1 or 2) that limits this process."""
    if not _MEMBERSHIP.exists():
        return
    for line in _MEMBERSHIP.read_text().splitlines():
        _, controller, path = line.split(":", 2)
        if controller not in _CGROUP_FILES:
            continue
        mount, limit, usage, reclaimable = _CGROUP_FILES[controller]
        group = Path(path.lstrip("/"))
        for folder in (_CGROUPS / mount / part for part in (group, *group.parents)):
            with suppress(OSError, ValueError):  # absent, or "max"
                left = int((folder / limit).read_text()) - int((folder / usage).read_text())
                stat = dict(map(str.split, (folder / "memory.stat").read_text().splitlines()))
                yield left + int(stat.get(reclaimable, 0))


def available() -> int:
    """Return the bytes that this process may still take, under every limit that applies."""
    import psutil

    limits = [psutil.virtual_memory().available, *_left_in_containers()]
    if hasattr(psutil, "RLIMIT_AS"):
        process = psutil.Process()
        address_space, _ = process.rlimit(psutil.RLIMIT_AS)
        if address_space != psutil.RLIM_INFINITY:
            limits.append(address_space - process.memory_info().vms)
    return max(min(limits) - _RESERVE, 0)


def require(size: int, what: str, remedy: str) -> None:
    """Raise `TooLargeError` unless `size` more bytes fit."""
    if size > TRIVIAL and size > (left := available()):
        raise TooLargeError(
            f"{what} would not fit in memory: it needs {size / 1e9:,.2f} GB more, "
            f"and {left / 1e9:,.2f} GB is free. {remedy}"
        )


@contextmanager
def collector_paused() -> Iterator[None]:
    """Make millions of containers without Python searching them for cycles again and again."""
    if was_enabled := gc.isenabled():  # else another thread paused it, and will resume it
        gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
