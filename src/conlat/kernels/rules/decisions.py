"""What large extents have in common in a second context, without listing their rows."""

from conlat.kernels.jit import kernel
from conlat.kernels.simd import LANES, Buffer, load, or_lanes, raw, splat


@kernel
def count_shared(
    starts: Buffer,
    items: Buffer,
    columns: Buffer,
    lacking: Buffer,
    words: int,
    alive: Buffer,
    counts: Buffer,
) -> None:
    """Count, for the extent of each list of `columns`, the sets of `lacking` that it avoids.

    Both hold sets of rows, each of `words` words, a multiple of a vector. `alive` has an entry for
    each set of `lacking`. Most extents meet them all within the first vector.
    """
    source, own, other, left = raw(items), raw(columns), raw(lacking), raw(alive)
    for index in range(len(counts)):
        count, word = len(alive), 0
        for place in range(count):
            left[place] = place * words
        while count and word < words:
            extent = splat(-1)
            for at in range(starts[index], starts[index + 1]):
                extent = extent & load(own, source[at] * words + word)
            kept = 0
            for place in range(count):
                left[kept] = left[place]
                kept += or_lanes(extent & load(other, left[place] + word)) == 0
            count, word = kept, word + LANES
        counts[index] = count
