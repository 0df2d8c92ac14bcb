"""Finds the cells of large CSV text, numbers the distinct ones, and reads decimals."""

from conlat.kernels.jit import inline, kernel
from conlat.kernels.simd import Buffer, raw

_FEED, _RETURN, _SPACE, _QUOTE = b'\n\r "'
POSITION, LINE, ROWS = range(3)
"""The places in the state of `split_rows`."""


@inline
def _ends_line(chars: Buffer, at: int) -> bool:
    return chars[at] == _FEED or (chars[at] == _RETURN and chars[at + 1] != _FEED)


@kernel
def split_rows(
    text: Buffer,
    separator: int,
    until: int,
    state: Buffer,
    starts: Buffer,
    lines: Buffer,
    ends: Buffer,
) -> bool:
    """Read the rows that start before `until`, in a text that ends with a line feed.

    Row r starts at ``starts[r]`` on ``lines[r]``, and its cell c ends ``ends[c, r]`` bytes later.
    Lines of blanks are skipped. Returns False at a row with a wrong number of cells or a bad quote.
    """
    chars, width, last = raw(text), ends.shape[0], len(text) - 1
    while state[POSITION] < until:
        start, line, row = state[POSITION], state[LINE], state[ROWS]
        at, cell, is_blank = start, 0, True
        while True:
            while chars[at] == _SPACE:
                at += 1
            is_quoted = chars[at] == _QUOTE
            while chars[at] == _QUOTE:
                at += 1
                while at < last and chars[at] != _QUOTE:
                    line += _ends_line(chars, at)
                    at += 1
                if at == last:
                    return False
                at += 1
            opening = at
            while (chars[at] != separator) & (chars[at] != _FEED) & (chars[at] != _RETURN):
                at += 1
            if is_quoted and at > opening:
                return False
            is_blank &= (at == opening) & (not is_quoted)
            if cell < width:
                ends[cell, row] = at - start
            cell += 1
            if chars[at] != separator:
                break
            at += 1
        if cell == width:
            starts[row], lines[row], state[ROWS] = start, state[LINE], row + 1
        elif not is_blank:
            return False
        state[POSITION], state[LINE] = at + 2 - _ends_line(chars, at), line + 1
    return True


@kernel
def number_cells(
    text: Buffer,
    starts: Buffer,
    ends: Buffer,
    salt: int,
    table: Buffer,
    codes: Buffer,
    firsts: Buffer,
) -> int:
    """Give equal spans of text one code, and return how many codes there are.

    `table` is zeroed, and its length is a power of 2 that exceeds the number of spans. The first
    span with code k is ``firsts[k]``.
    """
    chars, slots, mask, count = raw(text), raw(table), len(table) - 1, 0
    for index in range(len(codes)):
        start, size = starts[index], ends[index] - starts[index]
        digest = salt
        for at in range(start, start + size):
            digest = (digest ^ chars[at]) * 0x5851F42D4C957F2D
        slot = ((digest ^ (digest >> 29)) * 0x2545F4914F6CDD1D >> 32) & mask
        while slots[slot]:
            other = firsts[slots[slot] - 1]
            if ends[other] - starts[other] == size:
                same, there = 0, starts[other]
                while same < size and chars[start + same] == chars[there + same]:
                    same += 1
                if same == size:
                    break
            slot = (slot + 1) & mask
        if not slots[slot]:
            firsts[count] = index
            count += 1
            slots[slot] = count
        codes[index] = slots[slot] - 1
    return count


@inline
def _halves(value: float) -> tuple[float, float]:
    """Split a float into two of 26 bits, whose products are exact (Dekker)."""
    scaled = value * 134217729.0
    high = scaled - (scaled - value)
    return high, value - high


@inline
def _quotient(digits: int, power: float) -> float:
    """Divide an integer that may not fit a float by a power of ten, rounding only once."""
    high = float(digits)
    rough = high / power
    if digits < 1 << 53:
        return rough
    (a, b), (c, d), product = _halves(rough), _halves(power), rough * power
    lost = a * c - product + a * d + b * c + b * d
    return rough + (high - product - lost + (digits - int(high))) / power


@kernel
def parse_decimals(text: Buffer, starts: Buffer, ends: Buffer, numbers: Buffer) -> None:
    """Read spans like -12.5 as `float` would. Others, and codes like 007, keep their entry."""
    chars = raw(text)
    for index in range(len(numbers)):
        first, end = starts[index], ends[index]
        is_negative = chars[first] == 45
        first += is_negative
        digits, point, power, is_plain = 0, -1, 1.0, first < end
        for at in range(first, end):
            digit = chars[at] - 48
            if 0 <= digit <= 9 and digits < 10**17:
                digits = 10 * digits + digit
                power *= 10.0 if point >= 0 else 1.0
            elif digit == -2 and point < 0 and at > first:
                point = at
            else:
                is_plain = False
        is_code = point < 0 and (end - first > 15 or (end - first > 1 and chars[first] == 48))
        if is_plain and not is_code and power <= 1e20:
            numbers[index] = _quotient(digits, power) * (1 - 2 * is_negative)
