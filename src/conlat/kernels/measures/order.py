"""Walks over a Hasse diagram. Node i's neighbours on one side are ``items[starts[i] : ...]``."""

from typing import NamedTuple

from conlat.kernels.jit import inline, kernel
from conlat.kernels.simd import Buffer, raw


@kernel
def sort_upward(
    starts: Buffer, above: Buffer, waiting: Buffer, order: Buffer, ranks: Buffer
) -> None:
    """List each node after those below it, and rank it by the longest chain down from it.

    `waiting` starts as each node's number of lower covers, and `ranks` as zeros.
    """
    listed = 0
    for node in range(len(order)):
        if waiting[node] == 0:
            order[listed] = node
            listed += 1
    done = 0
    while done < listed:
        node = order[done]
        done += 1
        for at in range(starts[node], starts[node + 1]):
            upper = above[at]
            ranks[upper] = max(ranks[upper], ranks[node] + 1)
            waiting[upper] -= 1
            if waiting[upper] == 0:
                order[listed] = upper
                listed += 1


@kernel
def inherit(starts: Buffer, items: Buffer, order: Buffer, bits: Buffer) -> None:
    """Add to each node's row of bits, in order, the rows of its neighbours."""
    for node in order:
        own = raw(bits[node])
        for at in range(starts[node], starts[node + 1]):
            other = raw(bits[items[at]])
            for word in range(bits.shape[1]):
                own[word] |= other[word]


@kernel
def mark_exceeded(starts: Buffer, items: Buffer, bits: Buffer, is_marked: Buffer) -> None:
    """Mark the nodes whose neighbours, if they have any, share a bit that they lack."""
    for node in range(len(is_marked)):
        if starts[node] < starts[node + 1] and not is_marked[node]:
            for word in range(bits.shape[1]):
                extra, at = ~bits[node, word], starts[node]
                while extra and at < starts[node + 1]:
                    extra &= bits[items[at], word]
                    at += 1
                is_marked[node] |= extra != 0


@kernel
def first_irregular(
    starts: Buffer, items: Buffer, first: int, stop: int, most: int, paths: Buffer
) -> int:
    """Find a node of a lattice with two covers that share no cover, or over `most` that share one.

    Returns -1 if there is none from `first` up to `stop`. `paths` is zeroed.
    """
    for node in range(first, stop):
        covers, pairs, widest = starts[node + 1] - starts[node], 0, 0
        for at in range(starts[node], starts[node + 1]):
            for onward in range(starts[items[at]], starts[items[at] + 1]):
                pairs += paths[items[onward]]
                paths[items[onward]] += 1
                widest = max(widest, paths[items[onward]])
        for at in range(starts[node], starts[node + 1]):
            for onward in range(starts[items[at]], starts[items[at] + 1]):
                paths[items[onward]] = 0
        # In a lattice two elements share at most one cover, so no pair was counted twice.
        if 2 * pairs < covers * (covers - 1) or widest > most:
            return node
    return -1


class Chains(NamedTuple):
    """A partition into chains, and the search for a way to join two of them. -1 is "none"."""

    next_up: Buffer
    next_down: Buffer
    found_by: Buffer
    """A node below this one that could have it as its next."""
    origin: Buffer
    """The top of a chain, from which the search came to look for this node's next."""
    queue: Buffer
    """Pairs: a node whose upper covers are to be tried, and the node that they are tried for."""


@inline
def _relink(chains: Chains, upper: int) -> None:
    while upper >= 0:
        lower = chains.next_down[upper] = chains.found_by[upper]
        upper, chains.next_up[lower] = chains.next_up[lower], upper


@kernel
def join_chains(starts: Buffer, above: Buffer, arrays: Chains) -> int:
    """Search from the tops of all chains at once for augmenting paths; return how many were used.

    This is bipartite matching on all comparable pairs, which are walked but never listed.
    """
    chains, queued, done, joined = raw(arrays), 0, 0, 0
    for node in range(len(starts) - 1):
        chains.found_by[node] = chains.origin[node] = -1
        if chains.next_up[node] < 0:
            chains.origin[node] = chains.queue[queued] = chains.queue[queued + 1] = node
            queued += 2
    while done < queued:
        node, seeker = chains.queue[done], chains.queue[done + 1]
        done += 2
        origin = chains.origin[seeker]
        for at in range(starts[node], starts[node + 1]):
            if chains.next_up[origin] < 0 and chains.next_down[above[at]] < 0:
                chains.found_by[above[at]] = seeker
                _relink(chains, above[at])
                joined += 1
        if chains.next_up[origin] >= 0:
            continue
        for at in range(starts[node], starts[node + 1]):
            upper = above[at]
            if chains.found_by[upper] < 0:
                rival = chains.next_down[upper]
                chains.found_by[upper], chains.origin[rival] = seeker, origin
                chains.queue[queued] = chains.queue[queued + 1] = rival
                chains.queue[queued + 2], chains.queue[queued + 3] = upper, seeker
                queued += 4
    return joined
