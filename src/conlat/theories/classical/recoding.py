"""Edits to stored sets, in either form, when their context changes."""

import numpy as np

from conlat.core.index import equal_classes
from conlat.core.sets import Bits, Lists, Sets, words_for
from conlat.kernels.splice import count_shared
from conlat.theories.classical.concepts import Coding


def joined(first: Sets, second: Lists, *, after: bool = True) -> Sets:
    """Put more sets after, or before, a family, in its form."""
    order = 1 if after else -1
    if isinstance(first, Lists):
        return Lists.concatenate([first, second][::order])
    return Bits(np.concatenate([first.words, second.bits().words][::order]), first.width)


def overlaps(sets: Sets, is_chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Count each set's chosen items, and tell whether it has no others."""
    if isinstance(sets, Lists):
        counts = sets.sums(is_chosen)
        return counts.astype(np.int32), counts == sets.sizes
    shared, is_within = np.empty(len(sets), np.int32), np.empty(len(sets), bool)
    count_shared(sets.words, Bits.from_bool(is_chosen[None]).words[0], shared, is_within)
    return shared, is_within


def marked(coding: Coding, members: np.ndarray) -> np.ndarray:
    """Mark the codes of some members."""
    is_chosen = np.zeros(coding.width + 1, bool)
    is_chosen[coding.codes[members]] = True
    return is_chosen[:-1]


def _recoded(sets: Sets, sources: np.ndarray) -> Sets:
    """Make item i of each set a copy of its item ``sources[i]``, or absent for -1."""
    width = len(sources)
    moved = np.flatnonzero(sources != np.arange(width))
    if width == sets.width and not len(moved):
        return sets
    if isinstance(sets, Lists):
        return Lists(sets.starts, sets.items, sets.width + 1).take_items(sources % (sets.width + 1))
    words = np.zeros((len(sets), words_for(width)), np.int64)
    shared = min(words.shape[1], sets.words.shape[1])
    stays = Bits.from_bool((sources == np.arange(width))[None]).words[0]
    for word in range(shared):
        np.bitwise_and(sets.words[:, word], stays[word], out=words[:, word])
    for item, source in zip(moved.tolist(), sources[moved].tolist(), strict=True):
        if source >= 0:
            words[:, item >> 6] |= (sets.words[:, source >> 6] >> (source & 63) & 1) << (item & 63)
    return Bits(words, width)


def refined(coding: Coding, sets: Sets, rows: Lists) -> tuple[Coding, Sets]:
    """Part the members that share a code but differ in new rows; give a code to all in them."""
    codes, holders = coding.codes.copy(), rows.transpose()
    coded = np.flatnonzero(codes >= 0)
    patterns = equal_classes(holders)[1]
    groups, group_of = np.unique(
        codes[coded].astype(np.int64) << 32 | patterns[coded], return_inverse=True
    )
    old = groups >> 32
    is_split = np.diff(old, prepend=-1) == 0
    codes[coded] = np.where(is_split, coding.width - 1 + np.cumsum(is_split), old)[group_of]
    fresh = np.flatnonzero((codes < 0) & (holders.sizes > 0))
    codes[fresh] = coding.width + np.count_nonzero(is_split) + np.arange(len(fresh))
    sources = np.concatenate([np.arange(coding.width), old[is_split], np.full(len(fresh), -1)])
    return Coding(coding.field, codes, len(sources)), _recoded(sets, sources)


def with_member(coding: Coding, sets: Sets, is_holder: np.ndarray) -> tuple[Coding, Sets]:
    """Add a last member, to the sets that a mask marks."""
    code = coding.width
    coding = Coding(coding.field, np.append(coding.codes, np.int32(code)), code + 1)
    if isinstance(sets, Lists):
        items = np.insert(sets.items, sets.starts[1:][is_holder], code)
        return coding, Lists.from_sizes(sets.sizes + is_holder, items, code + 1)
    wider = _recoded(sets, np.append(np.arange(code), -1))
    assert isinstance(wider, Bits)
    wider.words[:, code >> 6] |= is_holder.astype(np.int64) << (code & 63)
    return coding, wider


def without_member(coding: Coding, sets: Sets, member: int) -> tuple[Coding, Sets]:
    """Take a member out. If that frees a code, the last code takes its place."""
    code, codes = coding.codes[member], np.delete(coding.codes, member)
    if code < 0 or code in codes:
        return coding._replace(codes=codes), sets
    last, sources = coding.width - 1, np.arange(coding.width)
    codes[codes == last], sources[code] = code, last
    return Coding(coding.field, codes, last), _recoded(sets, sources[:-1])
