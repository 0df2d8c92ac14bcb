"""Files from other tools."""

import csv

import pytest

import conlat


def test_every_public_file_has_its_known_sizes(shared):
    with open(shared / "corpus/expected.tsv") as file:
        cases = list(csv.DictReader(file, delimiter="\t"))
    assert len(cases) >= 41
    for case in cases:
        context = conlat.read(shared / "corpus" / case["file"])
        sizes = [*context.shape, context.crosses, conlat.count(context)]
        assert sizes == [int(size) for size in list(case.values())[1:]], case["file"]


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("FCApy/animal_movement.json", "FCApy/animal_movement.csv"),
        ("concepts/liveinwater.txt", "concepts/liveinwater.csv"),
    ],
)
def test_two_formats_of_one_context_agree(shared, name, twin):
    assert conlat.read(shared / "corpus" / name) == conlat.read(shared / "corpus" / twin)


def test_the_json_of_concepts_and_an_object_attribute_list(shared):
    persons = conlat.read(shared / "corpus/concepts/example.json")
    assert persons.intent(["1sg"]) == ("+1", "-2", "-3", "+sg", "-pl")
    countries = conlat.read(shared / "corpus/conexp-ng/eu_countries_burmeister.oal")
    assert countries.extent([">10Mill Einwohner"]) == ("UK", "Italien")


def test_many_valued_files(shared):
    with pytest.raises(conlat.InputError, match=r"line 2: column 'color'.*--scale"):
        conlat.read(shared / "corpus/FCApy/mango.csv")
    mango = conlat.scale(shared / "corpus/FCApy/mango.csv")
    assert (mango.shape, mango.crosses, conlat.count(mango)) == ((8, 10), 28, 22)
    aromatic = conlat.scale(shared / "corpus/fcaR/aromatic.csv")
    assert aromatic.intent(["Benzene"]) == ("ring=hex", "nitro=0")
