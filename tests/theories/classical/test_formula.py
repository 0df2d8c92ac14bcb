import json
import pickle
from functools import reduce
from operator import or_

import pytest
from hypothesis import given
from hypothesis import strategies as st

import conlat
from conlat import has
from conlat.theories.classical.parsing import parse
from tests.theories.classical.queries import K1, pairs

a, b, c = map(has, "abc")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a | b & !c", a | (b & ~c)),
        ("a OR b And not c", a | (b & ~c)),
        ("¬(a∨b)∧c", ~a & ~b & c),
        ("not(a)&&~b||!!c", (~a & ~b) | c),
        ("！（a｜b）＆c", ~a & ~b & c),
        (" can fly and age >= 30 ", has("can fly") & has("age >= 30")),
        ("会 游泳 or not 年龄>=30", has("会 游泳") | ~has("年龄>=30")),
        ("x!=1 & y != 2 & 1~5", has("x!=1") & has("y != 2") & has("1~5")),
        ("nothing or oregon and sand", has("nothing") | (has("oregon") & has("sand"))),
        ("not-null | cat's eye | 007", has("not-null") | has("cat's eye") | has("007")),
        ("'R&D' and “(1, 2]” and not\"or\"", has("R&D") & has("(1, 2]") & ~has("or")),
    ],
)
def test_spellings(text, expected):
    assert parse(text) == expected


@given(st.text(), st.text(" \"'“”!&|()andortNOT\n"))
def test_any_name_survives_as_text(first, second):
    formula = ~has(first) | (has(second) & a)
    assert parse(str(formula)) == formula == pickle.loads(pickle.dumps(formula))


@given(st.lists(st.sampled_from([*"ab&|!()\"' \n“", " and ", " or ", "not ", "z"]), max_size=7))
def test_any_text_is_read_or_refused_with_its_place(pieces):
    try:
        outcome = conlat.count(K1, where="".join(pieces)) >= 0
    except conlat.ConlatError as error:
        outcome = "^" in str(error)
    assert outcome


@pytest.mark.parametrize(
    ("text", "cause", "column"),
    [
        ("flies & & 会游泳", "expected an attribute's name", 8),
        ("会游泳 &", "expected an attribute's name", 8),
        ("", "expected an attribute's name", 0),
        ("(flies", "expected a closing bracket", 6),
        ("flies)", "never opened", 5),
        ("flies !会游泳", "expected & (and) or | (or)", 6),
        ("flies & 'x", "never closed", 8),
        ("会游泳 & flys", "did you mean 'flies'?", 9),
        ("flies | R&D", "To name the attribute 'R&D', put it in quotes", 8),
    ],
)
def test_a_fault_is_pointed_at(text, cause, column):
    with pytest.raises(conlat.ConlatError) as caught:
        conlat.count({"g": ["flies", "会游泳", "R&D"]}, where=text)
    assert cause in str(caught.value)
    assert str(caught.value).splitlines()[2] == " " * (4 + column) + "^"


def test_a_whole_name_needs_no_quotes():
    assert conlat.count({"g": ["age in (1, 2]"], "h": []}, where="age in (1, 2]") == 1


@pytest.mark.parametrize("text", ["(" * 5000 + "a" + ")" * 5000, "!" * 5000 + "a"], ids=len)
def test_deep_text_is_refused(text):
    with pytest.raises(conlat.ConlatError, match="more than 100 deep") as caught:
        parse(text)
    assert len(str(caught.value)) < 300


def test_objects():
    assert pairs(conlat.concepts(K1, where=a | ~c)) == pairs(conlat.concepts(K1, where="a | !c"))
    assert conlat.count(K1, where=reduce(or_, [a, b] * 200)) == 4
    with pytest.raises(conlat.ConlatError, match="more than 100 deep"):
        reduce(lambda inner, _: (inner | a) & b, range(100), c)
    with pytest.raises(conlat.ConlatError, match="did you mean 'a'"):
        conlat.count(K1, where=has("A"))
    with pytest.raises(conlat.ConlatError, match="combine formulas with &"):
        _ = a and b


def test_the_command_line(cli, tmp_path):
    conlat.write(K1, path := tmp_path / "k1.conlat")
    found = json.loads(cli("lattice", path, "--where", "a | !c", "--format", "json").out)
    assert (len(found["concepts"]), len(found["covers"])) == (6, 6)
    bounds = ["--max-support", "50%", "--min-intent", 4, "--max-intent", 5]
    assert cli("concepts", path, "--count", "--where", "c", *bounds).out == "3\n"
    for format in ("table", "json", "csv", "svg", "graphml"):
        assert cli("lattice", path, "--where", "a & !a", "--format", format).status == 0
        assert cli("lattice", path, "--where", "a | b", "--format", format).status == 0
