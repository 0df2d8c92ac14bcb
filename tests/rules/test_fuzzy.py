import json
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conlat
from conlat.fuzzy import implications, minimal_generators
from tests.naive import rules as naive
from tests.rules.helpers import K1


@st.composite
def graded_tables(draw):
    levels, rows, columns = (
        draw(st.integers(2, 4)),
        draw(st.integers(1, 6)),
        draw(st.integers(1, 4)),
    )
    row = st.lists(st.integers(0, levels - 1), min_size=columns, max_size=columns)
    return np.array(draw(st.lists(row, min_size=rows, max_size=rows))), levels


class Naive:
    """A fuzzy set is the set of its (attribute, grade) steps, so that inclusion is the order."""

    def __init__(self, grades, levels):
        self.top, self.rows = levels - 1, [self.steps(enumerate(row)) for row in grades.tolist()]
        every = product(range(levels), repeat=grades.shape[1])
        self.sets = [self.steps(enumerate(some)) for some in sorted(every, key=sum)]

    def steps(self, grades):
        return frozenset((int(y), step) for y, grade in grades for step in range(grade))

    def read(self, *fuzzy_sets):
        degrees = (pair for some in fuzzy_sets for pair in some.items())
        return self.steps((y, round(degree * self.top)) for y, degree in degrees)

    def named(self, some):
        return {str(y): (step + 1) / self.top for y, step in sorted(some)}

    def holders(self, some):
        return [row for row in self.rows if some <= row]

    def close(self, some):
        return self.sets[-1].intersection(*self.holders(some))

    def below(self, some):
        return [self.close(other) for other in self.sets if other < some]


@settings(max_examples=60)
@given(graded_tables(), st.integers(0, 2))
def test_basis_is_the_pseudo_closed_fuzzy_sets(table, support):
    grades, levels = table
    oracle = Naive(grades, levels)
    basis = implications(grades / (levels - 1), levels=levels, min_support=support)
    expected = [
        (premise, closed, len(oracle.holders(premise)))
        for premise, closed in naive.pseudo_closed(oracle.sets, oracle.close).items()
        if len(oracle.holders(premise)) >= support
    ]
    found = [
        (oracle.read(r.premise), oracle.read(r.premise, r.conclusion), r.support) for r in basis
    ]
    assert (len(found), set(found)) == (len(expected), set(expected))


@settings(max_examples=40)
@given(graded_tables())
def test_generators_proper_premises_and_closure(table):
    grades, levels = table
    oracle, context = (
        Naive(grades, levels),
        conlat.fuzzy.Context(grades / (levels - 1), levels=levels),
    )
    found = [(oracle.read(g.generator), oracle.read(g.intent)) for g in minimal_generators(context)]
    expected = [(a, oracle.close(a)) for a in oracle.sets if oracle.close(a) not in oracle.below(a)]
    assert (len(found), set(found)) == (len(expected), set(expected))

    proper, basis = implications(context, basis="proper"), implications(context)
    news = {a: oracle.close(a).difference(a, *oracle.below(a)) for a in oracle.sets}
    assert {oracle.read(rule.premise): rule.conclusion for rule in proper} == {
        a: oracle.named(new) for a, new in news.items() if new
    }
    assert proper.equivalent(basis)
    for some in oracle.sets[::7]:
        assert oracle.read(basis.closure(oracle.named(some))) == oracle.close(some)


def test_two_levels_give_the_ordinary_basis():
    fuzzy = implications(conlat.fuzzy.Context(K1.to_numpy(), attributes=K1.attributes))
    assert [(tuple(rule.premise), tuple(rule.conclusion)) for rule in fuzzy] == [
        (rule.premise, rule.conclusion) for rule in conlat.implications(K1)
    ]


def test_a_long_chain_closes_like_the_table():
    rng = np.random.default_rng(0)
    grades = rng.integers(101, size=(12, 4))
    basis = implications(grades / 100, levels=101)
    for some in rng.integers(60, size=(30, 4)):
        closed = basis.closure(dict(enumerate(some / 100)))
        expected = grades[(grades >= some).all(axis=1)].min(axis=0, initial=100)
        assert [round(100 * closed.get(name, 0)) for name in "0123"] == expected.tolist()


def test_verdicts_speak_in_degrees(tmp_path):
    basis = implications({"Mars": {"small": 1, "far": 0.5}, "Saturn": {"far": 1}})
    conlat.write(basis, tmp_path / "basis.conlat")
    saved = conlat.read(tmp_path / "basis.conlat")
    assert saved.entails({"small": 0.5}, ["small"])
    assert (
        saved.entails(["far"], {"small": 0.5}).reason == "'Saturn' has {far} but lacks {0.5/small}"
    )
    assert saved[:1].equivalent(basis).reason == (
        "only the second set entails {0.5/small, 0.5/far} -> {small}"
    )
    with pytest.raises(conlat.ConlatError, match="same attributes and levels"):
        basis.equivalent(conlat.implications(K1))


def test_commands(cli, tmp_path):
    path = tmp_path / "sky.csv"
    path.write_text(",small,far\nMars,1,0.5\nSaturn,0,1\n")
    rules = json.loads(cli("fuzzy", "implications", path, "--format", "json").out)["rules"]
    assert rules[1] == {
        "premise": {"small": 0.5, "far": 0.5},
        "conclusion": {"small": 1},
        "support": 1,
    }
    assert cli("fuzzy", "generators", path, "--count").out == "4\n"
