"""Parses lines of plain numbers."""

from conlat.kernels.jit import kernel
from conlat.kernels.simd import Buffer, raw


@kernel
def parse_numbers(text: Buffer, starts: Buffer, numbers: Buffer) -> int:
    """Read each line's numbers, and return how many lines there were.

    The text ends with a line feed. Returns -1 unless it holds only blanks and numbers of up to 9
    digits with no leading zero, whose values tell their spelling.
    """
    chars, target = raw(text), raw(numbers)
    lines = written = value = digits = 0
    for at in range(len(text)):
        char = chars[at]
        if 48 <= char <= 57:
            if digits == 9 or (digits == 1 and value == 0):
                return -1
            value, digits = 10 * value + char - 48, digits + 1
            continue
        target[written] = value
        written += digits > 0
        value = digits = 0
        if char == 10:
            lines += 1
            starts[lines] = written
        elif char != 32 and char != 9 and (char != 13 or chars[at + 1] != 10):
            return -1
    return lines
