"""Parses lines of plain numbers."""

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
