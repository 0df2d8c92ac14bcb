import numpy as np
import pytest

import conlat
from conlat.core import records
from conlat.core.names import Names


@pytest.fixture(scope="module")
def found():
    return conlat.concepts(np.random.default_rng(0).random((60, 20)) < 0.45)


def test_records_are_a_sequence(found):
    assert len(found) > records.BATCH
    assert [one.intent for one in reversed(found)] == found.values("intent")[::-1]
    copy = found[:50]
    assert (found[-1] in found, found[-1] in copy, found[7] in copy) == (True, False, True)
    assert (found.index(found[-1]), copy.index(found[7])) == (len(found) - 1, 7)
    with pytest.raises(ValueError):  # noqa: PT011
        copy.index(copy[7], 8)


def test_batches_hold_every_record_once_and_few_members(found, monkeypatch):
    monkeypatch.setattr(records, "BATCH_MEMBERS", 300)
    batches = list(found.batches())
    assert [at for batch in batches for at in range(batch.start, batch.stop)] == [
        *range(len(found))
    ]
    for batch in batches:
        assert all(len(found.members(part, batch).sets.items) <= 300 for part in found.parts)


@pytest.mark.parametrize("names", [range(200), [f"名{number}" for number in range(200)]])
def test_names_are_picked_alike_few_or_many(names):
    axis, many = Names(names), np.arange(199, 0, -2)
    assert axis.pick(many) == tuple(str(names[at]) for at in many) == axis.take(many)
    assert axis.take(many[::-1]) == axis.pick(many)[::-1]
    with pytest.raises(conlat.InputError, match="rename one"):
        axis.take(np.array([1, 1]))
