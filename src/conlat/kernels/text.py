"""Writes records as text by copying tokens, which are names and marks already escaped."""

from conlat.kernels.jit import inline, kernel
from conlat.kernels.simd import VECTOR_BYTES, Buffer, load, raw, store

SLACK = VECTOR_BYTES
"""Bytes past the end of the tokens, and of the text, that copying may touch."""


@inline
def _copy(token: int, ends: Buffer, chars: Buffer, text: Buffer, written: int) -> int:
    at, end = ends[token], ends[token + 1]
    shift = written - at
    store(text, written, load(chars, at))
    while at + VECTOR_BYTES < end:
        at += VECTOR_BYTES
        store(text, at + shift, load(chars, at))
    return end + shift


@inline
def _spell(number: int, text: Buffer, written: int) -> int:
    end, rest = written + 1, number
    while rest >= 10:
        end, rest = end + 1, rest // 10
    for at in range(end - 1, written - 1, -1):
        text[at] = 48 + number % 10
        number //= 10
    return end


@kernel
def join(
    fields: Buffer,
    starts: Buffer,
    items: Buffer,
    token_ends: Buffer,
    tokens: Buffer,
    extra_ends: Buffer,
    extras: Buffer,
    text: Buffer,
) -> int:
    """Write each record's fields in turn, and return the length of the text.

    Record r has ``items[starts[f, r] : starts[f, r + 1]]`` in field f. Row f of `fields` holds
    the tokens that open the field, that separate items, and that item 0 stands for, or there -1 if
    the items are numbers to spell. A negative item i is the extra token ~i. The token of an
    item ends with the separator, which is taken back after the last.
    """
    source, ends, chars, target = raw(items), raw(token_ends), raw(tokens), raw(text)
    written = 0
    for record in range(starts.shape[1] - 1):
        for field in range(starts.shape[0]):
            separator, base = fields[field, 1], fields[field, 2]
            written = _copy(fields[field, 0], ends, chars, target, written)
            first, last = starts[field, record], starts[field, record + 1]
            for at in range(first, last):
                item = source[at] + 0
                if item < 0:
                    written = _copy(~item, raw(extra_ends), raw(extras), target, written)
                elif base < 0:
                    written = _copy(separator, ends, chars, target, _spell(item, target, written))
                else:
                    written = _copy(base + item, ends, chars, target, written)
            if first < last:
                written -= ends[separator + 1] - ends[separator]
    return written
