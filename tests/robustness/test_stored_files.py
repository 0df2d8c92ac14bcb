"""A file whose checksums are right but whose parts do not fit is refused, or is harmless."""

from contextlib import suppress
from itertools import islice

import numpy as np
import pytest

import conlat
from conlat.core.index import SetIndex
from conlat.core.sets import Lists
from conlat.formats import native
from conlat.formats.source import Source
from tests import stored_examples as stored


def tampered(data):
    """Yield each file that has one fault, with a label."""
    root, arrays = stored.unsealed(data)
    for place, array in enumerate(arrays):
        for number, fault in enumerate(stored.ARRAY_FAULTS):
            changed = [*arrays[:place], fault(array), *arrays[place + 1 :]]
            yield f"array {place}, fault {number}", stored.sealed(root, changed)
    for holder, key in list(stored.slots(root)):
        if isinstance(holder[key], str) and isinstance(holder, list) and key > 1:
            continue  # one name is like another
        whole = holder[key]
        for number, fault in enumerate(stored.NODE_FAULTS):
            holder[key] = fault(whole)
            yield f"key {key}, fault {number}", stored.sealed(root, arrays)
        holder[key] = whole


def opened(data):
    return native.read(Source("made.conlat", data))


def test_a_sample_of_all_faults_raises_only_conlat_errors(tmp_path):
    for value in stored.stored_values().values():
        data = stored.stored_bytes(value)
        assert repr(opened(data)) == repr(value)
        for _, faulty in islice(tampered(data), 0, None, 11):
            with suppress(conlat.ConlatError):
                stored.use(opened(faulty), tmp_path)


@pytest.mark.parametrize(
    ("name", "key", "fault"),
    [
        ("context", "items", lambda items: items[::-1]),
        ("context", "width", lambda width: width + 1),
        ("concepts", "codes", lambda codes: codes + 1),
        ("concepts", "codes", lambda codes: codes[:-1]),
        ("concepts", "codes", np.zeros_like),
        ("concepts", "supports", lambda supports: supports + 100),
        ("concepts", "field", lambda field: "extent"),
        ("lattice", "covers", lambda covers: np.concatenate([covers, covers[:1, ::-1]])),
        ("three-way", "kind", lambda kind: "oe"),
        ("implications", "is_complement", lambda marks: marks[:-1]),
        ("exploration", "answers", lambda answers: np.zeros(100, bool)),
        ("decision rules", "kind", lambda kind: "oe"),
        ("fuzzy concepts", "keys", lambda keys: keys.astype(float)),
        ("fuzzy implications", "levels", lambda levels: 2 * levels - 1),
        ("triadic context", "triples", lambda triples: triples + 1),
    ],
)
def test_parts_that_do_not_fit_are_refused(name, key, fault):
    root, arrays = stored.unsealed(stored.stored_bytes(stored.stored_values()[name]))
    holder = next(holder for holder, own in stored.slots(root) if own == key)
    if isinstance(node := holder[key], dict):
        arrays[node["array"]] = fault(arrays[node["array"]])
    else:
        holder[key] = fault(node)
    with pytest.raises(conlat.InputError, match=r"made\.conlat: the file is damaged"):
        opened(stored.sealed(root, arrays))


@pytest.mark.parametrize("place", [-4, -23])
def test_a_workbook_with_a_damaged_directory_is_refused(place, tmp_path):
    conlat.write(stored.stored_values()["context"], path := tmp_path / "table.xlsx")
    data = bytearray(path.read_bytes())
    data[place] = 0xFF
    path.write_bytes(data)
    with pytest.raises(conlat.InputError, match="not a whole xlsx workbook"):
        conlat.read(path)


def test_covers_with_one_left_out_give_no_other_error():
    whole = stored.stored_values()["lattice"]
    for cover in range(len(whole.covers)):
        data = stored.stored_bytes(
            conlat.Lattice(whole.concepts, np.delete(whole.covers, cover, 0))
        )
        with suppress(conlat.ConlatError):
            assert conlat.structure(opened(data)).covers == len(whole.covers) - 1


def test_one_set_listed_in_two_orders_is_indexed_as_one():
    sets = Lists([0, 2, 3, 5], [0, 1, 1, 1, 0], 2)
    assert SetIndex(sets).firsts.tolist() == [0, 1, 0]
