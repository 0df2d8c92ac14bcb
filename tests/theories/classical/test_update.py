from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conlat
from conlat.theories.classical import covers, problem, region
from tests.strategies import small_tables, tables
from tests.theories.classical.queries import (
    K1,
    answer,
    arguments,
    assert_lattice,
    edges,
    pairs,
    queries,
)


def changed(lattice, rng, step, protected):
    """Make one random change; return the new lattice, and the table that it should have."""
    old, table = lattice.context, lattice.context.to_numpy()
    axis, count = rng.choice([0, 0, 1]), rng.choice([1, 1, 1, 2, 5])
    lines, names, others = (
        (table, old.objects, old.attributes)
        if axis == 0
        else (table.T, old.attributes, old.objects)
    )
    if rng.random() < 0.4:
        free = [at for at, name in enumerate(names) if axis == 0 or name not in protected]
        gone = rng.permutation(np.array(free, int))[:count]
        remove = conlat.remove_attributes if axis else conlat.remove_objects
        return remove(lattice, names.pick(gone)), np.delete(table, gone, axis)
    count = count if len(others) < 20 else min(count, 2)
    new = rng.random((count, len(others))) < rng.choice([0, 0.2, 0.5, 0.8, 1])
    if len(lines) and rng.random() < 0.4:
        new = lines[rng.integers(len(lines), size=count)] & (new | (rng.random() < 0.5))
    given = {f"new{step}.{at}": others.pick(np.flatnonzero(row)) for at, row in enumerate(new)}
    add = conlat.add_attributes if axis else conlat.add_objects
    return add(lattice, given), np.concatenate([table, new.T if axis else new], axis)


def check_updates(table, query, seed, transposed, steps):
    rng, context = np.random.default_rng(seed), conlat.Context(table)
    with patch.object(problem, "suits_objects", return_value=transposed):
        lattice = conlat.lattice(context, **arguments(query))
    for step in range(steps):
        before, state = lattice, (pairs(lattice), edges(lattice))
        with patch.object(region, "MOST_SEARCHED", 1), patch.object(covers, "CONCEPTS_PER_CUBE", 1):
            lattice, table = changed(lattice, rng, step, context.attributes[:4])
        assert np.array_equal(lattice.context.to_numpy(), table)
        assert_lattice(lattice, answer(lattice.context, query))
        assert all(
            lattice.find(objects=it.extent) == it for it in lattice.at(range(len(lattice))[-3:])
        )
        assert state == (pairs(before), edges(before))
        yield before, lattice


@settings(max_examples=120)
@given(
    tables,
    st.sampled_from([{}, {}, {"min_support": 1}, {"min_support": 2}]),
    st.integers(0, 2**32),
    st.booleans(),
)
def test_updates_equal_a_build_from_scratch(table, query, seed, transposed):
    assert len(list(check_updates(table, query, seed, transposed, 5 if table.size < 200 else 2)))


@settings(max_examples=150)
@given(
    st.integers(0, 2**32),
    queries("0123"),
    st.sampled_from([6, 7, 140]),
    st.sampled_from([False, False, True]),
)
def test_constrained_updates_equal_a_build_from_scratch(seed, query, width, transposed):
    table = np.random.default_rng(seed).random((8, width)) < np.where(
        np.arange(width) < 7, 0.55, 0.05
    )
    assert len(list(check_updates(table, query, seed, transposed, 4)))


@settings(max_examples=60)
@given(small_tables(least=2), st.sampled_from([{}, {"min_support": 2}]), st.integers(0, 2**32))
def test_changes_tell_the_difference(table, query, seed):
    for before, after in check_updates(table, query, seed, False, 2):
        side = int(before.context.attributes == after.context.attributes)
        old, new = ({pair[side]: pair for pair in pairs(it)} for it in (before, after))
        changes = conlat.changes(before, after)
        assert set(pairs(changes.added)) == {new[key] for key in new.keys() - old}
        assert set(pairs(changes.removed)) == {old[key] for key in old.keys() - new}
        assert set(pairs(changes.modified)) == {
            new[key] for key in new.keys() & old if new[key] != old[key]
        }
        was, now = ({(a[side], b[side]) for a, b in edges(it)} for it in (before, after))
        assert (len(changes.covers_added), len(changes.covers_removed)) == (
            len(now - was),
            len(was - now),
        )


def test_a_new_intent_may_come_from_one_that_was_never_kept():
    lattice = conlat.lattice(
        {"g": ["a", "b", "x"], "h": ["c"], "i": ["c", "d"], "j": ["d"]}, where="!x"
    )
    with patch("conlat.api.enumeration.lattice", side_effect=AssertionError("built again")):
        after = conlat.add_objects(lattice, {"k": ["a", "c"]})
    assert after.attribute_concept("a").extent == ("g", "k")


def test_rows_without_names_are_numbered_on():
    lattice = conlat.add_objects(conlat.lattice(np.eye(2, dtype=bool)), [[1, 1]])
    assert lattice.context.objects == ("0", "1", "2")
    assert conlat.add_objects(conlat.lattice(K1), [[1] * 7]).bottom.extent == ("5",)
    assert conlat.add_attributes(lattice, [[1], [1], [1]]).top.intent == ("2",)


def test_new_attributes_on_request_and_concepts_without_covers():
    after = conlat.add_objects(
        conlat.concepts(K1, where="c"), {"u5": ["c", "z"]}, new_attributes=True
    )
    assert after.attribute_concept("z").intent == ("c", "z")
    assert len(after) == conlat.count(K1 | {"u5": ["c", "z"]}, where="c")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda it: conlat.add_objects(it, {"u5": ["A"]}), "(?s)did you mean 'a'.*new_attributes"),
        (lambda it: conlat.add_objects(it, {"u1": ["a"]}), "already has an object 'u1'"),
        (lambda it: conlat.add_objects(it, [[1, 0]]), "2 attributes without names"),
        (lambda it: conlat.add_attributes(it, {"z": ["u11"]}), "unknown object 'u11'"),
        (lambda it: conlat.remove_attributes(it, ["c"]), "built where c"),
        (lambda it: conlat.remove_objects(it[:2], ["u1"]), "picked from"),
        (lambda it: conlat.remove_objects(it.context, ["u1"]), "not Context"),
        (lambda it: conlat.remove_objects(it, ["u1"], limit=3), "always whole"),
        (lambda _: conlat.remove_objects(conlat.lattice(K1, limit=2), ["u1"]), "cut this result"),
    ],
)
def test_refusals(change, message):
    with pytest.raises(conlat.ConlatError, match=message):
        change(conlat.lattice(K1, where="c"))


def test_the_command_keeps_the_query_and_replaces_the_file(cli, tmp_path):
    saved, rows = tmp_path / "k1.conlat", tmp_path / "rows.csv"
    options = {"where": "a | !c", "min_support": 0.25}
    conlat.write(conlat.lattice(K1, **options), saved)
    rows.write_text(",e,a,b\nu5,1,1,0\nu6,0,1,1\n")
    outcome = cli("update", saved, rows, "--remove-objects", "u3")
    assert (outcome.status, outcome.out) == (0, "")
    assert "added" in outcome.err
    table = {name: row for name, row in K1.items() if name != "u3"} | {
        "u5": ["a", "e"],
        "u6": ["a", "b"],
    }
    assert_lattice(conlat.read(saved), set(pairs(conlat.concepts(table, **options))))

    content = saved.read_bytes()
    assert cli("update", saved, rows).status == 1
    assert cli("update", saved, "--remove-attributes", "d", "-o", tmp_path / "b.conlat").status == 0
    assert "d" not in conlat.read(tmp_path / "b.conlat").context.attributes
    assert saved.read_bytes() == content
    assert sorted(path.name for path in tmp_path.iterdir()) == ["b.conlat", "k1.conlat", "rows.csv"]
