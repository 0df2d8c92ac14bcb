import csv
import io
import json
from pathlib import Path

import pandas as pd
import pytest

import conlat
from tests.rules.decision.helpers import every_kind
from tests.theories.threeway.helpers import DECISION, plain

WEATHER = "examples/weather.csv"
RULES = "rules", "examples/decision.csv", "--decisions", "g,h,k"


@pytest.mark.parametrize(
    ("kind", "sentence"),
    [
        ("formal", "An object that has all of {c, d} has h."),
        (
            "property",
            "An object whose conditions all lie in {a, f} has its decisions all in {g, k}.",
        ),
        ("object", "An object that has at least one of {b, c, d, e} has h."),
        ("oe", "If an object has all of {c, d} and lacks a, it has h and lacks g."),
        ("ae", "An object that has f has k; and one that lacks f lacks k."),
        (
            "aep",
            "An object whose conditions all lie in {a, b, e} has its decisions all in {g}; and one "
            "whose missing conditions all lie in {a, b, e} has its missing decisions all in {g}.",
        ),
        ("oeo", "If an object has a or lacks at least one of {c, d}, it has g or lacks h."),
    ],
)
def test_readings(kind, sentence):
    rules = conlat.decision_rules(DECISION, list("ghk"), kind=kind)
    assert sentence in [rule.reading for rule in rules]
    assert rules.explained().values("reading") == [rule.reading for rule in rules]


@every_kind
def test_exports(kind, tmp_path):
    rules = conlat.decision_rules(WEATHER, "activity", kind=kind, explain=True)
    readings = [rule.reading for rule in rules]
    assert readings
    for extension in ("csv", "json", "tex", "conlat"):
        conlat.write(rules, tmp_path / f"rules.{extension}")
    assert conlat.to_frame(rules)["reading"].tolist() == readings
    assert pd.read_csv(tmp_path / "rules.csv")["reading"].tolist() == readings
    document = json.loads((tmp_path / "rules.json").read_text())
    assert [rule["reading"] for rule in document["rules"]] == readings
    assert document["consistent"] is rules.consistent
    assert (tmp_path / "rules.tex").read_text().count(r"\tabularnewline") == len(rules) + 1
    again, frame = conlat.read(tmp_path / "rules.conlat"), pd.read_csv(WEATHER)
    assert (plain(again), again.facts) == (plain(rules), rules.facts)
    assert again.values("reading") == readings
    assert dict(again.apply(frame)) == dict(rules.apply(frame))


def test_other_results_are_stored(tmp_path):
    for find in (conlat.reducts, conlat.compare_rules):
        found = find(DECISION, list("ghk"))
        conlat.write(found, tmp_path / "found.conlat")
        assert repr(conlat.read(tmp_path / "found.conlat")) == repr(found)


def test_a_class_label_from_a_file_a_frame_or_a_scaled_context():
    scaled = conlat.scale(WEATHER)
    renamed = conlat.Context(scaled.rows, scaled.objects, scaled.attributes)
    expected = repr(conlat.decision_rules(WEATHER, "activity"))
    assert "{sky=rainy}" in expected
    for source in (pd.read_csv(WEATHER), pd.read_csv(WEATHER, index_col=0), scaled, renamed):
        assert repr(conlat.decision_rules(source, ["activity"])) == expected


def test_new_rows_get_the_bins_of_the_old():
    table = pd.DataFrame({"grade": [3] * 10 + [7] * 10, "score": range(20)})
    rules = conlat.decision_rules(table, "grade", kind="object")
    firings = rules.apply(pd.DataFrame({"score": [-5, 12.5]}))
    assert [fired.has for fired in firings.values()] == [("grade=3",), ("grade=7",)]
    with pytest.raises(conlat.ConlatError, match="need a column 'score'"):
        rules.apply(pd.DataFrame({"points": [1]}))


def test_reducts_by_column():
    found = conlat.reducts(WEATHER, "activity", kind="oe", by_column=True)
    assert found.values("conditions") == [("sky", "wind", "temperature")]


@pytest.mark.parametrize(
    ("decisions", "message"),
    [(["g", "H"], "unknown decision 'H'; did you mean 'h'"), ([], "at least one decision"),
     (list("abcdefghk"), "no conditions are left")],
)  # fmt: skip
def test_bad_decisions(decisions, message):
    for find in (conlat.decision_rules, conlat.consistency, conlat.reducts, conlat.compare_rules):
        with pytest.raises(conlat.ConlatError, match=message):
            find(DECISION, decisions)


def test_a_mistyped_column_or_condition_gets_the_nearest():
    with pytest.raises(conlat.ConlatError, match="did you mean 'activity'"):
        conlat.decision_rules(WEATHER, "activty")
    with pytest.raises(conlat.ConlatError, match="did you mean 'sky=rainy'"):
        conlat.decision_rules(WEATHER, "activity").apply({"x": ["sky=rainny"]})


def test_rules_command(cli):
    result = cli(*RULES, "--kind", "aep", "--format", "json")
    document = json.loads(result.out)
    assert (document["consistent"], document["weakly_consistent"]) == (True, True)
    assert {
        "premise": ["a", "b", "e"],
        "conclusion": ["g"],
        "support": 1,
        "support_positive": 0,
        "support_negative": 1,
    } in document["rules"]
    assert "B -> C reads" in result.err
    assert cli(*RULES, "--kind", "aep", "--all", "--count").out == "14\n"
    assert cli(*RULES, "--compare", "--count").out == "7\n"
    assert "no effect with --check" in cli(*RULES, "--all", "--check").err


def test_check_command(cli):
    arguments = "rules", WEATHER, "--decisions", "activity", "--check"
    verdict = json.loads(cli(*arguments, "--format", "json").out)
    assert (verdict["consistent"], verdict["weakly_consistent"]) == (False, True)
    assert verdict["counterexample"]["intent"] == ["activity=sail"]
    assert verdict["counterexample"]["objects"] == ["Thu"]
    assert "{Thu}" in cli(*arguments).out


def test_a_labelled_table_on_standard_input(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(Path(WEATHER).read_bytes())))
    assert "{sky=rainy}" in cli("rules", "-", "--decisions", "activity").out


def test_apply_command(cli, tmp_path):
    new = tmp_path / "new.csv"
    new.write_text("day,wind,sky,temperature\nToday,calm,rainy,warm\n")
    result = cli("rules", WEATHER, "--decisions", "activity", "--apply", new, "--format", "csv")
    (row,) = csv.DictReader(io.StringIO(result.out))
    assert (row["object"], row["has"]) == ("Today", "{activity=read}")
    new.write_text(",f,e,d,c,b,a\ny,1,0,0,0,0,0\n")
    (fired,) = json.loads(cli(*RULES, "--apply", new, "--format", "json").out)["objects"]
    assert fired["has"] == ["k"]


def test_reducts_command(cli):
    arguments = "reducts", *RULES[1:], "--format", "json"
    document = json.loads(cli(*arguments).out)
    assert sorted("".join(it["conditions"]) for it in document["reducts"]) == ["acf", "adf"]
    assert document["core"] == json.loads(cli(*arguments, "--core").out)["core"] == ["a", "f"]
    assert len(json.loads(cli(*arguments, "--one").out)["reducts"]) == 1
