"""A report on the order of a lattice."""

from dataclasses import dataclass, replace
from typing import Any, Self

from conlat.core.display import ShownAsTable
from conlat.core.state import State, stored
from conlat.theories.measures.laws import LawVerdict, check
from conlat.theories.measures.order import Poset

_COUNTS = ("concepts", "covers", "height", "width")

_LISTS = "longest_chain", "largest_antichain", "join_irreducibles", "meet_irreducibles"


@dataclass(frozen=True, repr=False)
class Structure(ShownAsTable):
    """What `conlat.structure` found. Lists hold indices of concepts in the lattice.

    `modular` and `distributive` are None if the order is not a lattice.
    """

    concepts: int
    covers: int
    longest_chain: list[int]
    largest_antichain: list[int]
    join_irreducibles: list[int]
    meet_irreducibles: list[int]
    modular: LawVerdict | None
    distributive: LawVerdict | None

    @classmethod
    def of(cls, poset: Poset) -> Self:
        modular = distributive = None
        if poset.is_lattice:
            distributive = check(poset, "distributive")
            is_modular = distributive.shape != "pentagon"
            modular = LawVerdict("modular") if is_modular else replace(distributive, law="modular")
        return cls(
            len(poset.lattice), len(poset.lattice.covers),
            poset.longest_chain(), poset.largest_antichain(),
            poset.irreducibles(join=True), poset.irreducibles(join=False), modular, distributive,
        )  # fmt: skip

    @property
    def height(self) -> int:
        return max(len(self.longest_chain) - 1, 0)

    @property
    def width(self) -> int:
        return len(self.largest_antichain)

    @property
    def is_lattice(self) -> bool:
        return self.modular is not None

    def title(self) -> str:
        return "Structure of " + ("a lattice" if self.is_lattice else "an order that is no lattice")

    def to_rows(self) -> list[list[Any]]:
        laws = {"modular": self.modular, "distributive": self.distributive}
        return [
            ["name", "value"],
            *([name, str(getattr(self, name))] for name in _COUNTS),
            ["join-irreducibles", str(len(self.join_irreducibles))],
            ["meet-irreducibles", str(len(self.meet_irreducibles))],
            ["lattice", "yes" if self.is_lattice else "no"],
            *([law, str(verdict)] for law, verdict in laws.items() if verdict is not None),
        ]

    def _preview(self) -> list[list[str]]:
        return self.to_rows()[1:]

    def to_json(self) -> dict[str, Any]:
        facts = {name: getattr(self, name) for name in _COUNTS} | {"lattice": self.is_lattice}
        facts |= vars(self)
        if (verdict := self.distributive) is not None:
            facts |= {"modular": bool(self.modular), "distributive": bool(verdict)}
            if not verdict:
                facts["counterexample"] = {"shape": verdict.shape, "concepts": verdict.indices}
        return facts

    def to_state(self) -> State:
        return dict(vars(self))

    @classmethod
    def from_state(cls, state: State) -> Self:
        laws = LawVerdict if state["modular"] is not None else type(None)
        return cls(
            concepts=stored(state, "concepts", int),
            covers=stored(state, "covers", int),
            **{name: stored(state, name, list) for name in _LISTS},
            **{law: stored(state, law, laws) for law in ("modular", "distributive")},
        )
