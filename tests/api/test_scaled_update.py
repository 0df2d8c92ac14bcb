"""New rows of a many-valued table get the scales that the lattice was built with."""

import pandas
import pytest

import conlat

OLD = "姓名,score,city,备注\nA,1,Oslo,x\nB,2,Rome,y\nC,3,Oslo,z\n"
SCALES = {"score": "ordinal", "city": "nominal", "备注": "drop"}


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.csv").write_text(OLD, "utf-8")
    (tmp_path / "new.csv").write_text("姓名,city,score\nD,Rome,3\n", "utf-8")
    conlat.write(conlat.lattice(conlat.scale("old.csv", SCALES)), "saved.conlat")
    return conlat.read("saved.conlat")


def intents(lattice):
    return {(frozenset(concept.extent), frozenset(concept.intent)) for concept in lattice}


def test_the_command_equals_a_build_from_scratch(saved, cli, tmp_path):
    assert cli("update", "saved.conlat", "new.csv").status == 0
    (tmp_path / "all.csv").write_text(OLD + "D,3,Rome,w\n", "utf-8")
    whole = conlat.lattice(conlat.scale("all.csv", SCALES))
    assert intents(conlat.read("saved.conlat")) == intents(whole)


def test_rows_are_never_scaled_on_their_own(saved, cli):
    assert "keeps its columns" in cli("update", "saved.conlat", "new.csv", "--scale", "auto").err
    alone = conlat.scale("new.csv", {"score": "ordinal"})
    with pytest.raises(conlat.ConlatError, match="give them unscaled"):
        conlat.add_objects(saved, alone)
    with pytest.raises(conlat.ConlatError, match="fit_scaling"):
        conlat.add_objects(conlat.lattice(saved.context.to_dict()), alone)


def test_the_scales_outlast_every_kind_of_update(saved):
    lattice = conlat.remove_attributes(conlat.remove_objects(saved, ["A"]), ["score>=1"])
    lattice = conlat.add_objects(conlat.add_attributes(lattice, {"tall": ["B"]}), "new.csv")
    row = pandas.DataFrame({"score": [2.5], "city": ["Oslo"], "tall": [1]}, index=["E"])
    rows = conlat.add_objects(lattice, row).context.to_dict()
    assert rows["D"] == ("score>=2", "score>=3", "city=Rome")
    assert rows["E"] == ("score>=2", "city=Oslo", "tall")


def test_a_new_value_joins_its_scale_on_request(saved):
    for name, is_new in (("E", True), ("F", False)):
        row = pandas.DataFrame({"score": [1], "city": ["Bern"]}, index=[name])
        saved = conlat.add_objects(saved, row, new_attributes=is_new)
    assert saved.context.extent(["city=Bern"]) == ("E", "F")


def test_crosses_still_go_by_name_and_a_missing_column_is_refused(saved):
    crosses = pandas.DataFrame({"score>=1": [1]}, index=["E"])
    assert conlat.add_objects(saved, crosses).context.to_dict()["E"] == ("score>=1",)
    with pytest.raises(conlat.ConlatError, match="need a column 'city'"):
        conlat.add_objects(saved, pandas.DataFrame({"score": [1]}))
