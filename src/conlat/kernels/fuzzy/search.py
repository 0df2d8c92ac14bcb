"""Close-by-One on grades, with the inherited failures of FCbO (Outrata and Vychodil 2012).

A node's child ``attribute * GRADES + grade`` raises one attribute to that grade and closes. It is
canonical if no later attribute rises, and its own children raise only earlier ones. Children are
visited in rising order, so every concept comes after all the concepts above it.
"""

from typing import Any, NamedTuple

import numpy as np

from conlat.kernels.fuzzy.grades import (
    Table,
    all_hold,
    common_grade,
    copy_key,
    cut_extent,
    derive_extent,
    grade_in,
    set_grade,
)
from conlat.kernels.jit import inline, kernel
from conlat.kernels.simd import VECTOR_BYTES, Buffer, aligned, expect_short_loops, raw

GRADE_BITS = 9
GRADES = 1 << GRADE_BITS
"""More than any grade, and than the one after the top."""

NODE = np.dtype([(name, np.int64) for name in ("next_child", "end_child", "entered")])


class Workspace(NamedTuple):
    """One worker's stacks, with an entry for each open node, and its output."""

    nodes: Any
    intents: Buffer
    extents: Buffer
    failures: Buffer
    """For each attribute, ``blocker * GRADES + grade``: at that grade, the blocker rises too."""
    keys: Buffer
    totals: Buffer


def allocate(table: Table, depths: int, batch: int) -> Workspace:
    """Make a workspace for `depths` open nodes, whose output holds `batch` concepts."""
    return Workspace(
        np.zeros(depths, NODE),
        np.empty(depths * table.words, np.int64),
        aligned(depths * table.height, np.uint8),
        np.empty(depths * table.attributes, np.int32),
        np.empty(batch * table.words, np.int64),
        np.empty(batch, np.int64),
    )


@inline
def last_raised(table: Table, space: Workspace, depth: int, attribute: int) -> int:
    """Find the last attribute, from a given one on, that rises in a node's new child."""
    other, extent = table.attributes - 1, (depth + 1) * table.height
    while other > attribute:
        following = grade_in(table, space.intents, depth * table.words, other) + table.stride
        if all_hold(table, space.extents, extent, other, following):
            break
        other -= 1
    return other


@inline
def close_earlier(table: Table, space: Workspace, depth: int, attribute: int) -> None:
    """Complete a new node's intent, and hand it the failures that hold in all of its subtree."""
    key, extent, failures = depth * table.words, depth * table.height, depth * table.attributes
    for other in range(attribute):
        following = grade_in(table, space.intents, key, other) + table.stride
        if all_hold(table, space.extents, extent, other, following):
            grade = common_grade(table, space.extents, extent, other)
            set_grade(table, space.intents, key, other, grade)
        failure = space.failures[failures - table.attributes + other]
        lasts = failure >> GRADE_BITS > attribute
        space.failures[failures + other] = failure if lasts else table.top + 1


@kernel
def search(context: Table, arrays: Workspace, least: int, budget: int) -> tuple[int, int]:
    """Find the concepts below node 0 whose extents' grades add up to at least `least`.

    Past `budget` it pauses, at a node whose subtree has cost enough to be worth a task. Returns how
    many nodes are still open, and how many concepts were written.
    """
    expect_short_loops()
    table, space = raw(context), raw(arrays)
    derive_extent(table, space.intents, 0, space.extents, 0)
    for attribute in range(table.attributes):
        space.failures[attribute] = table.top + 1
    depth = found = work = 0
    cost = (table.height // VECTOR_BYTES + 2) * (table.attributes + 2)
    while depth >= 0:
        node = space.nodes[depth]
        if node.next_child >= node.end_child:
            depth -= 1
            continue
        if found == len(arrays.totals) or (work > budget and work - node.entered > budget >> 3):
            break
        attribute, key = node.next_child >> GRADE_BITS, depth * table.words
        following = grade_in(table, space.intents, key, attribute) + table.stride
        grade = max(node.next_child & (GRADES - 1), following)
        # What fails at one grade fails at all higher ones.
        node.next_child = (attribute + 1) * GRADES
        failure = depth * table.attributes + attribute
        if grade >= space.failures[failure] & (GRADES - 1):
            continue

        work += cost
        total = cut_extent(table, space.extents, depth * table.height, attribute, grade)
        blocker = table.attributes  # stands for the support, which no subtree regains
        if total >= least or not table.partial:
            blocker = last_raised(table, space, depth, attribute)
        if blocker > attribute:
            space.failures[failure] = blocker * GRADES + grade
            continue

        child, extent = key + table.words, (depth + 1) * table.height
        grade = common_grade(table, space.extents, extent, attribute)
        if attribute * GRADES + grade >= node.end_child:  # it is another task's
            continue
        copy_key(table, space.intents, key, space.intents, child)
        set_grade(table, space.intents, child, attribute, grade)
        close_earlier(table, space, depth + 1, attribute)
        if not table.partial:
            total = derive_extent(table, space.intents, child, space.extents, extent)
        if total < least:
            space.failures[failure] = table.attributes * GRADES + grade
            continue

        copy_key(table, space.intents, child, space.keys, found * table.words)
        space.totals[found] = total
        found += 1
        node.next_child = attribute * GRADES + grade + 1
        depth += 1
        node = space.nodes[depth]
        node.next_child, node.end_child, node.entered = 0, attribute * GRADES, work
    return depth + 1, found
