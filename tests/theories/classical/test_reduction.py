import json
from itertools import combinations, islice
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import conlat
from conlat.theories.classical import reduction
from tests.naive import classical as naive
from tests.strategies import contranominal, small_tables, tables
from tests.theories.classical.queries import K1, answer, assert_lattice, pairs

FIELDS = {
    "NAME": ["P1", "P6"],
    "TITLE": ["P1"],
    "INITIAL": ["P1", "P5"],
    "PREFIX": ["P1", "P5"],
    "NUMBER": ["P4", "P6"],
    "NUMBER-EXT": ["P4", "P6"],
    "ZIPCD": ["P4", "P6"],
    "STREET": ["P3", "P4"],
    "CITY": ["P2", "P4"],
}


def down_arrows(table):
    strict = [table[(table >= row).all(1) & (table > row).any(1)].all(0) for row in table]
    return np.array(strict, bool).reshape(table.shape) & ~table


@given(tables, st.sampled_from([1, 8_000_000]))
def test_reduction_follows_the_definition(table, budget):
    with patch.object(reduction, "BUDGET", budget):
        small, clear = conlat.reduce(table), conlat.clarify(table)
    for noun, lines in (("objects", table), ("attributes", table.T)):
        groups = {}
        for name, line in enumerate(lines):
            groups.setdefault(line.tobytes(), []).append(str(name))
        is_irreducible = down_arrows(lines).any(1)
        kept, removed = getattr(small, noun), getattr(small, f"removed_{noun}")
        assert getattr(clear, noun) == [group[0] for group in groups.values()]
        assert kept == [name for name in getattr(clear, noun) if is_irreducible[int(name)]]
        assert getattr(small, f"merged_{noun}") == {
            g[0]: tuple(g) for g in groups.values() if g[1:]
        }
        assert list(map(int, removed)) == np.flatnonzero(~is_irreducible).tolist()
        for name, others in removed.items():
            assert all(other in kept for other in others)
            assert np.array_equal(lines[list(map(int, others))].all(0), lines[int(name)])
    assert_lattice(small.lift(conlat.lattice(small)), answer(small.original, {}))


@given(small_tables())
def test_arrows_follow_the_definition(table):
    arrows, down, up = conlat.arrows(table), down_arrows(table), down_arrows(table.T).T
    for found, expected in ((arrows.down, down), (arrows.up, up), (arrows.double, down & up)):
        assert np.array_equal(found.to_numpy(), expected)


@given(small_tables(most=6))
def test_full_matrices_follow_the_definition(table):
    sets = [set(it) for size in range(1, 7) for it in combinations(range(len(table)), size)]
    expected = [
        (given, shared, len(given), len(shared), naive.extent(table, shared) == given)
        for given in sets
        if (shared := naive.intent(table, given))
    ]
    by_object = [matrix.transposed for matrix in conlat.full_matrices(table.T, side="object")]
    assert by_object == list(conlat.full_matrices(table))
    assert [(set(map(int, a)), set(map(int, b)), *rest) for a, b, *rest in by_object] == expected


def test_full_matrices_are_lazy():
    assert len(list(islice(conlat.full_matrices(contranominal(60)), 100))) == 100


def test_the_first_example_of_the_paper():
    listed = "1234,f 124,cfg 234,ef 12,acfg 23,bef 24,cefg 2,abcefg 4,cdefg ,abcdefg"
    blocks = (block.split(",") for block in listed.split())
    assert set(pairs(conlat.concepts(K1))) == {
        (frozenset(f"u{digit}" for digit in extent), frozenset(intent)) for extent, intent in blocks
    }
    small = conlat.reduce(K1)
    assert conlat.clarify(K1).merged_attributes == {"c": ("c", "g")}
    assert (small.shape, small.removed_attributes) == ((4, 5), {"f": ()})
    matrices = list(conlat.full_matrices(small))
    assert (len(matrices), sum(matrix.is_concept for matrix in matrices)) == (11, 7)
    assert (("u1", "u4"), ("c",), 2, 1, False) in matrices
    assert small.lift(conlat.lattice(small).top).intent == ("f",)
    with pytest.raises(conlat.ConlatError, match="of the reduced context"):
        small.lift(conlat.lattice(K1))


def test_the_second_example_of_the_paper():
    small, lattice = conlat.reduce(FIELDS), conlat.lattice(FIELDS)
    assert (small.shape, small.removed_objects) == ((5, 6), {"TITLE": ("NAME", "INITIAL")})
    assert len(list(conlat.full_matrices(small))) == 11
    assert (len(lattice), len(lattice.covers)) == (10, 15)


@pytest.fixture
def k1(tmp_path):
    conlat.write(K1, tmp_path / "k1.conlat")
    return tmp_path / "k1.conlat"


def test_the_reduce_command(cli, k1, tmp_path):
    outcome = cli("reduce", k1, "-o", tmp_path / "small.conlat")
    assert "the same as c" in outcome.err
    assert "a full column" in outcome.err
    assert conlat.read(tmp_path / "small.conlat") == conlat.reduce(K1)
    account = json.loads(cli("reduce", k1, "--clarify-only", "--explain", "--format", "json").out)
    assert (account["merged_attributes"], account["removed_attributes"]) == ({"c": ["c", "g"]}, {})
    assert "↕" in cli("reduce", k1, "--arrows").out


@pytest.mark.parametrize("flags", [[], ["--side", "object"], ["--no-reduce"]])
def test_the_method_finds_every_concept(cli, k1, flags):
    found = json.loads(cli("full-matrices", k1, *flags, "--format", "json").out)["concepts"]
    blocks = [(frozenset(it["extent"]), frozenset(it["intent"])) for it in found]
    assert (len(blocks), set(blocks)) == (9, set(pairs(conlat.concepts(K1))))
    assert "makes 9 concepts." in cli("full-matrices", k1, *flags).out


def test_too_many_matrices_are_refused_or_flagged(cli, k1):
    with patch("conlat.cli.lesson.MOST_MATRICES", 5):
        assert "more than 5" in cli("full-matrices", k1).err
    assert "Incomplete" in cli("full-matrices", k1, "--limit", 3).err
