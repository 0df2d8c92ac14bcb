import numpy as np
import pytest

import conlat
from conlat.core import records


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
