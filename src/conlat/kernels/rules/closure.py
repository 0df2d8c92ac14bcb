"""Closing sets under given implications, by LinClosure (Beeri and Bernstein)."""

from typing import NamedTuple

from conlat.kernels.jit import inline, kernel
from conlat.kernels.simd import Buffer, raw


class Theory(NamedTuple):
    user_starts: Buffer
    """With `users`: for each attribute, and last for the empty set, the rules that wait for it."""
    users: Buffer
    conclusion_starts: Buffer
    conclusions: Buffer
    is_complement: Buffer
    """Whether a rule concludes every attribute but those listed."""


class Scratch(NamedTuple):
    waiting: Buffer
    """For each rule, how many attributes of its premise are missing; restored after each set."""
    marks: Buffer
    """For each attribute, the bits below; zeroed after each set."""


HELD, WANTED = 1, 2


@inline
def add(marks: Buffer, items: Buffer, end: int, wanted: int, item: int) -> tuple[int, int]:
    if marks[item] & HELD:
        return end, wanted
    items[end] = item
    marks[item] |= HELD
    return end + 1, wanted - (marks[item] & WANTED != 0)


@kernel
def close_sets(
    rules: Theory,
    scratch: Scratch,
    starts: Buffer,
    members: Buffer,
    goal_starts: Buffer,
    goals: Buffer,
    new_starts: Buffer,
    new_items: Buffer,
    budget: int,
) -> int:
    """Close each set, unsorted, but stop early once it holds its goal, if that is not empty.

    Returns how many sets were done within the budget and the room in `new_items`.
    """
    theory, (waiting, marks), items = raw(rules), raw(scratch), raw(new_items)
    width = len(scratch.marks)
    for index in range(len(starts) - 1):
        first = end = new_starts[index]
        if budget < 0 or first + width > len(new_items):
            return index
        for at in range(goal_starts[index], goal_starts[index + 1]):
            marks[goals[at]] = WANTED
        wanted = goal_starts[index + 1] - goal_starts[index] or -1
        for at in range(starts[index], starts[index + 1]):
            end, wanted = add(marks, items, end, wanted, members[at])
        cursor = first - 1  # stands for the empty set
        while cursor < end and wanted != 0 and end - first < width:
            item = items[cursor] if cursor >= first else width
            cursor += 1
            budget -= 4 + theory.user_starts[item + 1] - theory.user_starts[item]
            for place in range(theory.user_starts[item], theory.user_starts[item + 1]):
                rule = theory.users[place]
                waiting[rule] -= 1
                if waiting[rule] > 0 or end - first == width:
                    continue
                start, stop = theory.conclusion_starts[rule], theory.conclusion_starts[rule + 1]
                budget -= stop - start
                if not theory.is_complement[rule]:
                    for at in range(start, stop):
                        end, wanted = add(marks, items, end, wanted, theory.conclusions[at])
                    continue
                budget -= width
                for other in range(width):
                    if start < stop and theory.conclusions[start] == other:
                        start += 1
                    else:
                        end, wanted = add(marks, items, end, wanted, other)
        for at in range(first - 1, cursor):
            item = items[at] if at >= first else width
            for place in range(theory.user_starts[item], theory.user_starts[item + 1]):
                waiting[theory.users[place]] += 1
        for at in range(first, end):
            marks[items[at]] = 0
        for at in range(goal_starts[index], goal_starts[index + 1]):
            marks[goals[at]] = 0
        new_starts[index + 1] = end
    return len(starts) - 1
