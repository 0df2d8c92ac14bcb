"""The searches for pseudo-intents, minimal generators and proper premises, as jobs."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np

from conlat.core.concepts import Enumeration
from conlat.core.context import Context
from conlat.core.families import difference, either, reading_order, union
from conlat.core.sets import Lists, words_for
from conlat.kernels.rules.basis import assume, pseudo_intents
from conlat.kernels.rules.generators import generators
from conlat.kernels.rules.state import Request, Workspace
from conlat.rules.implications import Implications
from conlat.rules.walker import Walker
from conlat.runtime.job import Chunk, Step, Task
from conlat.runtime.spans import spans
from conlat.theories.classical.prepare import prepare

BUDGET = 4_000_000
_EMPTY_PREMISE: Task = (-1,)
_WALK_ON: Task = (-2,)


def step_of(
    supports: np.ndarray, premises: Lists, listed: Lists, rest: Sequence[Task] = ()
) -> Step:
    """Pack some rules. Where the support is 0, `listed` is the complement of the conclusion."""
    sides = premises.sizes, premises.items, listed.sizes, listed.items
    return Step(len(supports), (supports.astype(np.int32), *sides), rest)


class PremiseSearch(Enumeration):
    """One walk over the sets that at least `min_support` objects have.

    Each step builds on all before it, and that state is in the workspace.
    """

    noun = "implications"
    is_sequential = True

    def __init__(self, context: Context, min_support: int, *, merge_columns: bool = False) -> None:
        self.context, self.min_support = context, min(min_support, len(context.objects) + 1)
        self.rows, self.weights, codes = prepare(
            context.rows, min_support, merge_columns=merge_columns
        )
        width = self.rows.width
        coded = Lists.from_sizes(codes >= 0, codes[codes >= 0], width)
        self.members = coded.transpose()
        """The attributes that each code stands for."""
        is_common = np.bincount(self.rows.items, minlength=width) == len(self.rows)
        self.top = Lists.single(np.flatnonzero(is_common), width)
        self.has_empty_premise = bool(is_common.any())
        self.request = Request(
            attributes=width,
            words=words_for(width),
            min_support=self.min_support,
            max_support=len(context.objects),
            max_size=width,
            proper=0,
        )

    @abstractmethod
    def walk(self, arrays: Workspace) -> None:
        """Call the kernel."""

    def start(self) -> Sequence[Task]:
        if self.min_support > len(self.context.objects):
            return []
        return [_EMPTY_PREMISE, _WALK_ON] if self.has_empty_premise else [_WALK_ON]

    def workspace(self) -> Walker:
        return Walker(self.rows, self.weights, self.top, self.request)

    def run(self, task: Task, workspace: Walker, keep: bool) -> Step:
        if task == _EMPTY_PREMISE:
            objects, nothing = len(self.context.objects), Lists.of([[]], self.members.width)
            listed = self.top.expanded(self.members) if objects else nothing
            return step_of(np.array([objects]), nothing, listed)
        self.walk(workspace.make_room())
        supports, premises, listed = workspace.drain()
        sides = premises.expanded(self.members), listed.expanded(self.members)
        return step_of(supports, *sides, [] if workspace.is_done else [_WALK_ON])

    def wrap(self, chunk: Chunk) -> Implications:
        supports, *sides = chunk or np.zeros((5, 0), np.int32)
        names = self.context.attributes
        premises, listed = (Lists.from_sizes(sides[at], sides[at + 1], len(names)) for at in (0, 2))
        found = Implications(names, premises, listed, supports == 0, self.context, supports)
        found.about = {"min_support": self.min_support}
        return found.take(reading_order(premises))


class BasisSearch(PremiseSearch):
    """Finds the canonical basis (Guigues and Duquenne).

    Equal columns are searched as one. Each such *twin* then has a rule of its own, from itself and
    the common attributes to their closure, and the walk takes those rules as known.
    """

    def __init__(self, context: Context, min_support: int = 0) -> None:
        super().__init__(context, min_support, merge_columns=True)
        has_twins = self.members.sizes > 1
        has_twins[self.top.items] = False
        self.shared = np.flatnonzero(has_twins)
        """The codes of twins."""
        self._twins = self.members.take(self.shared)
        if len(self.shared):
            extents = self.rows.transpose().take(self.shared)
            self._closures = self.rows.intersections(extents)
            self._supports = extents.sums(self.weights)

    def start(self) -> Sequence[Task]:
        twins, batch = len(self._twins.items), (1 << 20) // (self.members.width + 1) + 1
        return [*spans(0, twins, batch), *super().start()]

    def workspace(self) -> Walker:
        walker = super().workspace()
        if len(self.shared):
            assume(walker.make_room(len(self.shared)), self.shared, self._closures.bits().words)
        return walker

    def run(self, task: Task, workspace: Walker, keep: bool) -> Step:
        if task in (_EMPTY_PREMISE, _WALK_ON):
            return super().run(task, workspace, keep)
        twins, classes = self._twins.items[slice(*task)], self._twins.owners[slice(*task)]
        common = self.top.expanded(self.members).take(np.zeros(len(twins), np.int64))
        premises = union(common, Lists(np.arange(len(twins) + 1), twins, common.width))
        supports = self._supports[classes]
        conclusions = difference(self._closures.take(classes).expanded(self.members), premises)
        return step_of(supports, premises, either(supports == 0, premises, conclusions))

    def walk(self, arrays: Workspace) -> None:
        pseudo_intents(arrays, self.request, BUDGET)


class RelativeBasisSearch(PremiseSearch):
    """Finds the canonical basis given what each attribute is known to imply (Stumme)."""

    def __init__(self, context: Context, min_support: int, implied: Lists) -> None:
        super().__init__(context, min_support)
        self.implied = implied.take(self.members.items).take_items(self.members.items)

    def workspace(self) -> Walker:
        walker, codes = super().workspace(), np.arange(len(self.implied))
        assume(walker.make_room(len(codes) + 1), codes, self.implied.bits().words)
        return walker

    def walk(self, arrays: Workspace) -> None:
        pseudo_intents(arrays, self.request, BUDGET)


class GeneratorSearch(PremiseSearch):
    """Finds the minimal generators within some bounds, each with the rest of its closure."""

    noun = "generators"

    def __init__(
        self,
        context: Context,
        min_support: int = 0,
        max_size: int | None = None,
        max_support: int | None = None,
    ) -> None:
        super().__init__(context, min_support)
        if max_size is not None:
            self.request = self.request._replace(max_size=min(max_size, self.rows.width))
        if max_support is not None:
            self.request = self.request._replace(max_support=max_support)
        self.has_empty_premise = self.request.max_support == len(context.objects)

    def walk(self, arrays: Workspace) -> None:
        generators(arrays, self.request, BUDGET)


class ProperPremiseSearch(GeneratorSearch):
    """Finds the generators that imply something which none of their subsets implies."""

    noun = "implications"

    def __init__(self, context: Context, min_support: int = 0, max_size: int | None = None) -> None:
        super().__init__(context, min_support, max_size)
        self.request = self.request._replace(proper=1)
        self.has_empty_premise = len(self.top.items) > 0
