"""The searches for pseudo-intents, minimal generators and proper premises, as jobs."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np

from conlat.core.concepts import Enumeration
from conlat.core.context import Context
from conlat.core.sets import Lists, words_for
from conlat.kernels.rules.basis import assume, pseudo_intents
from conlat.kernels.rules.generators import generators
from conlat.kernels.rules.state import Request, Workspace
from conlat.rules.families import reading_order, renumbered
from conlat.rules.implications import Implications
from conlat.rules.walker import Walker
from conlat.runtime.job import Chunk, Step, Task
from conlat.theories.classical.prepare import prepare

BUDGET = 4_000_000
_EMPTY_PREMISE: Task = (0,)
_WALK_ON: Task = (1,)


class PremiseSearch(Enumeration):
    """One walk over the sets that at least `min_support` objects have.

    Each step builds on all before it, and that state is in the workspace. So unlike other jobs,
    this must run on one worker.
    """

    noun = "implications"

    def __init__(self, context: Context, min_support: int = 0) -> None:
        self.context, self.min_support = context, min(min_support, len(context.objects) + 1)
        self.rows, self.weights, codes = prepare(context.rows, min_support, merge_columns=False)
        width = self.rows.width
        self.attributes = np.argsort(codes)[len(codes) - width :]
        """The attribute that each code stands for."""
        is_common = np.bincount(self.rows.items, minlength=width) == len(self.rows)
        self.top = Lists.single(np.flatnonzero(is_common), width)
        self.has_empty_premise = bool(is_common.any())
        self.request = Request(
            width, words_for(width), self.min_support, len(context.objects), width, 0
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
            objects = len(self.context.objects)
            listed = self.top.items.tolist() if objects else []
            chunk: tuple[list[int], ...] = [objects], [0], [], [len(listed)], listed
            return Step(1, tuple(np.array(values, np.int32) for values in chunk))
        self.walk(workspace.make_room())
        found = workspace.drain()
        return Step(len(found[0]), found, [] if workspace.is_done else [_WALK_ON])

    def wrap(self, chunk: Chunk) -> Implications:
        supports, *sides = chunk or np.zeros((5, 0), np.int32)
        width = len(self.context.attributes)
        premises, listed = (
            renumbered(Lists.from_sizes(sizes, items, self.rows.width), self.attributes, width)
            for sizes, items in (sides[:2], sides[2:])
        )
        found = Implications(
            self.context.attributes, premises, listed, supports == 0, self.context, supports
        )
        found.about = {"min_support": self.min_support}
        return found.take(reading_order(premises))


class BasisSearch(PremiseSearch):
    """Finds the canonical basis (Guigues and Duquenne).

    Given `implied`, the attributes that each attribute is known to imply, it finds the basis
    relative to that knowledge (Stumme).
    """

    def __init__(
        self, context: Context, min_support: int = 0, implied: Lists | None = None
    ) -> None:
        super().__init__(context, min_support)
        self.implied = implied

    def workspace(self) -> Walker:
        walker = super().workspace()
        if self.implied is not None:
            coded = self.implied.take(self.attributes).take_items(self.attributes)
            assume(walker.make_room(len(coded) + 1), coded.bits().words)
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
