"""Kernels on families of integer lists, held as ``items[starts[i] : starts[i + 1]]``."""

from conlat.kernels.jit import inline, kernel
from conlat.kernels.simd import Buffer, raw, trailing_zeros


@kernel
def transpose(starts: Buffer, items: Buffer, new_starts: Buffer, new_items: Buffer) -> None:
    """List, in rising order, the lists that hold each item. `new_starts` is zeroed, 2 too long."""
    source, cursor, target = raw(items), raw(new_starts), raw(new_items)
    for at in range(starts[0], starts[-1]):
        cursor[source[at] + 2] += 1
    for item in range(2, len(new_starts)):
        cursor[item] += cursor[item - 1]
    for index in range(len(starts) - 1):
        for at in range(starts[index], starts[index + 1]):
            following = source[at] + 1
            target[cursor[following]] = index
            cursor[following] += 1


@kernel
def take(starts: Buffer, items: Buffer, chosen: Buffer, new_items: Buffer) -> None:
    """Copy the chosen lists, one after another."""
    source, target = raw(items), raw(new_items)
    written = 0
    for index in chosen:
        at, end = starts[index], starts[index + 1]
        while at < end:
            target[written] = source[at]
            written += 1
            at += 1


@kernel
def sums(starts: Buffer, items: Buffer, values: Buffer, totals: Buffer) -> None:
    """Add up the values of each list's items."""
    source, value = raw(items), raw(values)
    for index in range(len(totals)):
        total, at, end = 0, starts[index], starts[index + 1]
        while at < end:
            total += value[source[at]]
            at += 1
        totals[index] = total


@inline
def append_bits(word: int, offset: int, items: Buffer, written: int) -> int:
    """Append ``offset + i`` for each set bit i of a word, and return the new length."""
    while word:
        items[written] = offset + trailing_zeros(word)
        written += 1
        word &= word - 1
    return written


@kernel
def unpack_bits(words: Buffer, starts: Buffer, items: Buffer) -> None:
    """List the set bits of each row of a matrix of words."""
    target = raw(items)
    starts[0] = 0
    for index in range(words.shape[0]):
        written = starts[index]
        for word in range(words.shape[1]):
            written = append_bits(words[index, word], word * 64, target, written)
        starts[index + 1] = written


@kernel
def pack_bits(starts: Buffer, items: Buffer, words: Buffer) -> None:
    """Set, in each row of a zeroed matrix of words, the bits that its list names."""
    for index in range(words.shape[0]):
        for at in range(starts[index], starts[index + 1]):
            words[index, items[at] >> 6] |= 1 << (items[at] & 63)


@inline
def holds(items: Buffer, start: int, end: int, item: int) -> bool:
    """Tell whether the sorted ``items[start:end]`` holds an item."""
    size = end - start
    while size > 1:
        half = size >> 1
        start += half * (items[start + half] <= item)
        size -= half
    return size == 1 and items[start] == item


@kernel
def intersect(
    chosen_starts: Buffer,
    chosen: Buffer,
    starts: Buffer,
    items: Buffer,
    bit_row: Buffer,
    bits: Buffer,
    universe: int,
    scratch: Buffer,
    new_starts: Buffer,
    new_items: Buffer,
) -> int:
    """Intersect, for each list of `chosen`, the sorted lists that it names.

    A long list i is also row ``bit_row[i]`` of `bits`; a short one has -1 there. Returns how many
    intersections were done: fewer than all if `new_items` may not hold the next.
    """
    source, target, common = raw(items), raw(new_items), raw(scratch)
    for index in range(len(chosen_starts) - 1):
        first, last = chosen_starts[index], chosen_starts[index + 1]
        shortest, size = -1, universe + 1
        for at in range(first, last):
            if starts[chosen[at] + 1] - starts[chosen[at]] < size:
                shortest = chosen[at]
                size = starts[shortest + 1] - starts[shortest]
        written = new_starts[index]
        if written + size > len(new_items):
            return index
        if shortest < 0:
            for item in range(universe):
                target[written + item] = item
            written += universe
        elif bit_row[shortest] >= 0:
            for word in range(bits.shape[1]):
                common[word] = -1
            for at in range(first, last):
                row = raw(bits[bit_row[chosen[at]]])
                for word in range(bits.shape[1]):
                    common[word] &= row[word]
            for word in range(bits.shape[1]):
                written = append_bits(common[word], word * 64, target, written)
        else:
            for place in range(starts[shortest], starts[shortest + 1]):
                item, present, at = source[place], True, first
                while present and at < last:
                    other = chosen[at]
                    if bit_row[other] >= 0:
                        present = (bits[bit_row[other], item >> 6] >> (item & 63)) & 1 != 0
                    elif other != shortest:
                        present = holds(source, starts[other], starts[other + 1], item)
                    at += 1
                target[written] = item
                written += present
        new_starts[index + 1] = written
    return len(chosen_starts) - 1


@kernel
def sort_by_columns(starts: Buffer, items: Buffer, order: Buffer, scratch: Buffer) -> None:
    """Sort rows lexicographically, given their columns, by partition refinement.

    `order` starts as 0, 1, 2, ...; `scratch` is zeroed, 5 entries for each row and 5 more.
    """
    rows, source, row_at, state = len(order), raw(items), raw(order), raw(scratch)
    # Row r has a place and a group. Group g has a first place, and is split by column
    # `split_by` into itself and a `twin` that takes the rows holding that column.
    place, group, first, split_by, twin = 0, rows + 1, 2 * rows + 2, 3 * rows + 3, 4 * rows + 4
    for row in range(rows):
        state[place + row] = row
    groups, unused = 1, -1  # emptied groups are chained through `twin`, for reuse
    for column in range(len(starts) - 1):
        for at in range(starts[column], starts[column + 1]):
            row = source[at]
            old = state[group + row]
            front = state[first + old]
            is_last = front + 1 == rows or state[group + row_at[front + 1]] != old
            if state[split_by + old] != column + 1:
                if is_last:
                    continue
                new = groups if unused < 0 else unused
                groups += unused < 0
                unused = unused if unused < 0 else state[twin + unused]
                state[split_by + old], state[twin + old] = column + 1, new
                state[first + new] = front
            other, here = row_at[front], state[place + row]
            row_at[front], row_at[here] = row, other
            state[place + other], state[place + row] = here, front
            state[group + row] = state[twin + old]
            state[first + old] = front + 1
            if is_last:
                state[twin + old], unused = unused, old
