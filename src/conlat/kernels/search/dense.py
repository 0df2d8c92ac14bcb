"""The dense stage: a row is one vector of bits, and a probe tries 8 attribute sets at once."""

from typing import Any

from conlat.kernels.jit import inline
from conlat.kernels.search.state import (
    AS_BITS,
    AS_LISTS,
    EXCLUDED,
    INTENT,
    ITEMS_PER_VECTOR,
    LIVE,
    SETS_PER_NODE,
    SUBSET_BITS,
    Request,
    Workspace,
)
from conlat.kernels.simd import (
    LANES,
    Vector,
    is_zero,
    lane,
    load,
    lowest_bits,
    or_lanes,
    popcount,
    splat,
    store,
    sum_lanes,
    to_bits,
    trailing_zeros,
    where,
)


@inline
def emit(
    space: Workspace,
    request: Request,
    intent: Vector,
    size: int,
    support: int,
    found: int,
    written: int,
) -> tuple[int, int]:
    """Record a concept if it is within bounds; return the concepts and the items written."""
    if support > request.max_support or size < request.min_size or size > request.max_size:
        return found, written
    if request.output == AS_BITS:
        store(space.found_bits, found * request.root_words, intent)
        space.supports[found] = support
    elif request.output == AS_LISTS:
        at = 0
        while at < size:
            store(space.found_items, written + at, load(space.intent, at))
            at += ITEMS_PER_VECTOR
        space.sizes[found], space.supports[found] = size, support
        written += size
    return found + 1, written


@inline
def extend_intent(space: Workspace, size: int, word: int, bits: int) -> int:
    while bits:
        space.intent[size] = space.names[word * 64 + trailing_zeros(bits)]
        size += 1
        bits &= bits - 1
    return size


@inline
def select_rows(space: Workspace, depth: int, attribute: int) -> int:
    """Begin a dense node's child: note its sets, and select and count its rows."""
    parent, sets = space.nodes[depth], depth * SETS_PER_NODE
    live = load(space.sets, sets + LIVE) & load(space.below, attribute * LANES)
    intent = load(space.sets, sets + INTENT)
    allowed = intent | live | load(space.only, (attribute + 1) * LANES)
    store(space.sets, sets + SETS_PER_NODE + INTENT, intent)
    store(space.sets, sets + SETS_PER_NODE + LIVE, live)
    store(space.sets, sets + SETS_PER_NODE + EXCLUDED, ~allowed)
    word, shift = attribute >> 6, attribute & 63
    count, row, end = 0, parent.first_row, parent.end_row
    while row < end:
        space.selected[count] = row
        count += (space.masks[row * LANES + word] >> shift) & 1
        row += 1
    child = space.nodes[depth + 1]
    child.words, child.first_row, child.size = parent.words, end, parent.size
    return count


@inline
def merge_rows(space: Workspace, node: Any, sets: int, count: int) -> tuple[Vector, Vector]:
    """Give a node its selected rows, merged; return their closure and the useful attributes.

    An attribute of just one row closes to that whole row, so it is of no use if the row holds an
    excluded attribute.
    """
    live, excluded = load(space.sets, sets + LIVE), load(space.sets, sets + EXCLUDED)
    closure, seen, useful = splat(-1), splat(0), splat(0)
    merged = previous = splat(0)
    last, weight, support, index = node.first_row - 1, 0, 0, 0
    is_first = True
    while index < count:
        source = space.selected[index]
        row = load(space.masks, source * LANES)
        is_new = (not is_zero((row ^ previous) & live)) | is_first
        last += is_new
        merged = row & (merged | -is_new)
        weight = (weight & (is_new - 1)) + space.mask_weights[source]
        support += space.mask_weights[source]
        store(space.masks, last * LANES, merged)
        space.mask_weights[last] = weight
        closure &= row
        useful |= row & (seen | -is_zero(row & excluded))
        seen |= row
        previous, is_first = row, False
        index += 1
    node.end_row, node.support = last + 1, support
    return closure, useful


@inline
def probe(
    space: Workspace, node: Any, sets: int, word: int, needs: Vector
) -> tuple[Vector, Vector, Vector, Vector]:
    """Close, in each lane, the node's intent plus the attributes `needs` of one word.

    Returns the supports, and what the closures gain: excluded attributes, live ones in that word,
    and live ones in higher words.
    """
    support = excluded = gained = higher = splat(0)
    pair, first, end = 0, node.first_row, node.end_row
    while pair < node.words:
        support, low, high = splat(0), splat(-1), splat(-1)
        row = first
        while row < end:
            at = row * LANES
            holds = needs & ~space.masks[at + word] == 0
            low &= where(holds, space.masks[at + pair], -1)
            high &= where(holds, space.masks[at + pair + 1], -1)
            support += where(holds, space.mask_weights[row], 0)
            row += 1
        at = sets + pair
        excluded |= low & space.sets[at + EXCLUDED] | high & space.sets[at + EXCLUDED + 1]
        low, high = low & space.sets[at + LIVE], high & space.sets[at + LIVE + 1]
        gained |= low & -(pair == word) | high & -(pair + 1 == word)
        higher |= low & -(pair > word) | high & -(pair >= word)
        pair += 2
    return support, excluded, gained, higher


@inline
def open_dense(
    space: Workspace, request: Request, depth: int, count: int, found: int, written: int
) -> tuple[int, int, int]:
    """Build a node from its selected rows, record its concepts and list its children.

    Returns the concepts and the items written, and the work done.
    """
    node, sets = space.nodes[depth], depth * SETS_PER_NODE
    intent, useful = merge_rows(space, node, sets, count)
    live = load(space.sets, sets + LIVE) & useful & ~intent
    size = node.size
    if request.tracks_intent:
        store(space.sets, sets + EXCLUDED, intent & ~load(space.sets, sets + INTENT))
        words = to_bits(load(space.sets, sets + EXCLUDED) != 0)
        while words:
            word = trailing_zeros(words)
            size = extend_intent(space, size, word, space.sets[sets + EXCLUDED + word])
            words &= words - 1
        node.size = size
    store(space.sets, sets + INTENT, intent)
    store(space.sets, sets + LIVE, live)
    store(space.sets, sets + EXCLUDED, ~(intent | live))
    found, written = emit(space, request, intent, size, node.support, found, written)

    words = to_bits(live != 0)
    if size >= request.max_size or (
        size < request.min_size and size + sum_lanes(popcount(live)) < request.min_size
    ):
        words = 0
    passes, end_child, has_subsets = 0, node.first_child, False
    while words:
        word = trailing_zeros(words)
        words &= words - 1
        surviving = canonical = space.sets[sets + LIVE + word]
        if has_subsets or popcount(surviving) > 3:
            rest, alive, closed = surviving, splat(0), splat(0)
            while rest:
                needs, rest = lowest_bits(rest)
                support, excluded, gained, higher = probe(space, node, sets, word, needs)
                # An attribute that fails here fails in the whole subtree.
                viable = where((support >= request.min_support) & (excluded == 0), needs, 0)
                alive |= viable
                closed |= where((gained & ~(needs | (needs - 1)) | higher) == 0, viable, 0)
                passes += 1
            surviving, canonical = or_lanes(alive), or_lanes(closed)
            space.sets[sets + LIVE + word] = surviving
            space.sets[sets + EXCLUDED + word] = ~(surviving | space.sets[sets + INTENT + word])
        if surviving != 0 and not has_subsets:
            has_subsets = True
            rest = surviving
            for _ in range(SUBSET_BITS):
                rest &= rest - 1
            if canonical & ~rest:
                found, written = emit_subsets(
                    space, request, depth, word, surviving ^ rest, found, written
                )
                passes += 1
            canonical &= rest
        while canonical:
            space.children[end_child] = word * 64 + trailing_zeros(canonical)
            end_child += 1
            canonical &= canonical - 1
    node.end_child = end_child
    return found, written, count + passes * (node.end_row - node.first_row) * node.words


@inline
def emit_subsets(
    space: Workspace, request: Request, depth: int, word: int, lowest: int, found: int, written: int
) -> tuple[int, int]:
    """Record the concepts that add to a node's intent only some of its lowest live attributes."""
    node, sets = space.nodes[depth], depth * SETS_PER_NODE
    lanes = lowest_bits(0xFF)[0]
    in_word = lanes == 1 << word
    intent = load(space.sets, sets + INTENT)
    # Lane i takes the subset of the first three attributes that spells i in binary.
    needs, rest = splat(0), lowest
    for pattern in (0xAA, 0xCC, 0xF0):
        needs |= where(lanes & pattern != 0, rest & -rest, 0)
        rest &= rest - 1
    distinct = (1 << (1 << popcount(lowest ^ rest))) - 1
    extra, wanted = 0, distinct - 1
    while True:
        subsets = needs | extra
        support, excluded, gained, higher = probe(space, node, sets, word, subsets)
        is_closed = (gained ^ subsets) | excluded | higher == 0
        closed = to_bits(is_closed & (support >= request.min_support)) & wanted
        while closed:
            index = trailing_zeros(closed)
            closed &= closed - 1
            added, size = lane(subsets, index), node.size
            if request.tracks_intent:
                size = extend_intent(space, size, word, added)
            found, written = emit(
                space,
                request,
                intent | where(in_word, added, 0),
                size,
                lane(support, index),
                found,
                written,
            )
        extra, wanted = (extra - rest) & rest, distinct
        if extra == 0:
            return found, written
