import json

import pytest

import conlat
from conlat import triadic
from tests.theories.triadic.helpers import PAPER


@pytest.fixture
def run(cli, tmp_path):
    triadic.write(PAPER, tmp_path / "paper.csv", as_sheet=True)
    return lambda command, *options: cli("triadic", command, tmp_path / "paper.csv", *options)


def test_concepts(run):
    assert run("concepts", "--count").out == "17\n"
    assert run("concepts", "--count", "--min-sizes", "1,1,1", "--axis", "modus").out == "14\n"
    assert run("concepts", "--count", "--objects", "4", "--conditions", "C").out == "4\n"
    listed = json.loads(run("concepts", "--min-sizes", "2,2,2", "--format", "json").out)
    assert listed["concepts"] == [
        {"extent": ["2", "4"], "intent": ["c", "d"], "modus": ["A", "B", "C"], "support": 2}
    ]
    assert len(run("concepts").out.splitlines()) == 18


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["concepts", "--min-sizes", "1,1"], "three whole numbers"),
        (["concepts", "--axis", "up"], "unknown axis"),
        (["concepts", "--objects", "9"], "unknown object"),
        (["slice"], "exactly one of --objects"),
        (["neighbours", "--objects", "1"], "exactly two of --objects"),
    ],
)
def test_mistakes(run, options, message):
    status, out, err = run(*options)
    assert (status, out) == (1, "")
    assert message in err


def test_inspecting(run, tmp_path):
    assert json.loads(run("info", "--format", "json").out)["triples"] == 29
    assert "'2' stands for ['2', '4']" in run("convert", tmp_path / "small.conlat", "--clarify").err
    assert triadic.read(tmp_path / "small.conlat").shape == (3, 4, 3)
    run("slice", "--conditions", "A", "--conditions", "B", "-o", tmp_path / "slice.conlat")
    assert conlat.read(tmp_path / "slice.conlat") == PAPER.slice(conditions=["A", "B"])
    run("induced", "--axis", "modus", "-o", tmp_path / "induced.conlat")
    assert conlat.read(tmp_path / "induced.conlat").shape == (3, 20)
    listed = json.loads(run("candidates", "--objects", "2", "--format", "json").out)["candidates"]
    assert sorted("".join(each["members"]) for each in listed) == ["acd", "bcd", "cd"]
    near = run("neighbours", "--objects", "2", "--conditions", "B", "--format", "json").out
    places = [(each["place"], "".join(each["extent"])) for each in json.loads(near)["concepts"]]
    assert sorted(places) == [("given", "24"), ("lower", ""), ("upper", "124"), ("upper", "234")]
