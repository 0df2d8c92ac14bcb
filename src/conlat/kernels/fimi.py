"""Parses lines of plain numbers, or of words."""

from conlat.kernels.jit import kernel
from conlat.kernels.simd import Buffer, raw


@kernel
def parse_numbers(text: Buffer, starts: Buffer, numbers: Buffer) -> int:
    """Append each line's numbers from ``starts[0]`` on, and return how many lines there were.

    The text ends with a line feed. Returns -1 unless it holds only blanks and numbers of up to 9
    digits with no leading zero, whose values tell their spelling.
    """
    chars, target = raw(text), raw(numbers)
    lines = value = digits = 0
    written, is_odd = starts[0], False
    for at in range(len(text)):
        # The lengths of numbers follow no pattern, so only a line's end is worth a branch.
        char = chars[at] + 0
        is_digit = (char >= 48) & (char <= 57)
        is_odd |= is_digit & ((digits == 9) | ((digits == 1) & (value == 0)))
        target[written] = value
        written += (digits > 0) & (not is_digit)
        value, digits = (10 * value + char - 48) * is_digit, (digits + 1) * is_digit
        if (char != 32) & (not is_digit):
            if char == 10:
                lines += 1
                starts[lines] = written
            elif char != 9 and (char != 13 or chars[at + 1] != 10):
                return -1
    return -1 if is_odd else lines


@kernel
def split_words(text: Buffer, bounds: Buffer, line_ends: Buffer) -> int:
    """List the start and the end of each word in turn, and how many words end by each line feed.

    Returns the length of `bounds`, which has room for one more than the text has bytes.
    """
    chars, target = raw(text), raw(bounds)
    written = lines = 0
    for at in range(len(text)):
        char = chars[at]
        is_blank = (char <= 32) & ((char >= 28) | ((char >= 9) & (char <= 13)))  # as in str.split
        target[written] = at
        written += is_blank == (written & 1)
        if char == 10:
            line_ends[lines] = written >> 1
            lines += 1
    return written
