"""Sets held as words of bits, from some place in a buffer on."""

from conlat.kernels.jit import inline
from conlat.kernels.simd import LANES, Buffer


@inline
def has_bit(words: Buffer, start: int, bit: int) -> bool:
    return (words[start + (bit >> 6)] >> (bit & 63)) & 1 != 0


@inline
def set_bit(words: Buffer, start: int, bit: int) -> None:
    words[start + (bit >> 6)] |= 1 << (bit & 63)


@inline
def round_up(length: int) -> int:
    """Round a number of words up to whole vectors."""
    return (length + LANES - 1) & -LANES
