"""Inclusion among sets: of given pairs, and the covers within a whole family."""

from conlat.kernels.jit import inline, kernel
from conlat.kernels.simd import Buffer, raw, trailing_zeros


@kernel
def are_within(
    starts: Buffer, items: Buffer, smaller: Buffer, larger: Buffer, marks: Buffer, answers: Buffer
) -> None:
    """Tell for each i whether list ``smaller[i]`` lies in list ``larger[i]``; `marks` is zeroed."""
    source, mark = raw(items), raw(marks)
    for pair in range(len(answers)):
        small, large = smaller[pair], larger[pair]
        if pair == 0 or large != larger[pair - 1]:
            for at in range(starts[large], starts[large + 1]):
                mark[source[at]] = large + 1
        at, end = starts[small], starts[small + 1]
        while at < end and mark[source[at]] == large + 1:
            at += 1
        answers[pair] = at == end


@kernel
def mark_absent(
    starts: Buffer, items: Buffer, other_starts: Buffer, others: Buffer, is_absent: Buffer
) -> None:
    """Mark the items of each sorted list that the matching sorted list of another family lacks."""
    for index in range(len(starts) - 1):
        place, stop = other_starts[index], other_starts[index + 1]
        for at in range(starts[index], starts[index + 1]):
            while place < stop and others[place] < items[at]:
                place += 1
            is_absent[at] = place == stop or others[place] != items[at]


@kernel
def sign(starts: Buffer, items: Buffer, signatures: Buffer) -> None:
    """Fold each list into one word, so that a superset's word holds its subset's."""
    source = raw(items)
    for index in range(len(signatures)):
        word = 0
        for at in range(starts[index], starts[index + 1]):
            word |= 1 << (source[at] & 63)
        signatures[index] = word


@inline
def is_subset(items: Buffer, at: int, end: int, other: int, stop: int) -> bool:
    """Tell whether one sorted list lies in another."""
    while at < end and end - at <= stop - other and items[other] <= items[at]:
        at += items[other] == items[at]
        other += 1
    return at == end


@kernel
def drop_dominated(
    starts: Buffer,
    items: Buffer,
    signatures: Buffer,
    groups: Buffer,
    members: Buffer,
    is_open: Buffer,
    smallest: bool,
    winners: Buffer,
) -> None:
    """Replace by -1 each open member that holds a winner before it in its group (or lies in one).

    A group's members are sorted lists that rise in size if the `smallest` win, and else fall.
    """
    source, count, rivals, size = raw(items), 0, 0, -1
    for place in range(len(members)):
        own = members[place]
        if place and groups[place] != groups[place - 1]:
            count = rivals = 0
        if starts[own + 1] - starts[own] != size:
            rivals, size = count, starts[own + 1] - starts[own]
        for rival in range(rivals if is_open[place] else 0):
            small, large = (winners[rival], own) if smallest else (own, winners[rival])
            if signatures[small] & ~signatures[large] == 0 and is_subset(
                source, starts[small], starts[small + 1], starts[large], starts[large + 1]
            ):
                members[place] = -1
                break
        winners[count] = own
        count += members[place] >= 0


@inline
def holding(items: Buffer, at: int, end: int, holders: Buffer, offset: int, among: int) -> int:
    """Keep, among 64 sets, those that hold all of ``items[at:end]``."""
    while at < end and among:
        among &= holders[offset + items[at]]
        at += 1
    return among


@kernel
def least_supersets(
    starts: Buffer,
    items: Buffer,
    first_larger: Buffer,
    holders: Buffer,
    first: int,
    stop: int,
    left: Buffer,
    edges: Buffer,
) -> tuple[int, int]:
    """Write a (larger, smaller) edge to each minimal proper superset of sets `first` to `stop`.

    Sets rise in size. For each 64 of them, `holders` has a word for each item. Returns where it
    stopped, early if `edges` may not hold the next set's, and how many it wrote.
    """
    source, bits, words, width = raw(items), raw(holders), len(left), len(holders) // len(left)
    count, written = len(first_larger), 0
    for own in range(first, stop):
        if written + count > len(edges):
            return own, written
        begin = first_larger[own]
        for word in range(begin >> 6, words):
            among = -1 << max(begin - 64 * word, 0)
            among &= ~(-1 << (count - 64 * word)) if count - 64 * word < 64 else -1
            left[word] = holding(source, starts[own], starts[own + 1], bits, word * width, among)
        for word in range(begin >> 6, words):
            while left[word]:
                cover = word * 64 + trailing_zeros(left[word])
                left[word] &= left[word] - 1
                edges[written, 0], edges[written, 1] = cover, own
                written += 1
                at, end, beyond = starts[cover], starts[cover + 1], first_larger[cover]
                for later in range(beyond >> 6, words):
                    if left[later]:
                        among = left[later] & (-1 << max(beyond - 64 * later, 0))
                        left[later] ^= holding(source, at, end, bits, later * width, among)
    return stop, written
