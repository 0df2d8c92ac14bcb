"""The order among any concepts of any theory, from their sets alone."""

from collections.abc import Sequence

import numpy as np

from conlat.core.concepts import Concepts
from conlat.core.records import Part
from conlat.core.sets import Lists, Sets, as_buffer, words_for
from conlat.kernels import order as kernels
from conlat.runtime import memory
from conlat.runtime.gather import gather
from conlat.runtime.job import Controls, Job, Step, Task
from conlat.runtime.runner import Run
from conlat.runtime.spans import spans

_WORDS_PER_STEP = 1 << 18
_PAIRS = 1 << 18
_PAIRS_PER_RIVAL, _MOST_RIVALS = 1024, 1 << 22
"""The pairs that bits compare while lists compare one; and the most that lists compare."""


def are_within(sets: Sets, smaller: np.ndarray, larger: np.ndarray) -> np.ndarray:
    """Tell for each i whether set ``smaller[i]`` of a family lies within set ``larger[i]``."""
    answers = np.empty(len(smaller), bool)
    if isinstance(sets, Lists):
        pairs = as_buffer(smaller, np.int64), as_buffer(larger, np.int64)
        kernels.are_within(sets.starts, sets.items, *pairs, np.zeros(sets.width, np.int64), answers)
        return answers
    for start in range(0, len(smaller), _PAIRS):
        some = slice(start, start + _PAIRS)
        extra = sets.words.take(smaller[some], 0) & ~sets.words.take(larger[some], 0)
        answers[some] = np.bitwise_or.reduce(np.ascontiguousarray(extra.T)) == 0
    return answers


def renumbered_edges(edges: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    """Give the ends of edges new numbers, and drop the edges with an end numbered -1."""
    edges = numbers.take(edges)
    return edges.compress((edges[:, 0] | edges[:, 1]) >= 0, 0)


def signatures(sets: Lists) -> np.ndarray:
    """Fold each set into one word, which rules out most pairs before their items are compared."""
    words = np.empty(len(sets), np.int64)
    kernels.sign(sets.starts, sets.items, words)
    return words


def undominated(
    sets: Sets, groups: np.ndarray, members: np.ndarray, asked: int, *, smallest: bool
) -> np.ndarray:
    """Tell which of the first `asked` members are minimal sets of their group, or maximal ones."""
    distinct, members = np.unique(members, return_inverse=True)
    family = sets.lists(distinct).sorted()
    sizes = family.sizes[members]
    order = np.argsort((groups.astype(np.int64) << 32) + (sizes if smallest else -sizes))
    ranked = members[order]
    kernels.drop_dominated(
        family.starts, family.items, signatures(family), groups[order].astype(np.int64),
        ranked, order < asked, smallest, np.empty_like(ranked),
    )  # fmt: skip
    members[order] = ranked
    return members[:asked] >= 0


class Inclusions(Job):
    """Finds the covers of inclusion in any family, as (larger, smaller) rows.

    It compares each set with 64 others at a time, so its cost grows as the square of their number.
    """

    noun = "concepts linked"

    def __init__(self, sets: Lists) -> None:
        self.total = count = len(sets)
        self.order = np.argsort(sets.sizes, kind="stable").astype(np.int32)
        """The sets by rising size, which is the order in which their supersets are found."""
        columns = sets.take(self.order).transpose()
        # A rare item rules out most sets at once, so it is tried first.
        used = np.argsort(columns.sizes, kind="stable")[np.count_nonzero(columns.sizes == 0) :]
        memory.require(
            16 * len(used) * words_for(count), f"The order of {count:,} concepts", "Ask for fewer."
        )
        columns = columns.take(used)
        self._sets, self._holders = columns.transpose(), columns.bits().words.T.flatten()
        self._first_larger = np.searchsorted(self._sets.sizes, self._sets.sizes, "right")

    def start(self) -> Sequence[Task]:
        return spans(0, len(self._sets), _WORDS_PER_STEP // words_for(len(self._sets)) + 1)

    def workspace(self) -> tuple[np.ndarray, np.ndarray]:
        edges = np.empty((2 * len(self._sets) + (1 << 16), 2), np.int32)
        return np.empty(words_for(len(self._sets)), np.int64), edges

    def run(self, task: Task, workspace: tuple[np.ndarray, np.ndarray], keep: bool) -> Step:
        (first, stop), (left, edges), sets = task, workspace, self._sets
        reached, written = kernels.least_supersets(
            sets.starts, sets.items, self._first_larger, self._holders, first, stop, left, edges
        )
        rest = [(reached, stop)] * (reached < stop)
        return Step(reached - first, (self.order[edges[:written]],), rest)


def _sparse_covers(sets: Lists) -> np.ndarray | None:
    """Compare each set just with those that hold its rarest item; None if they are too many."""
    sizes, holders = sets.sizes, sets.transpose()
    filled, empty = np.flatnonzero(sizes), np.flatnonzero(sizes == 0)
    counts, rarest = np.divmod(
        np.minimum.reduceat(holders.sizes[sets.items] << 32 | sets.items, sets.starts[filled]),
        1 << 32,
    )
    if len(empty) > 1 or counts.sum() > min(len(sets) ** 2 // _PAIRS_PER_RIVAL, _MOST_RIVALS):
        return None
    rivals = holders.take(rarest)
    smaller, larger = filled[rivals.owners], rivals.items
    is_above = (sizes[larger] > sizes[smaller]) & are_within(sets, smaller, larger)
    smaller, larger = smaller[is_above], larger[is_above]
    edges = np.column_stack([larger, smaller])
    edges = edges[undominated(sets, smaller, larger, len(larger), smallest=True)]
    is_minimal = sizes > 0
    is_minimal[larger] = False
    minimal = np.flatnonzero(is_minimal)
    from_empty = [np.column_stack([minimal, np.full_like(minimal, least)]) for least in empty]
    return np.concatenate([*from_empty, edges], dtype=np.int32)


def inclusion_covers(sets: Lists, controls: Controls | None = None) -> np.ndarray:
    """List (larger, smaller) for each two sets with none between. Equal sets are not compared."""
    if len(sets) > _PAIRS_PER_RIVAL and (found := _sparse_covers(sets)) is not None:
        return found
    run = Run(Inclusions(sets), (controls or Controls()).unbounded)
    (edges,) = gather(run, Inclusions.noun) or (np.empty((0, 2), np.int32),)
    return edges


def induced_covers(concepts: Concepts, controls: Controls | None = None) -> np.ndarray:
    """Return the (lower, upper) covers of the order among any concepts of any theory.

    ``Lattice(concepts, induced_covers(concepts))`` is their diagram. The cost grows as the square
    of their number, so this suits up to some hundred thousand.
    """
    # Either side gives the order, except that triadic concepts are compared by extent alone.
    fields = concepts.set_fields if len(concepts.set_fields) == 2 else ("extent",)
    sides = [[part for part in concepts.parts if part.field == field] for field in fields]
    parts = min(sides, key=lambda side: sum(len(part.names) for part in side))
    columns = Lists.concatenate([_crisp(concepts, part).transpose() for part in parts])
    edges = inclusion_covers(columns.transpose(), controls)
    return edges[:, ::-1].copy() if parts[0].grows_upward else edges


def _crisp(concepts: Concepts, part: Part) -> Lists:
    """Return one part as plain sets; a graded member stands for each degree that it reaches."""
    sets, degrees = concepts.members(part, slice(None))
    if degrees is None:
        return sets
    levels = [sets.select(degrees >= level).transpose() for level in np.unique(degrees)]
    return Lists.concatenate(levels).transpose() if levels else sets
