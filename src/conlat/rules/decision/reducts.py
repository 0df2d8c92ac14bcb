"""Reducts: the minimal sets that hit every clause, by MMCS (Murakami and Uno 2014)."""

from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from itertools import islice
from operator import or_
from typing import Any, NamedTuple, Self

import numpy as np

from conlat.core.concepts import Enumeration
from conlat.core.names import Names
from conlat.core.records import Members, Part, Record, Records, as_text
from conlat.core.sets import Lists, Selection, need_sorted
from conlat.core.state import State, stored
from conlat.rules.decision.discernibility import as_integers, lowest
from conlat.runtime.job import Chunk, Step, Task

_NODES_PER_STEP, _CLAUSES_TRIED = 500, 16


class Reducts(Records[Record]):
    """Reducts, each with its `conditions` and their number, `size`.

    Attributes
    ----------
    core
        The conditions that are in every reduct, listed here or not.
    """

    noun = "reduct"

    def __init__(self, names: Names, sets: Lists, core: Sequence[str]) -> None:
        self.names, self.sets, self.core = names, sets, tuple(core)

    @property
    def parts(self) -> tuple[Part, ...]:
        return (Part("conditions", self.names),)

    @cached_property
    def numbers(self) -> dict[str, np.ndarray]:
        return {"size": self.sets.sizes}

    @property
    def facts(self) -> dict[str, Any]:
        return {"core": list(self.core)} | super().facts

    def __len__(self) -> int:
        return len(self.sets)

    def members(self, part: Part, selection: Selection) -> Members:
        return Members(self.sets.take(selection))

    def take(self, selection: Selection) -> "Reducts":
        return Reducts(self.names, self.sets.take(selection), self.core)

    def title(self) -> str:
        return f"{super().title()}, with the core {as_text(self.core)}"

    def to_state(self) -> State:
        scope = {"core": list(self.core), "stopped_by": self.stopped_by}
        return {"names": self.names, "sets": self.sets} | scope

    @classmethod
    def from_state(cls, state: State) -> Self:
        found = cls(stored(state, "names", Names), state["sets"], state["core"])
        need_sorted(found.sets, len(found), len(found.names))
        found.names.indices(found.core)
        found.stopped_by = state["stopped_by"]
        return found


def _members(bits: int) -> Iterator[int]:
    while bits:
        yield lowest(bits)
        bits &= bits - 1


class _Node(NamedTuple):
    """Some chosen conditions. Sets of conditions and of clauses are the bits of integers."""

    chosen: tuple[int, ...]
    allowed: int
    unhit: int
    critical: list[int]
    """For each chosen condition, the clauses that it alone hits. It is needed while it has one."""


class ReductSearch(Enumeration):
    """Lists every reduct. A task is the conditions that are allowed, then those that are chosen."""

    noun = "reducts"

    def __init__(self, names: Names, clauses: Lists) -> None:
        is_single = clauses.sizes == 1
        self._names = names
        self._core = sorted(clauses.take(np.flatnonzero(is_single)).items.tolist())
        clauses = clauses.take(np.flatnonzero(~is_single))  # being minimal, these avoid the core
        self._clauses, self._hits = as_integers(clauses), as_integers(clauses.transpose())
        self._root = _Node((), (1 << len(names)) - 1, (1 << len(clauses)) - 1, [])

    def start(self) -> Sequence[Task]:
        return [(self._root.allowed,)]

    def _child(self, node: _Node, condition: int, allowed: int) -> _Node:
        hit = node.unhit & self._hits[condition]
        missed = self._root.unhit ^ self._hits[condition]
        critical = [clauses & missed for clauses in node.critical]
        return _Node((*node.chosen, condition), allowed, node.unhit ^ hit, [*critical, hit])

    def _children(self, node: _Node) -> Iterator[_Node]:
        """Branch on a clause with few choices left."""
        tried = islice(_members(node.unhit), _CLAUSES_TRIED)
        choices = min((self._clauses[at] & node.allowed for at in tried), key=int.bit_count)
        allowed = node.allowed ^ choices
        for condition in _members(choices):
            if all((child := self._child(node, condition, allowed)).critical):
                yield child
                allowed |= 1 << condition

    def run(self, task: Task, workspace: None, keep: bool) -> Step:
        allowed, *chosen = task
        stack = [reduce(lambda node, it: self._child(node, it, allowed), chosen, self._root)]
        found = []
        for _ in range(_NODES_PER_STEP):
            if not stack:
                break
            node = stack.pop()
            if node.unhit:
                stack += reversed(list(self._children(node)))
            else:
                found.append(node.chosen)
        rest = [(node.allowed, *node.chosen) for node in reversed(stack)]
        return Step(len(found), self._chunk(found), rest)

    def _chunk(self, found: Sequence[Sequence[int]]) -> Chunk:
        sets = Lists.of(([*self._core, *chosen] for chosen in found), len(self._names))
        return sets.sizes, sets.items

    def one(self) -> Reducts:
        """Find a small reduct at once: take what hits most, then drop what has become spare."""
        chosen, unhit, hits = list[int](), self._root.unhit, self._hits
        while unhit:
            gains = [(unhit & hit).bit_count() for hit in hits]
            chosen.append(gains.index(max(gains)))
            unhit &= ~hits[chosen[-1]]
        for spare in chosen[::-1]:
            if reduce(or_, (hits[it] for it in chosen if it != spare), 0) == self._root.unhit:
                chosen.remove(spare)
        return self.wrap(self._chunk([chosen]))

    def wrap(self, chunk: Chunk) -> Reducts:
        sizes, items = chunk or self._chunk([])
        sets = Lists.from_sizes(sizes, items, len(self._names))
        return Reducts(self._names, sets, self._names.pick(self._core))
