"""Attribute exploration (Ganter), with background implications (Stumme)."""

import heapq
from collections.abc import Iterable
from typing import Any, NamedTuple, Self

import numpy as np

from conlat.core.context import Context
from conlat.core.display import counted
from conlat.core.index import SetIndex
from conlat.core.names import listed_names
from conlat.core.records import as_text
from conlat.core.sets import Lists, need_sorted
from conlat.core.state import State, need, stored, stored_array
from conlat.errors import ConlatError
from conlat.rules.closure import Closer
from conlat.rules.implications import Implications, check
from conlat.rules.premises import BasisSearch
from conlat.runtime.job import Controls


class Question(NamedTuple):
    """Does everything that has all of `premise` have all of `conclusion`?"""

    premise: tuple[str, ...]
    conclusion: tuple[str, ...]

    def __str__(self) -> str:
        return f"{as_text(self.premise)} -> {as_text(self.conclusion)}"


class Exploration:
    """A dialogue that completes a context: each question is accepted, or refuted by a new object.

    When none is left, the context has exactly the implications of the domain, and `implications`
    is their canonical basis (relative to the background, if there is one).

    Parameters
    ----------
    context
        The examples known at the start. It may have no objects.
    background
        Implications known to hold, as `Implications` or (premise, conclusion) pairs.

    Examples
    --------
    >>> birds = Exploration(Context({"duck": ["flies", "swims"], "owl": ["flies"]}))
    >>> print(birds.question)
    {} -> {flies}
    >>> birds.reject("penguin", ["swims"])
    >>> birds
    Exploration of 2 attributes: 0 implications accepted, 1 counterexample, finished
    """

    def __init__(self, context: Context, background: Iterable[Any] = ()) -> None:
        if not isinstance(context, Context):
            raise ConlatError(
                f"an exploration starts from a Context, not a {type(context).__name__}; "
                "make one with conlat.read or conlat.Context"
            )
        self.start = self.context = context
        self.background = Implications.of(background, context=context)
        for rule in self.background:
            sides = map(context.attributes.indices, (rule.premise, rule.conclusion))
            if not (verdict := check(context, *sides)):
                raise ConlatError(
                    f"the background implication {rule} is false: {verdict.reason}; "
                    "correct the implication or the object"
                )
        self._known = self.background.premises, self.background.conclusions()
        """The background, then the accepted implications."""
        self._answers: list[bool] = []
        self._refresh()

    def _refresh(self, *, has_new_context: bool = True) -> None:
        self._closer = Closer(*self._known, np.zeros(len(self._known[0]), bool))
        if has_new_context:
            self._open: list[tuple[int, int]] | None = None

    def _list_open(self) -> list[tuple[int, int]]:
        """Return a heap of (size, rule) for the context's basis, less what was accepted."""
        self._basis: Implications = BasisSearch(self.context).collect(Controls())
        is_open = np.ones(len(self._basis), bool)
        accepted = SetIndex(self._basis.premises).find(
            self._known[0].take(slice(len(self.background), None))
        )
        is_open[accepted[accepted >= 0]] = False
        rules = np.flatnonzero(is_open)
        return list(zip(self._basis.premises.sizes[rules].tolist(), rules.tolist(), strict=True))

    def _pending(self) -> tuple[np.ndarray, np.ndarray] | None:
        """Find the smallest set that the known rules close and the context does not.

        It is the closure of a premise of the context's basis. Asking the smallest first means that
        no later answer makes an accepted implication redundant.
        """
        if self._open is None:
            self._open = self._list_open()
        while self._open:
            size, rule = self._open[0]
            premise = self._closer.close(self._basis.premises[rule])
            conclusion = np.setdiff1d(self._basis.conclusions([rule]).items, premise)
            if not len(conclusion):
                heapq.heappop(self._open)
            elif len(premise) > size:
                heapq.heapreplace(self._open, (len(premise), rule))
            else:
                return premise, conclusion
        return None

    @property
    def question(self) -> Question | None:
        """The next implication that no example refutes and no answer settles; None at the end."""
        pending = self._pending()
        return None if pending is None else Question(*map(self.context.attributes.pick, pending))

    def _asked(self) -> tuple[np.ndarray, np.ndarray]:
        if (pending := self._pending()) is None:
            raise ConlatError("the exploration is finished; there is no question to answer")
        return pending

    def accept(self) -> None:
        """Answer that the `question` holds."""
        premises, conclusions = (
            Lists.concatenate([known, Lists.single(side, known.width)])
            for known, side in zip(self._known, self._asked(), strict=True)
        )
        self._known, self._answers = (premises, conclusions), [*self._answers, True]
        self._refresh(has_new_context=False)

    def check_name(self, name: object) -> None:
        """Refuse a name that a new object cannot have."""
        if not str(name).strip():
            raise ConlatError("a counterexample needs a name")
        if name in self.context.objects:
            raise ConlatError(
                f"there is already an object named {str(name)!r}; choose another name"
            )

    def reject(self, name: object, attributes: Iterable[object]) -> None:
        """Answer with a counterexample: a new object, and all the attributes that it has.

        Raises
        ------
        ConlatError
            If it does not refute the question, or refutes a known implication. Nothing changes.
        """
        context = self.context
        self.check_name(name)
        row = np.unique(context.attributes.indices(listed_names(attributes)))
        if fault := self._fault(row):
            raise ConlatError(f"{str(name)!r} is no counterexample: {fault}")
        rows = Lists.concatenate([context.rows, Lists.single(row, context.rows.width)])
        self.context = Context(rows, [*context.objects, name], context.attributes)
        self._answers.append(False)
        self._refresh()

    def _fault(self, row: np.ndarray) -> str | None:
        premise, conclusion = self._asked()
        if len(lacking := np.setdiff1d(premise, row)):
            return f"it must have the whole premise, but lacks {self._text(lacking)}"
        if np.isin(conclusion, row).all():
            return f"it must lack part of the conclusion, but has all of {self._text(conclusion)}"
        if len(self._closer.close(row)) == len(row):
            return None
        has = set(row.tolist())
        rule, given, implied = next(
            (rule, given, implied)
            for rule, (given, implied) in enumerate(zip(*self._known, strict=True))
            if has.issuperset(given) and not has.issuperset(implied)
        )
        source = "background" if rule < len(self.background) else "accepted"
        return (
            f"it lacks {self._text(sorted(set(implied) - has))}, against the {source} implication "
            f"{self._text(given)} -> {self._text(implied)}"
        )

    def _text(self, attributes: Iterable[int]) -> str:
        return as_text(self.context.attributes.pick(attributes))

    def undo(self) -> None:
        """Take back the last answer."""
        if not self._answers:
            raise ConlatError("there is no answer to take back")
        if self._answers.pop():
            self._known = self._known[0].take(slice(-1)), self._known[1].take(slice(-1))
        else:
            self.context = self.context.take(np.arange(len(self.context.objects) - 1))
        self._refresh()

    @property
    def answers(self) -> int:
        """How many questions were answered."""
        return len(self._answers)

    @property
    def implications(self) -> Implications:
        """The accepted implications, with their supports among the examples."""
        own, context = slice(len(self.background), None), self.context
        premises, conclusions = (side.take(own) for side in self._known)
        supports = context.columns.intersections(premises).sizes
        is_complement = np.zeros(len(premises), bool)
        accepted = Implications(
            context.attributes, premises, conclusions, is_complement, context, supports
        )
        accepted.stopped_by = None if self.question is None else "expert"
        return accepted

    def __repr__(self) -> str:
        accepted = sum(self._answers)
        return (
            f"Exploration of {counted(len(self.context.attributes), 'attribute')}: "
            f"{counted(accepted, 'implication')} accepted, "
            f"{counted(self.answers - accepted, 'counterexample')}, "
            + ("finished" if self.question is None else "unfinished")
        )

    def to_state(self) -> State:
        return {
            "context": self.context,
            "premises": self._known[0],
            "conclusions": self._known[1],
            "answers": np.array(self._answers, bool),
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        context = stored(state, "context", Context)
        answers = stored_array(state["answers"], "answers", bool, (None,)).tolist()
        known = state["premises"], state["conclusions"]
        for side in known:
            need_sorted(side, len(known[0]), len(context.attributes))
        need(
            answers.count(True) <= len(known[0]) and answers.count(False) <= len(context.objects),
            "it has too many answers",
        )
        start = context.take(np.arange(len(context.objects) - answers.count(False)))
        given = slice(len(known[0]) - answers.count(True))
        sides = (map(context.attributes.pick, side.take(given)) for side in known)
        exploration = cls(start, zip(*sides, strict=True))
        exploration.context, exploration._known, exploration._answers = context, known, answers
        exploration._refresh()
        return exploration
