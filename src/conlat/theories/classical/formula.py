"""Formulas over attributes, which say what an intent must hold and lack."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NoReturn

from conlat.errors import ConlatError

MAX_DEPTH = 100
TOO_DEEP = f"the formula is nested more than {MAX_DEPTH} deep; write it with fewer levels"
_NEEDS_NO_QUOTES = re.compile(r"(?!(?i:and|or|not)\Z)\w[\w<>=.:-]*")


class Formula(ABC):
    """A condition on an intent. Make one with `has`, and combine them with ``&``, ``|`` and ``~``.

    Negation is kept at the names, so ``~(a & b)`` is ``!a | !b``. `str` gives text for `where`.
    """

    @property
    def depth(self) -> int:
        return 1

    @abstractmethod
    def __invert__(self) -> "Formula": ...

    @abstractmethod
    def literals(self) -> Iterator["Literal"]:
        """Yield each mention of an attribute, from left to right."""

    @abstractmethod
    def substitute(self, change: Callable[["Literal"], "Formula | bool"]) -> "Formula | bool":
        """Replace each literal, and simplify; the result is a bool once it is decided."""

    @property
    def names(self) -> tuple[str, ...]:
        """The attributes that it mentions."""
        return tuple(dict.fromkeys(literal.name for literal in self.literals()))

    @property
    def conjuncts(self) -> tuple["Formula", ...]:
        """The parts that must all hold."""
        return (self,)

    @property
    def is_convex(self) -> bool:
        """Whether its form shows that it holds between any two sets for which it holds."""
        return all(len({it.wanted for it in part.literals()}) == 1 for part in self.conjuncts)

    def given(self, known: Mapping[str, bool]) -> "Formula | bool":
        """Return what is left to ask once some attributes are known to be present or absent."""
        return self.substitute(lambda it: known[it.name] == it.wanted if it.name in known else it)

    def __and__(self, other: "Formula") -> "Formula":
        return joined((self, other), is_all=True) if isinstance(other, Formula) else NotImplemented

    def __or__(self, other: "Formula") -> "Formula":
        return joined((self, other), is_all=False) if isinstance(other, Formula) else NotImplemented

    def __bool__(self) -> NoReturn:
        raise ConlatError("combine formulas with &, | and ~; Python's and, or and not cannot")

    def __repr__(self) -> str:
        return f"Formula({str(self)!r})"


@dataclass(frozen=True, repr=False)
class Literal(Formula):
    """One attribute, wanted or unwanted."""

    name: str
    wanted: bool = True

    def __invert__(self) -> Formula:
        return Literal(self.name, not self.wanted)

    def literals(self) -> Iterator["Literal"]:
        yield self

    def substitute(self, change: Callable[["Literal"], Formula | bool]) -> Formula | bool:
        return change(self)

    def __str__(self) -> str:
        is_plain = _NEEDS_NO_QUOTES.fullmatch(self.name)
        name = self.name if is_plain else '"' + self.name.replace('"', '""') + '"'
        return name if self.wanted else f"!{name}"


@dataclass(frozen=True, repr=False)
class Junction(Formula):
    """All of two or more terms, or any of them."""

    terms: tuple[Formula, ...]
    is_all: bool

    def __post_init__(self) -> None:
        if self.depth > MAX_DEPTH:
            raise ConlatError(TOO_DEEP)

    @cached_property
    def depth(self) -> int:
        return 1 + max(term.depth for term in self.terms)

    @property
    def conjuncts(self) -> tuple[Formula, ...]:
        return self.terms if self.is_all else (self,)

    def __invert__(self) -> Formula:
        return Junction(tuple(~term for term in self.terms), not self.is_all)

    def literals(self) -> Iterator[Literal]:
        for term in self.terms:
            yield from term.literals()

    def substitute(self, change: Callable[[Literal], Formula | bool]) -> Formula | bool:
        left = []
        for term in self.terms:
            value = term.substitute(change)
            if not isinstance(value, bool):
                left.append(value)
            elif value != self.is_all:
                return value
        return joined(left, is_all=self.is_all) if left else self.is_all

    def __str__(self) -> str:
        shown = (f"({term})" if isinstance(term, Junction) else str(term) for term in self.terms)
        return (" & " if self.is_all else " | ").join(shown)


def joined(terms: Iterable[Formula], *, is_all: bool) -> Formula:
    """Join one or more formulas, so that a long chain stays one level deep."""
    flat: list[Formula] = []
    for term in terms:
        flat += term.terms if isinstance(term, Junction) and term.is_all == is_all else [term]
    return flat[0] if len(flat) == 1 else Junction(tuple(flat), is_all)


def has(attribute: object) -> Formula:
    """Return the formula "the intent holds this attribute", for `where`. Any name will do.

    Examples
    --------
    >>> has("flies") & ~(has("swims") | has("R&D"))
    Formula('flies & !swims & !"R&D"')
    """
    return Literal(str(attribute))
