"""The clauses that a reduct must hit: sets of conditions, one of which it needs.

In the transformed context, let a decision extent have the common conditions B. A row outside its
closure stays outside just when some condition of B that the row lacks is kept.
"""

from collections.abc import Iterator
from functools import reduce
from operator import and_

import numpy as np

from conlat.core.context import Context
from conlat.core.index import equal_classes
from conlat.core.sets import Bits, Lists
from conlat.rules.decision.pairing import Pairing
from conlat.rules.decision.planning import Groundwork
from conlat.runtime import memory
from conlat.runtime.progress import Progress

_WORDS_AT_ONCE = 1 << 17
_FEWER = "Use fewer decisions or objects."


def as_integers(sets: Lists) -> list[int]:
    """Write each set as the bits of one integer."""
    return [int.from_bytes(words.tobytes(), "little") for words in sets.bits().words]


def lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def _minimal(sets: Lists) -> Lists:
    """Keep the sets that contain no other, smallest first. None may be empty."""
    sets = sets.take(np.argsort(sets.sizes, kind="stable"))
    holders, left, kept = as_integers(sets.transpose()), (1 << len(sets)) - 1, []
    while left:
        kept.append(lowest(left))
        left ^= reduce(and_, map(holders.__getitem__, sets[kept[-1]].tolist()), left)
    return sets.take(kept)


def _intents(conditions: Context, decisions: Context, work: Groundwork, consistent: bool) -> Lists:
    """Return the common conditions of the decision extents that matter, without repeats."""
    if consistent:  # the other extents are intersections of these, and stay closed if these do
        intents = conditions.rows.intersections(decisions.columns)
    else:
        found, pairing = work.hold(decisions, 0), Pairing(decisions, conditions, 0)
        extents = (
            pairing.extents(found.side("intent", it)) for it in pairing.spans(found.supports)
        )
        intents = Lists.concatenate([pairing.partners(some) for some in extents])
    return intents.take(equal_classes(intents)[0])


def _differences(intents: Lists, rows: Lists) -> Iterator[Lists]:
    """Yield, in batches, what each row lacks of each intent, unless that is nothing."""
    memory.require(len(rows) * rows.width // 4, "The rows of this table, as bits,", _FEWER)
    lacking, pairs = ~rows.bits().words, len(intents) * len(rows)
    step = _WORDS_AT_ONCE // lacking.shape[1] + 1
    with Progress("pairs compared", pairs) as progress:
        for first in range(0, pairs, step):
            intent, row = np.divmod(np.arange(first, min(first + step, pairs)), len(rows))
            own = intents.take(slice(intent[0], intent[-1] + 1)).bits().words
            words = own[intent - intent[0]] & lacking[row]
            found = Bits(words[words.any(axis=1)], rows.width)
            yield found.lists(equal_classes(found)[0])
            progress.advance(len(row))


def clauses(
    conditions: Context, decisions: Context, units: np.ndarray, work: Groundwork, consistent: bool
) -> Lists:
    """Return the minimal clauses, smallest first. Condition i is part of ``units[i]``."""
    count = int(units.max()) + 1
    intents, found = _intents(conditions, decisions, work, consistent), Lists.of([], count)
    rows = conditions.rows.take(equal_classes(conditions.rows)[0])
    for some in _differences(intents, rows):
        work.check_time()
        folded = Lists.from_pairs(some.owners, units[some.items], len(some), count)
        found = _minimal(Lists.concatenate([found, folded]))
    return found
