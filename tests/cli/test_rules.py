import io
import json

import pytest

import conlat
from tests.rules.helpers import K1, spelled


@pytest.fixture
def k1(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    conlat.write(K1, "k1.conlat")
    return "k1.conlat"


def test_implications(cli, k1):
    rules = json.loads(cli("implications", k1, "--format", "json").out)["rules"]
    assert rules[1] == {"premise": ["a", "f"], "conclusion": ["c", "g"], "support": 2}
    assert cli("implications", k1, "--count").out == "8\n"
    assert cli("implications", k1, "--count", "--min-support", "75%").out == "3\n"
    assert cli("implications", k1, "--count", "--basis", "proper", "--max-premise", 0).out == "1\n"


def test_generators(cli, k1):
    assert json.loads(cli("generators", k1, "--of", "c", "--format", "json").out)["generators"] == [
        {"generator": [name], "intent": ["c", "f", "g"], "support": 3} for name in "cg"
    ]


def test_associations(cli, k1):
    arguments = "associations", k1, "--min-support", 3, "--basis", "luxenburger", "--min-confidence"
    rules = json.loads(cli(*arguments, "75%", "--format", "json").out)["rules"]
    assert {
        "premise": ["f"],
        "conclusion": ["e"],
        "support": 3,
        "confidence": 0.75,
        "lift": 1,
    } in rules
    assert cli(*arguments, "1", "--count").out == "0\n"
    assert "90% or 0.9" in cli(*arguments, "90").err


@pytest.mark.parametrize(
    "find", [conlat.implications, conlat.association_rules, conlat.minimal_generators]
)
def test_saved_results_are_the_same(tmp_path, find):
    found = find({"g": ["a"], "h": ["a", "b"], "i": ["c"]})[1:]
    conlat.write(found, tmp_path / "saved.conlat")
    saved = conlat.read(tmp_path / "saved.conlat")
    assert (type(saved), repr(saved), saved.facts) == (type(found), repr(found), found.facts)


@pytest.mark.parametrize("name", ["basis.json", "basis.conlat"])
def test_inference_from_a_written_basis(cli, k1, name):
    cli("implications", k1, "-o", name)
    for source in ([k1], [name, "--rules"]):
        closed = cli("closure", *source, "--attributes", "b", "--format", "json").out
        assert sorted(json.loads(closed)["closure"]) == ["b", "e", "f"]
        assert cli("entails", *source, "--premise", "a,b", "--conclusion", "e").out == "yes\n"
        assert cli("entails", *source, "--conclusion", "e").out.startswith("no: ")
    cli("implications", k1, "--basis", "proper", "-o", "proper.json")
    assert cli("equivalent", name, "proper.json").out == "yes\n"


def test_a_refuting_object_is_named(cli, k1):
    verdict = cli("entails", k1, "--premise", "e", "--conclusion", "c", "--format", "json").out
    assert json.loads(verdict)["counterexample"] == "3"


def test_typed_implications(tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text('# mine\r\n{a, b} -> {c}\r\n\r\n∅ → d\r\n会，飞 => "x, ""y"" ->"\r\n', "utf-8")
    assert spelled(conlat.read_implications(path)) == ["ab>c", ">d", '会飞>x, "y" ->']


@pytest.mark.parametrize(
    ("text", "message"),
    [("a -> b\na, b", "line 2: expected one"), ("a -> b -> c", "line 1"), ("a ->\nb", "follows"),
     ("\x1b[1ma -> b", "control character"),
     ('{"concepts": []}', "expected {\"rules\"")],
)  # fmt: skip
def test_unreadable_implications(tmp_path, text, message):
    (tmp_path / "bad").write_text(text)
    with pytest.raises(conlat.InputError, match=message):
        conlat.read_implications(tmp_path / "bad")


def test_exploring_from_nothing_until_the_input_ends(cli, k1, tmp_path, monkeypatch):
    (tmp_path / "known.txt").write_text("a -> b\n")
    monkeypatch.setattr("sys.stdin", io.StringIO("n\nz\nc\nu\nn\nx\na\nn\nx\n\n"))
    outcome = cli(
        "explore", "--attributes", "a,b,c", "--background", "known.txt", "--format", "json"
    )
    assert "against the background implication {a} -> {b}" in outcome.err
    assert json.loads(outcome.out)["complete"] is False
    assert conlat.read("exploration.conlat").context.to_dict() == {"x": ()}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [([], "either"), (["-"], "standard input"), (["k1.conlat", "--session", "s.csv"], ".conlat"),
     (["k1.conlat", "--session", "k1.conlat"], "another session")],
)  # fmt: skip
def test_explore_refuses(cli, k1, arguments, message):
    outcome = cli("explore", *arguments)
    assert outcome.status == 1
    assert message in outcome.err
