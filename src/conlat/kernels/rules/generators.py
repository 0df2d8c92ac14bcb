"""Minimal generators: the sets that have more objects once any one attribute is dropped.

Every subset of a generator is one, and the walk meets subsets first. So the trie holds all
generators so far, and a level's *active* nodes are its own set with one attribute dropped.
"""

from typing import Any

from conlat.kernels.bits import has_bit, set_bit
from conlat.kernels.jit import inline, kernel
from conlat.kernels.rules.state import NO_WITNESS, Request, Workspace
from conlat.kernels.rules.tree import close, descend, emit, has_room, keep, probe
from conlat.kernels.rules.trie import find_child, make_child, store_gain
from conlat.kernels.simd import LANES, load, or_lanes, raw, splat


@inline
def least_subset_support(space: Workspace, mask: int, depth: int, attribute: int) -> int:
    """List a candidate's subsets after its level's. Return 0 if one of them is no generator."""
    level = space.levels[depth]
    least = space.nodes[level.node].support
    space.active_nodes[level.active + depth] = level.node
    for place in range(level.active - depth, level.active):
        subset = find_child(space, mask, space.active_nodes[place], attribute)
        if subset < 0:
            return 0
        space.active_nodes[place + depth] = subset
        least = min(least, space.nodes[subset].support)
    return least


@inline
def output(space: Workspace, request: Request, depth: int, attribute: int, support: int) -> None:
    """Output a generator, unless it must be a proper premise and is none."""
    words, premise, given = request.words, space.known, space.done
    for word in range(words):
        premise[word] = 0
    for below in range(1, depth + 2):
        member = space.levels[below].attribute if below <= depth else attribute
        set_bit(premise, 0, member)
    for word in range(words):
        given[word] = premise[word]
    if request.proper:
        for place in range(space.levels[depth].active, space.levels[depth].active + depth + 1):
            at = space.nodes[space.active_nodes[place]].gain
            while space.gains[at] >= 0:
                given[space.gains[at]] |= space.gains[at + 1]
                at += 2
    news = 0
    for word in range(words):
        if support:
            given[word] = space.closure[word] & ~given[word]
            news |= given[word]
        else:
            unused = max(64 * (word + 1) - request.attributes, 0)
            news |= ~given[word] << unused
    if news or not request.proper:
        emit(space, words, premise, given, support)


@inline
def drop_absent(space: Workspace, child: Any) -> None:
    """Keep only the candidates that one of a level's rows holds: in sparse data, very few."""
    heap, written = space.heap, child.first
    for word in range((child.attribute >> 6) + 1):
        held = splat(0)
        for at in range(0, child.height, LANES):
            held |= load(heap, child.rows + word * child.stride + at)
        space.fresh[word] = or_lanes(held)
    for at in range(child.first, child.last, 2):
        heap[written] = heap[at]
        written += 2 * has_bit(space.fresh, 0, heap[at])
    child.last = written


@kernel
def generators(arrays: Workspace, request: Request, budget: int) -> None:
    """Walk on until the budget is spent, a buffer is nearly full, or the depth is -1.

    A generator's conclusion is the rest of its closure. Where the support is 0, the set output as
    the conclusion is the conclusion's complement.
    """
    space, words, mask = raw(arrays), request.words, len(arrays.table) - 2
    depth = space.tally[0].depth
    while depth >= 0 and budget > 0:
        level = space.levels[depth]
        if level.cursor == level.last or depth == request.max_size:
            depth -= 1
            continue
        attribute = space.heap[level.cursor]
        level.cursor += 2
        support, blocks = probe(space, words, level, attribute)
        budget -= 16 * (1 + depth) + level.height // LANES + words * (1 + 4 * blocks)
        if not request.min_support <= support < space.nodes[level.node].support:
            continue
        if support >= least_subset_support(space, mask, depth, attribute):
            continue
        if support:
            close(space, words, level, attribute, blocks)
        if support <= request.max_support:
            output(space, request, depth, attribute, support)
        if support and depth + 1 < request.max_size:
            node = make_child(space, mask, level.node, attribute)
            space.nodes[node].support = support
            if request.proper:
                space.nodes[node].gain = store_gain(space, words, space.closure)
            has_child = descend(space, words, depth, attribute, blocks)
            keep(space, level, attribute, NO_WITNESS)
            if has_child:
                depth += 1
                space.levels[depth].node, space.levels[depth].active = node, level.active + depth
                if request.min_support and words > 2:
                    drop_absent(space, space.levels[depth])
        if not has_room(arrays, request, depth):
            break
    space.tally[0].depth = depth
