"""Takes a depth-first kernel through tasks, as the ordinary and the triadic search both need.

A *branch* is (first, stop, *path): the children from `first` up to `stop`, of the node that the
child numbers of `path` lead to. Children are numbered from 0.
"""

from abc import ABC, abstractmethod
from typing import Any

from conlat.kernels.search.state import NEEDS_ROOM
from conlat.runtime.job import Task
from conlat.runtime.spans import halves


class TreeWalker(ABC):
    """One worker's stack of open nodes. A branch reuses as much of it as lies on its path."""

    _space: Any
    """The kernel's workspace. Its `nodes` have a `first_child`, `next_child` and `end_child`."""
    _path: Task = ()
    """The child numbers of the nodes that are open."""

    @abstractmethod
    def _kernel(self, request: Any, base: int, stop: int, budget: int) -> tuple[int, ...]:
        """Walk below depth `base`; return the status, the depth, the concepts and their items."""

    @abstractmethod
    def _grow(self) -> None:
        """Replace the workspace by a larger one, in which only the node at depth 0 is open."""

    def _walk(
        self, request: Any, depth: int, first: int, stop: int, budget: int
    ) -> tuple[int, ...]:
        node = self._space.nodes[depth]
        offset = int(node["first_child"])
        node["next_child"] = offset + first
        return self._kernel(request, depth, offset + stop, budget)

    def _attempt(self, request: Any, branch: Task, budget: int) -> tuple[int, ...]:
        """Reopen what is closed of a branch's path, and search on."""
        first, stop, *path = branch
        open_path, self._path, is_open = self._path, (), True
        for depth, child in enumerate(path):
            is_open &= open_path[depth : depth + 1] == (child,)
            if not is_open:
                outcome = self._walk(request, depth, child, child + 1, budget=0)
                if outcome[0] == NEEDS_ROOM:
                    return outcome
        return self._walk(request, len(path), first, stop, budget)

    def _advance(self, request: Any, branch: Task, budget: int) -> tuple[int, int, list[Task]]:
        """Take one step. Return the concepts and the items written, and the branches left."""
        while (outcome := self._attempt(request, branch, budget))[0] == NEEDS_ROOM:
            self._grow()
        depth, found, written = outcome[1:4]
        nodes, base = self._space.nodes[: depth + 1], len(branch) - 2
        nexts = (nodes["next_child"] - nodes["first_child"]).tolist()
        ends = (nodes["end_child"] - nodes["first_child"]).tolist()
        self._path = path = tuple(child - 1 for child in nexts[:-1])
        ends[base] = branch[1]
        unfinished = [level for level in range(depth, base - 1, -1) if nexts[level] < ends[level]]
        rest = [(nexts[level], ends[level], *path[:level]) for level in unfinished]
        if rest:  # the branch nearest the root is the largest
            rest[-1:] = [(*half, *rest[-1][2:]) for half in halves(*rest[-1][:2])]
        return found, written, rest
