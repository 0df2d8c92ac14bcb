"""The canonical basis: Close-by-One over intents and pseudo-intents.

A candidate is closed in the context first. Only if that adds something is it also closed under the
implications found so far; if those fall short of the context, it has reached a pseudo-intent.

The implications sit in a trie. A level lists the *active* nodes, whose paths lie within its intent,
so closing looks only at implications that the new attributes complete, however many others exist.
"""

from typing import Any

from conlat.kernels.bits import set_bit
from conlat.kernels.jit import inline, kernel
from conlat.kernels.rules.state import EVERYTHING, FOLD, NO_GAIN, NO_WITNESS, Request, Workspace
from conlat.kernels.rules.tree import close, descend, emit, has_room, keep, probe
from conlat.kernels.rules.trie import find_child, make_child, store_gain
from conlat.kernels.simd import (
    LANES,
    Buffer,
    leading_zeros,
    load,
    popcount,
    raw,
    to_bits,
    trailing_zeros,
)

# How closing ends, unless with a witness: an attribute gained above the candidate's own.
UNDECIDED, CLOSED, PSEUDO_CLOSED = -1, -2, -3
UNSUPPORTED = 1 << 31
"""A witness above every attribute: the set implies them all, and so does each of its supersets."""


@inline
def fire(space: Workspace, at: int, attribute: int, lacking: int) -> tuple[int, int]:
    """Add a conclusion to `known`. Return the verdict, and how many attributes it still lacks."""
    if at == EVERYTHING:
        return UNSUPPORTED, lacking
    while space.gains[at] >= 0:
        word = space.gains[at]
        gained = space.gains[at + 1] & ~space.known[word]
        highest = 64 * word + 63 - leading_zeros(gained)
        if (gained != 0) & (highest > attribute):
            return highest, lacking
        space.known[word] |= gained
        lacking -= popcount(gained)
        at += 2
    return UNDECIDED if lacking else CLOSED, lacking


@inline
def mask_place(words: int, entry: int, word: int) -> int:
    """Find a word of an active node's mask."""
    return (entry & -LANES) * min(words, FOLD) + (word & (FOLD - 1)) * LANES + (entry & (LANES - 1))


@inline
def activate(space: Workspace, words: int, entry: int, node: int) -> bool:
    """Write a node into the active list, and tell whether it has children."""
    folds, children, word = min(words, FOLD), 0, 0
    space.active_nodes[entry] = node
    while word < folds:
        bits = space.children[node * folds + word]
        space.active_children[mask_place(words, entry, word)] = bits
        children |= bits
        word += 1
    return children != 0


@inline
def visit(
    space: Workspace, walk: Any, entry: int, word: int, among: int, end: int, lacking: int
) -> tuple[int, int, int]:
    """Activate and fire an active node's children among the attributes of one word."""
    words, mask, attribute = walk
    bits = space.active_children[mask_place(words, entry, word)] & among
    while bits:
        child = find_child(space, mask, space.active_nodes[entry], 64 * word + trailing_zeros(bits))
        bits &= bits - 1
        if child < 0:
            continue
        if lacking > 0 and space.nodes[child].gain != NO_GAIN:
            verdict, lacking = fire(space, space.nodes[child].gain, attribute, lacking)
            if verdict != UNDECIDED:
                return verdict, end, lacking
        end += activate(space, words, end, child)
    return UNDECIDED, end, lacking


@inline
def derive(
    space: Workspace, words: int, mask: int, base: Any, attribute: int, lacking: int
) -> tuple[int, int]:
    """Close `known`, which extends a level's intent, under the trie; stop once nothing is lacking.

    Every active node has been tried with the attributes in `done`. A negative `lacking` says that
    `known` is closed already. Returns the verdict and the new end of the active nodes.
    """
    walk, end, word = (words, mask, attribute), base.active, 0
    while word < words:
        space.done[word] = space.heap[base.intent + word]
        word += 1
    while True:
        word = attribute >> 6
        while word >= 0 and space.known[word] == space.done[word]:
            word -= 1
        if word < 0:
            return PSEUDO_CLOSED, end
        fresh, space.done[word] = space.known[word] & ~space.done[word], space.known[word]
        newcomer, block = end, 0
        while block < newcomer:
            in_use = ~(-1 << min(newcomer - block, LANES))
            children = load(space.active_children, mask_place(words, block, word))
            hits = to_bits(children & fresh != 0) & in_use
            while hits:
                entry = block + trailing_zeros(hits)
                hits &= hits - 1
                verdict, end, lacking = visit(space, walk, entry, word, fresh, end, lacking)
                if verdict != UNDECIDED:
                    return verdict, end
            block += LANES
        while newcomer < end:
            word = attribute >> 6
            while word >= 0:
                among = space.done[word]
                verdict, end, lacking = visit(space, walk, newcomer, word, among, end, lacking)
                if verdict != UNDECIDED:
                    return verdict, end
                word -= 1
            newcomer += 1


@inline
def judge(
    space: Workspace, words: int, mask: int, depth: int, attribute: int, lacking: int
) -> tuple[int, int]:
    """Close a candidate under the trie, into `known`. Return the verdict and the nodes met.

    Levels list their active nodes only now, since many never need them.
    """
    tally = space.tally[0]
    while True:
        base, is_candidate = space.levels[tally.settled], tally.settled == depth
        level = space.levels[min(tally.settled + 1, depth)]
        added, word = attribute if is_candidate else level.attribute, 0
        while word < words:
            space.known[word] = space.heap[level.intent + word]
            word += 1
        set_bit(space.known, 0, added)
        verdict, end = derive(space, words, mask, base, added, lacking if is_candidate else -1)
        if is_candidate:
            return verdict, end
        for word in range(min(words, FOLD)):  # the place of its own node
            space.active_children[mask_place(words, end, word)] = 0
        level.active = end + 1
        tally.settled += 1


@inline
def remember(
    space: Workspace, words: int, mask: int, depth: int, attribute: int, gain: int
) -> None:
    """Enter the implication of the current path and one more attribute."""
    first = depth
    while space.levels[first].node < 0:
        first -= 1
    for above in range(first, depth + 1):
        level, below = space.levels[above], space.levels[above + 1]
        edge = below.attribute if above < depth else attribute
        below.node = make_child(space, mask, level.node, edge)
        set_bit(space.children, level.node * min(words, FOLD), edge & (64 * FOLD - 1))
        activate(space, words, level.active - 1, level.node)
    space.nodes[space.levels[depth + 1].node].gain = gain


@inline
def record(
    space: Workspace, words: int, mask: int, depth: int, attribute: int, support: int
) -> int:
    """Output and remember that `known` implies `closure`. Return the verdict after firing that."""
    gain = EVERYTHING
    if support:
        for word in range(words):
            space.fresh[word] = space.closure[word] & ~space.heap[space.levels[depth].intent + word]
        gain = store_gain(space, words, space.fresh)
    remember(space, words, mask, depth, attribute, gain)
    for word in range(words):
        space.fresh[word] = (
            space.closure[word] & ~space.known[word] if support else space.known[word]
        )
    emit(space, words, space.known, space.fresh, support)
    return fire(space, gain, attribute, -1)[0]


@kernel
def assume(arrays: Workspace, attributes: Buffer, implied: Any) -> None:
    """Take as known, before the walk, that some attributes each imply a row of words."""
    space, mask = raw(arrays), len(arrays.table) - 2
    for index in range(len(attributes)):
        gain = store_gain(space, implied.shape[1], implied[index])
        remember(space, implied.shape[1], mask, 0, attributes[index], gain)


@kernel
def pseudo_intents(arrays: Workspace, request: Request, budget: int) -> None:
    """Walk on until the budget is spent, a buffer is nearly full, or the depth is -1.

    Where the support is 0, the set output as the conclusion is the conclusion's complement.
    """
    space, words, mask = raw(arrays), request.words, len(arrays.table) - 2
    heap, tally = space.heap, space.tally[0]
    depth = tally.depth
    while depth >= 0 and budget > 0:
        level = space.levels[depth]
        if level.cursor == level.last:
            depth -= 1
            tally.settled = min(tally.settled, depth)
            continue
        attribute, verdict = heap[level.cursor], heap[level.cursor + 1]
        level.cursor += 2
        if verdict != NO_WITNESS:
            keep(space, level, attribute, verdict)
            continue
        support, blocks = probe(space, words, level, attribute)
        budget -= 16 + level.height // LANES + words * (1 + 4 * blocks)
        if support < request.min_support:
            continue
        if support:
            lacking = close(space, words, level, attribute, blocks) - 1
        else:
            lacking = request.attributes - 1
            for word in range(words):
                lacking -= popcount(heap[level.intent + word])
        verdict = CLOSED
        if lacking:
            verdict, met = judge(space, words, mask, depth, attribute, lacking)
            budget -= met * words
        has_written = verdict == PSEUDO_CLOSED
        if has_written:
            verdict = record(space, words, mask, depth, attribute, support)
        if verdict < 0 and support:
            has_child = descend(space, words, depth, attribute, blocks)
            keep(space, level, attribute, NO_WITNESS)
            depth += has_child
            has_written |= has_child
        elif 0 <= verdict < level.attribute:
            keep(space, level, attribute, verdict)
        if has_written and not has_room(arrays, request, depth):
            break
    tally.depth = depth
