"""The modular and the distributive law, tested on covers alone.

A finite lattice is modular just when any two upper covers of an element share an upper cover, and
dually. A modular one is distributive unless three do (Birkhoff).
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from conlat.core.lattice import Lattice, reachable
from conlat.core.records import as_text
from conlat.core.sets import Lists
from conlat.core.state import State, need, stored
from conlat.errors import ConlatError
from conlat.kernels.measures.order import first_irregular
from conlat.runtime.progress import Progress
from conlat.runtime.spans import spans
from conlat.theories.measures.order import Poset

_SPAN = 1 << 12
_COVERS = {
    "pentagon": [(0, 1), (1, 2), (2, 4), (0, 3), (3, 4)],
    "diamond": [(0, 1), (0, 2), (0, 3), (1, 4), (2, 4), (3, 4)],
}


@dataclass(frozen=True, repr=False)
class LawVerdict:
    """Whether a lattice obeys a law. It is true or false as the answer is.

    Attributes
    ----------
    shape
        "pentagon" or "diamond": the sublattice that breaks the law, if one does.
    indices
        Its concepts in the lattice: bottom, a, b, c, top. In a pentagon a is below b.
    counterexample
        Those five as a lattice of their own, which can be drawn.
    """

    law: str
    shape: str | None = None
    indices: tuple[int, ...] = ()
    counterexample: Lattice | None = None

    def __bool__(self) -> bool:
        return self.shape is None

    def __str__(self) -> str:
        if self.counterexample is None:
            return "yes"
        bottom, a, b, c, top = (as_text(one.intent, 6) for one in self.counterexample)
        middle = f"{a} below {b}, beside {c}" if self.shape == "pentagon" else f"{a}, {b} and {c}"
        return f"no; a {self.shape}, by intents: {middle}; meet {bottom}; join {top}"

    def __repr__(self) -> str:
        return f"{self.law}? {self}"

    def to_json(self) -> dict[str, Any]:
        if self:
            return {"law": self.law, "holds": True}
        return {"law": self.law, "holds": False, self.shape or "": list(self.indices)}

    def to_rows(self) -> list[list[Any]]:
        return [["law", "holds"], [self.law, str(self)]]

    def to_state(self) -> State:
        return dict(vars(self))

    @classmethod
    def from_state(cls, state: State) -> Self:
        example = stored(state, "counterexample", Lattice | None)
        need(state["shape"] in (_COVERS if example else [None]), "it lacks a counterexample")
        return cls(stored(state, "law", str), state["shape"], tuple(state["indices"]), example)


def _irregular(poset: Poset, onward: Lists, most: int) -> int | None:
    size = len(onward)
    paths = np.zeros(size, np.int64)
    with Progress("concepts checked", size, enabled=poset.progress) as progress:
        for first, stop in spans(0, size, _SPAN):
            node = first_irregular(onward.starts, onward.items, first, stop, most, paths)
            if node >= 0:
                return node
            progress.advance(stop - first)
    return None


def _pentagon(node: int, onward: Lists, back: Lists) -> list[int]:
    """Build it on two covers of a node that share no cover: their join is far from one."""
    covers = onward[node].tolist()
    beyond = {cover: set(onward[cover].tolist()) for cover in covers}
    a, c = next((a, c) for a in covers for c in covers if not beyond[a] & beyond[c] and a != c)
    is_bound = reachable(onward, [a]) & reachable(onward, [c])
    is_bound[onward.take(np.flatnonzero(is_bound)).items] = False
    join = int(is_bound.argmax())
    a, c = (c, a) if join in beyond[a] else (a, c)
    is_within = reachable(back, [join])
    if not (between := [b for b in beyond[a] if is_within[b]]):
        raise ConlatError("these covers are not those of the concepts; build the lattice again")
    return [node, a, min(between), c, join]


def _diamond(node: int, above: Lists) -> list[int]:
    beyond = above.take(above[node])
    top = int(np.bincount(beyond.items).argmax())
    return [node, *above[node][beyond.owners[beyond.items == top][:3]].tolist(), top]


def _broken(poset: Poset, law: str, shape: str, indices: list[int]) -> LawVerdict:
    five = Lattice(poset.lattice.take(indices), np.array(_COVERS[shape], np.int32))
    return LawVerdict(law, shape, tuple(indices), five)


def check(poset: Poset, law: str) -> LawVerdict:
    """Test the "modular" or the "distributive" law."""
    above, below = poset.above, poset.below
    if not poset.is_lattice:
        raise ConlatError(
            f"only a lattice can be {law}, and some of these concepts lack a meet or a join "
            "among them; build it without conditions such as min_support"
        )
    if (node := _irregular(poset, above, len(above))) is not None:
        return _broken(poset, law, "pentagon", _pentagon(node, above, below))
    if (node := _irregular(poset, below, len(below))) is not None:
        top, b, a, c, bottom = _pentagon(node, below, above)
        return _broken(poset, law, "pentagon", [bottom, a, b, c, top])
    if law == "distributive" and (node := _irregular(poset, above, 2)) is not None:
        return _broken(poset, law, "diamond", _diamond(node, above))
    return LawVerdict(law)
