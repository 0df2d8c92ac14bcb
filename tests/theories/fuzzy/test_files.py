"""Files of degrees, saved results, and the ``conlat fuzzy`` commands."""

import json

import numpy as np
import pytest

import conlat
from conlat import ConlatError, fuzzy

PLANETS = "examples/planets.csv"
THIRDS = {"g": {"a": 1 / 3, "b": 1}, "007": {"b": 2 / 3}}


@pytest.fixture
def saved(tmp_path):
    def save(text, name="table.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (",a,b\ng,0.333333333333333,1\n007,0,0.67\n", {}),
        ("name;a;b\r\ng;0,33;1\r\n007;0;0,67\r\n", {}),
        ('a,b\ng,"0,33",1\n007,0,"0,67"\n', {}),
        ("名\ta\tb\ng\t1/3\tX\n007\t０\t66.7%\n", {}),
        ("object,attribute,degree\ng,a,0.33\ng,b,1\n007,b,0.67\ng,b,1\n", {}),
        ("who,what,how much\ng,a,0.33\n007,b,0.67\ng,b,1\n", {}),
        ("g,a,0.33\ng,b,1\n007,b,0.67\n", {"header": False}),
    ],
)
def test_tables_and_lists(saved, text, options):
    assert fuzzy.read(saved(text), **options).to_dict() == THIRDS


def test_the_first_column(saved):
    assert fuzzy.read(saved("a,b\n0,1\n1,0.5\n")).shape == (2, 2)
    assert fuzzy.read(saved("a,b\n0,1\n1,0.5\n"), names=True).shape == (2, 1)
    assert fuzzy.read(saved("id,b\n1,1\n2,0.5\n3,0\n")).objects == ["1", "2", "3"]
    assert fuzzy.read(saved("0,1\n1,0.5\n"), header=False).shape == (2, 2)
    assert fuzzy.read(saved("u,i,r\n1,7,0.5\n1,8,1\n"), format="triples").attributes == ["7", "8"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",a,b\ng,1,0\nh,,1\n", "table.csv, line 3: the cell in row 'h', column 'a' is empty"),
        (",a,b\ng,1,?\n", "line 2: the cell in row 'g', column 'b' is empty"),
        ("a,b\n1.5,0\n0,1\n", "line 2: .* column 'a' is 1.5"),
        ("a,b\n2,0\n0,1\n", "line 2: .* column 'a' is 2"),
        ("a,b\n0.5x,0\n0,1\n1,1\n", "line 2: the cell in column 'a' is '0.5x'"),
        (",a\ng,1\ng,0\n", "line 3: the object 'g' is also on line 2"),
        (",a,a\ng,1,0\n", "table.csv, line 1: columns 2 and 3 are both named 'a'"),
        ("0.5,1\n0,1\n", "--no-header"),
        ("g,a,0.5\nh,b,1\n", "--no-header"),
        ("object,attribute,degree\ng,a,1\nh,a,2\n", "line 3: .* row 'h', column 'a' is 2"),
        ("object,attribute,degree\ng,a,1\ng,a,0\n", "line 2: 'g' and 'a' are listed again"),
        ("object,attribute,degree\ng,,1\n", "line 2: the row names no attribute"),
    ],
)
def test_bad_files_name_the_place(saved, text, message):
    with pytest.raises(ConlatError, match=message):
        fuzzy.read(saved(text))


@pytest.mark.parametrize("extension", ["csv", "tsv", "xlsx", "json", "conlat"])
def test_a_context_survives_a_file(tmp_path, extension):
    keeps_settings = extension in ("json", "conlat")
    context = fuzzy.Context(THIRDS, **({"levels": 7, "logic": "godel"} if keeps_settings else {}))
    conlat.write(context, tmp_path / f"thirds.{extension}")
    assert fuzzy.read(tmp_path / f"thirds.{extension}") == context


@pytest.mark.parametrize("options", [{}, {"hedge": "attributes"}, {"levels": 21, "limit": 9}])
@pytest.mark.parametrize("verb", [fuzzy.concepts, fuzzy.lattice])
@pytest.mark.parametrize("table", [PLANETS, np.tile(np.eye(3) / 2, 12)], ids=["narrow", "wide"])
def test_a_result_survives_a_file(tmp_path, table, verb, options):
    found, path = verb(table, **options), tmp_path / "found.conlat"
    conlat.write(found, path)
    again = conlat.read(path)
    assert [it.to_dict() for it in again] == [it.to_dict() for it in found]
    assert again.facts == found.facts
    assert again.find(attributes=found[1].intent).index == 1
    assert fuzzy.read(path) == found.context
    if verb is fuzzy.lattice:
        assert np.array_equal(again.covers, found.covers)
        assert list(map(len, again.layers)) == list(map(len, found.layers))


def test_an_ordinary_context_is_read_on_two_levels(saved):
    context = fuzzy.read(saved("B\n\n1\n2\n\ng\na\nb\n.X\n", "table.cxt"))
    assert (context.levels, context.to_dict()) == (2, {"g": {"b": 1}})


@pytest.mark.parametrize(
    ("columns", "logic", "concepts"),
    [(7, "godel", 73_720), (7, "lukasiewicz", 29_128), (10, "godel", 3_086_743)],
)
def test_public_data(shared, columns, logic, concepts):
    table = fuzzy.read(shared / "data/fuzzy/bfi.csv").to_numpy()[:100, :columns]
    assert fuzzy.count(table, logic=logic) == concepts
    if columns == 7:
        assert len(fuzzy.lattice(table, logic=logic, max_depth=99)) == concepts


def test_public_data_from_the_command_line(shared, cli):
    outcome = cli(
        "fuzzy", "concepts", shared / "data/fuzzy/cobre32.csv", "--logic=godel", "--count"
    )
    assert outcome.out == "14706\n"
    assert "L7" in outcome.err


def test_choosing_columns(cli, saved):
    table = saved("a,who,note,b\n0.5,g,fine,1\n")
    listed = saved("object,attribute,degree\ng,c,7\ng,a,0.5\ng,b,1\n", "list.csv")
    expected = {"g": {"a": 0.5, "b": 1}}
    assert fuzzy.read(table, names="who", drop="note").to_dict() == expected
    assert fuzzy.read(listed, keep=["a", "b"]).to_dict() == expected
    assert fuzzy.read(PLANETS, keep="far") == fuzzy.read(PLANETS).subcontext(attributes=["far"])
    assert cli("fuzzy", "concepts", table, "--names=who", "--keep=a,b", "--count").out == "2\n"
    assert "did you mean 'note'" in cli("fuzzy", "scale", table, "--drop=notes").err


def test_json(cli, saved):
    path = saved(",a,b\ng,1,0.5\nh,0,1\n")
    found = json.loads(cli("fuzzy", "concepts", path, "--format", "json").out)
    assert {"extent": {"g": 1, "h": 1}, "intent": {"b": 0.5}, "support": 2} in found["concepts"]
    assert (len(found["concepts"]), found["levels"], found["logic"]) == (6, 3, "lukasiewicz")
    lattice = json.loads(cli("fuzzy", "lattice", path, "--format=json", "--max-depth=2").out)
    assert [concept["depth"] for concept in lattice["concepts"]] == [1, 2, 2]
    assert (lattice["covers"], lattice["complete"]) == ([[1, 0], [2, 0]], False)


@pytest.mark.parametrize("command", ["concepts", "lattice"])
def test_options_reach_the_search(cli, command):
    flags = ["--levels=5", "--logic=nilpotent", "--hedge=objects", "--min-support=25%", "--count"]
    expected = fuzzy.count(PLANETS, levels=5, logic="nilpotent", hedge="objects", min_support=2)
    assert cli("fuzzy", command, PLANETS, *flags).out == f"{expected}\n"
    refusal = cli("fuzzy", command, PLANETS, "--logic=product")
    assert (refusal.status, refusal.out) == (1, "")
    assert "product logic" in refusal.err


def test_a_picture(cli, tmp_path):
    outcome = cli("fuzzy", "lattice", PLANETS, "--labels=full", "-o", tmp_path / "planets.svg")
    assert outcome.status == 0
    assert "Saturn" in (tmp_path / "planets.svg").read_text()


def test_scale_and_cut(cli, saved, tmp_path):
    raw, degrees = saved("who,age,q,note\ng,20,1,a\nh,50,4,b\n"), tmp_path / "degrees.csv"
    functions = ["age:young=min_max(60,20)", "age:old=min_max(40,60)", "note=none", "likert(1,5)"]
    cli("fuzzy", "scale", raw, *(f"--membership={it}" for it in functions), "-o", degrees)
    assert fuzzy.read(degrees).to_dict() == {
        "g": {"age=young": 1},
        "h": {"age=young": 0.25, "age=old": 0.5, "q": 0.75},
    }
    cli("fuzzy", "cut", degrees, "--alpha=0.75", "-o", tmp_path / "cut.conlat")
    assert conlat.read(tmp_path / "cut.conlat").to_dict() == {"g": ("age=young",), "h": ("q",)}
    twice = cli("fuzzy", "scale", raw, "--membership=q=min_max", "--membership=q=none")
    assert "repeats a column" in twice.err
