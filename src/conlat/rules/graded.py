"""Fuzzy implications with globalization, as ordinary ones among "attribute y to grade g or more".

A fuzzy set is then a set of such *steps* that holds, with each, the lower steps of its attribute.
"""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from conlat.core.concepts import Enumeration
from conlat.core.context import Context
from conlat.core.display import counted
from conlat.core.families import difference, either, union
from conlat.core.records import Members, Part, Records, as_text
from conlat.core.sets import Lists, Selection
from conlat.core.state import State, need, stored
from conlat.errors import ConlatError
from conlat.rules.generators import Generators
from conlat.rules.implications import Implications, Verdict
from conlat.rules.premises import GeneratorSearch, step_of
from conlat.rules.ruleset import Rule
from conlat.rules.walker import Walker
from conlat.runtime import memory
from conlat.runtime.job import Chunk, Step, Task
from conlat.theories.fuzzy.context import FuzzyContext, FuzzySet


class Steps:
    """Numbers the steps: attribute y to grade g >= 1 is ``y * top + g - 1``."""

    def __init__(self, context: FuzzyContext) -> None:
        self.context, self.top = context, context.levels - 1
        self.width = self.top * len(context.attributes)

    def of(self, grades: np.ndarray) -> Lists:
        """Return the steps of each row of grades."""
        memory.require(6 * len(grades) * self.width, "The table of all grades", "Use fewer levels.")
        is_reached = grades[:, :, None] > np.arange(self.top)
        return Lists.from_bool(is_reached.reshape(len(grades), self.width))

    def scaled(self) -> Context:
        """Return the ordinary context of objects and steps."""
        return Context(self.of(self.context.grades), self.context.objects)

    def filled(self, sets: Lists) -> Lists:
        """Add the lower steps of each step."""
        grades = np.zeros((len(sets), len(self.context.attributes)), np.uint8)
        grades[sets.owners, sets.items // self.top] = sets.items % self.top + 1
        return self.of(grades)

    def implied(self) -> Lists:
        """List, for each step, itself and the lower steps of its attribute."""
        return self.filled(Lists(np.arange(self.width + 1), np.arange(self.width), self.width))

    def degrees(self, sets: Lists) -> Members:
        """Keep the highest step of each attribute, as that attribute with a degree."""
        attributes, is_highest = sets.items // self.top, np.ones(len(sets.items), bool)
        is_highest[:-1] = (attributes[1:] != attributes[:-1]) | (np.diff(sets.owners) != 0)
        highest = sets.select(is_highest)
        named = Lists(highest.starts, attributes[is_highest], len(self.context.attributes))
        return Members(named, (highest.items % self.top + 1) / self.top)

    def numbered(self, members: FuzzySet) -> np.ndarray:
        """Return the steps of a user's fuzzy set."""
        return self.of(self.context.grades_of(members, self.context.attributes)[None]).items

    def named(self, steps: Any) -> dict[str, float]:
        """Return the fuzzy set that some sorted steps reach."""
        sets, degrees = self.degrees(Lists.single(np.array(steps, np.int32), self.width))
        return dict(
            zip(self.context.attributes.pick(sets.items), np.asarray(degrees).tolist(), strict=True)
        )


class GradedPremiseSearch(Enumeration):
    """Keeps the generators among steps that change if any one step is lowered by a grade.

    If `proper`, it keeps those that imply something which no such lowered set implies.
    """

    is_sequential = True

    def __init__(self, steps: Steps, search: GeneratorSearch, *, proper: bool) -> None:
        self.steps, self.search, self.proper = steps, search, proper
        self.noun = "implications" if proper else "generators"

    def start(self) -> Sequence[Task]:
        return self.search.start()

    def workspace(self) -> Walker:
        return self.search.workspace()

    def run(self, task: Task, workspace: Walker, keep: bool) -> Step:
        step = self.search.run(task, workspace, keep)
        found = self.search.wrap(step.chunk)
        chunks = [self._sift(found.take(batch)) for batch in found.batches(256)]
        chunk = tuple(map(np.concatenate, zip(*chunks, strict=True)))
        return Step(len(chunk[0]) if chunk else 0, chunk, step.rest)

    def _sift(self, found: Implications) -> Chunk:
        context, premises = self.search.context, found.premises
        # Lowered set i is the premise that has item i, with that item one grade less.
        copies = premises.take(premises.owners)
        is_lowered = copies.items == premises.items[copies.owners]
        is_gone = is_lowered & (copies.items % self.steps.top == 0)
        lowered = Lists(copies.starts, copies.items - is_lowered, copies.width).select(~is_gone)
        extents, whole = context.columns.intersections(lowered), self.steps.filled(premises)
        is_kept, given = np.ones(len(found), bool), whole
        is_kept[premises.owners[extents.sizes == found.supports[premises.owners]]] = False
        if self.proper:
            closures = context.rows.intersections(extents)
            owners = premises.owners[closures.owners]
            given = union(whole, Lists.from_pairs(owners, closures.items, len(found), whole.width))
        news = difference(found.conclusions(), given)
        kept = np.flatnonzero(news.sizes > 0 if self.proper else is_kept)
        whole = whole.take(kept)
        news = difference(self.steps.filled(news.take(kept)), whole)
        supports = found.supports[kept]
        return step_of(supports, whole, either(supports == 0, news.complement(), news)).chunk

    def wrap(self, chunk: Chunk) -> Implications:
        return self.search.wrap(chunk)


class _Graded(Records[Any]):
    """Shows records over steps as records over attributes with degrees."""

    def __init__(self, context: FuzzyContext, scaled: Any) -> None:
        self.context, self.scaled, self.stopped_by = context, scaled, scaled.stopped_by
        self.steps = Steps(context)

    @property
    def parts(self) -> tuple[Part, ...]:
        return tuple(Part(part.field, self.context.attributes) for part in self.scaled.parts)

    @property
    def numbers(self) -> dict[str, np.ndarray]:
        return self.scaled.numbers

    @property
    def supports(self) -> np.ndarray:
        """For each record, the number of objects whose degrees all reach its first set."""
        return self.numbers["support"]

    @property
    def facts(self) -> dict[str, Any]:
        return {"levels": self.context.levels} | self.scaled.facts

    def __len__(self) -> int:
        return len(self.scaled)

    def members(self, part: Part, selection: Selection) -> Members:
        return self.steps.degrees(self.scaled.members(part, selection).sets)

    def take(self, selection: Selection) -> Self:
        return type(self)(self.context, self.scaled.take(selection))

    def to_state(self) -> State:
        return {"context": self.context, "scaled": self.scaled}

    @classmethod
    def from_state(cls, state: State) -> Self:
        scaled = stored(state, "scaled", Implications if cls.noun == "rule" else Generators)
        found = cls(stored(state, "context", FuzzyContext), scaled)
        need(len(scaled.parts[0].names) == found.steps.width, "its sets do not fit its chain")
        return found


class FuzzyGenerators(_Graded):
    """Fuzzy sets, each with its closure (`intent`), which no smaller fuzzy set has."""

    noun = "generator"


class FuzzyImplications(_Graded):
    """Implications A => B: every row that is at least A everywhere is at least B everywhere.

    A conclusion names only the attributes whose degree it raises.
    """

    noun = "rule"
    record_type = Rule
    scaled: Implications

    def title(self) -> str:
        return counted(len(self), "fuzzy implication") + self._cut_short()

    def closure(self, attributes: FuzzySet) -> dict[str, float]:
        """Return the least fuzzy set that is at least the given one and respects every rule."""
        return self.steps.named(self.scaled.closer.close(self.steps.numbered(attributes)))

    def entails(self, premise: FuzzySet, conclusion: FuzzySet) -> Verdict:
        """Tell whether an implication follows; if not, name an object that refutes it, if any."""
        verdict = self.scaled.decide(*map(self.steps.numbered, (premise, conclusion)))
        if verdict.counterexample is None:
            return self._worded(verdict, "{} does not imply {}")
        return self._worded(verdict, "{2!r} has {0} but lacks {1}")

    def equivalent(self, other: "FuzzyImplications", *, progress: bool = True) -> Verdict:
        """Tell whether each of two sets, of the same attributes and levels, entails the other."""
        if not isinstance(other, FuzzyImplications) or (
            (self.context.attributes, self.context.levels)
            != (other.context.attributes, other.context.levels)
        ):
            raise ConlatError(
                "fuzzy implications compare only with others of the same attributes and levels"
            )
        verdict = self.scaled.equivalent(other.scaled, progress=progress)
        return self._worded(verdict, verdict.reason.partition("{")[0] + "{} -> {}")

    def _worded(self, verdict: Verdict, reason: str) -> Verdict:
        if verdict:
            return verdict
        has, lacks = map(self.steps.named, (verdict.premise, verdict.missing))
        name = verdict.counterexample
        return Verdict(False, reason.format(as_text(has), as_text(lacks), name), name, has, lacks)
