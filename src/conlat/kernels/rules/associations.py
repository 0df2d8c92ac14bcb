"""What association rules need besides generators and a lattice."""

from conlat.kernels.jit import kernel
from conlat.kernels.simd import LANES, Buffer, load, popcount, raw, splat, sum_lanes


@kernel
def reach(
    cover_starts: Buffer,
    covers: Buffer,
    supports: Buffer,
    origins: Buffer,
    floors: Buffer,
    is_seen: Buffer,
    starts: Buffer,
    reached: Buffer,
    enough: int,
) -> int:
    """List, for each origin, itself and the concepts below it whose support is at least its floor.

    An origin of -1 has none. Returns how many origins were done when `enough` were listed.
    `reached` has room for that many and every concept once more; `is_seen` is zeroed, and left so.
    """
    end = 0
    for index in range(len(origins)):
        if end >= enough:
            return index
        cursor, reached[end] = end, origins[index]
        end += origins[index] >= 0
        while cursor < end:
            for at in range(cover_starts[reached[cursor]], cover_starts[reached[cursor] + 1]):
                lower = covers[at]
                if supports[lower] >= floors[index] and not is_seen[lower]:
                    is_seen[lower], reached[end] = 1, lower
                    end += 1
            cursor += 1
        for at in range(starts[index], end):
            is_seen[reached[at]] = 0
        starts[index + 1] = end
    return len(origins)


@kernel
def count_holders(starts: Buffer, items: Buffer, columns: Buffer, words: int, out: Buffer) -> None:
    """Count the objects that have each non-empty set. A column has `words`, whole vectors."""
    bits, members = raw(columns), raw(items)
    for index in range(len(out)):
        total = splat(0)
        for word in range(0, words, LANES):
            common = splat(-1)
            for at in range(starts[index], starts[index + 1]):
                common &= load(bits, members[at] * words + word)
            total += popcount(common)
        out[index] = sum_lanes(total)
