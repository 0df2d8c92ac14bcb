import json

import numpy as np
import pytest
from hypothesis import given, settings

import conlat
from conlat import triadic
from conlat.theories.triadic import search
from tests.theories.triadic.helpers import PAPER, small_cubes, spelled

BODY = "1,1,0,0,1\n2,0,1,1,1\n"
SHEET = triadic.Context(np.array([[[1, 0], [0, 1]], [[0, 1], [1, 1]]]), "12", "ab", "AB")
TARGETS = [
    *((name, "triples") for name in ("csv", "tsv", "xlsx", "json", "data", "conlat", "csv.gz")),
    *((name, "sheet") for name in ("csv", "xlsx")),
]


@pytest.fixture
def read(tmp_path):
    def read_text(text, name="context.csv", **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return triadic.read(tmp_path / name, **options)

    return read_text


@pytest.mark.parametrize(("extension", "layout"), TARGETS)
@settings(max_examples=30)
@given(cube=small_cubes(3))
def test_order_and_unused_elements_survive(tmp_path, extension, layout, cube):
    if (layout == "sheet" and 0 in cube.shape) or (extension, cube.shape) == ("data", (0,) * 3):
        return
    pools = ["z", "007", "10"], ["a<b", "1", "ü&"], ["=A1", "夜", "z"]
    names = (pool[:size] for pool, size in zip(pools, cube.shape, strict=True))
    context = triadic.Context(cube, *names)
    triadic.write(context, tmp_path / f"context.{extension}", as_sheet=layout == "sheet")
    assert triadic.read(tmp_path / f"context.{extension}") == context


def test_plain_triples_are_written_back_as_plain_triples(tmp_path):
    triples = np.random.default_rng(0).integers(30, size=(100, 3))
    context = triadic.Context(triples)
    conlat.write(context, tmp_path / "out.csv")
    assert len((tmp_path / "out.csv").read_text().splitlines()) == 1 + context.crosses
    assert triadic.read(tmp_path / "out.csv") == context


@pytest.mark.parametrize(
    "text",
    [
        ",A,,B,\n,a,b,a,b\n" + BODY,
        ",A,A,B,B\n,a,b,a,b\n" + BODY,
        ",,A,,B\n,a,b,a,b\n" + BODY,
        ",A,,B\n,a,b,a,b\n" + BODY,
        "A,,B,\na,b,a,b\n" + BODY,
        "Table 1\n\n对象,A,,B,\n,a,b,a,b\n" + BODY + ",,,,\n",
        "when,A,,B,\nwho,a,b,a,b\n" + BODY,
        ";A;;;B;\n;a;b;;b;a\n1;×;;;×;\n2;;×;;×;×\n",
        ",,A,,B,\n,,a,b,a,b\n,1,1,0,0,1\n,2,0,1,1,1\n",
    ],
)
def test_sheets_as_people_lay_them_out(read, text):
    assert read(text) == SHEET


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "g,m\n1,a\n2,b\n", "line 1: the table has 2 columns"),
        ("a.csv", "g,m,b,n\n1,a,A,1\n2,b,B,1\n", "line 1: the table has 4 columns"),
        ("a.csv", "g,m,b\n1,a,A\n2,b\n3,a,A\n", "line 3: the row has 2 cells"),
        ("a.csv", "g,m,b\n1,a,A\n2,b,B,C\n3,a,A\n", "line 3: the row has 4 cells"),
        ("a.csv", "g,m,b\n1,1,1\n2,0,1,1\n3,1,0\n", "line 3: the row has 4 cells"),
        ("a.csv", "g,m,b\n1,a,A\n2,,B\n", "line 3: the attribute is missing"),
        ("a.csv", ",A,,,\n,a,b,a,b\n" + BODY, "line 1: columns 4 to 5 have no condition"),
        ("a.csv", ",A,B,B,\n,a,b,a,b\n" + BODY, "line 1: columns 2 to 3 have 'A' and 'B'"),
        ("a.csv", ",A,,A,\n,a,b,a,b\n" + BODY, "line 1: columns 4 to 5 have 'A'"),
        ("a.csv", ",A,,B,\n,a,b,a,\n" + BODY, "line 2: column 5 has no attribute"),
        ("a.csv", ",A,,B,\n,a,b,a,c\n" + BODY, "line 2: columns 2 to 4 lack attribute 'c'"),
        ("a.csv", ",a,b,c,d\n" + BODY, "line 2: this row holds crosses"),
        ("a.csv", ",A,,B,\n,a,b,a,b\n1,1,0,?,1\n", "line 3: the cell for 'a' under 'B'"),
        ("a.csv", ",A,,B,\n,a,b,a,b\n" + BODY + "1,0,0,0,0\n", "line 5: object '1' is on line 3"),
        ("a.csv", ",A,,B,\n,a,b,a,b\n" + BODY + "3,0,0\n", "line 5: the row has 3 cells"),
        ("a.csv", "", "empty"),
        ("a.data", "1 P a,b\n2 N\n", "line 2: the line has 2 columns"),
        ("a.json", '{"objects": [\n', "line 2: the JSON is malformed or cut short"),
        ("a.json", '{"objects": [], "attributes": []}', '"conditions" must be a list'),
        ("a.cxt", "B\n\n0\n0\n", "no triadic format"),
    ],
)
def test_messages_name_the_line(read, name, text, message):
    with pytest.raises(conlat.ConlatError, match=message):
        read(text, name)


@pytest.mark.parametrize(
    ("relations", "message"),
    [
        ([], "has 0 items, not 1"),
        ([["A"]], r"relations\[0\]\[0\] must be a list"),
        ([[["a"]]], "unknown condition 'a'; did you mean 'A'"),
        ([[[None]]], "must be a string"),
    ],
)
def test_broken_relations(read, relations, message):
    content = {"objects": [1], "attributes": ["m"], "conditions": ["A"], "relations": relations}
    with pytest.raises(conlat.InputError, match=message):
        read(json.dumps(content), "a.json")


def test_a_triple_taken_for_the_header_is_pointed_out(read, caplog):
    assert read("1,a,A\n1,b,A\n").crosses == 1
    assert "--no-header" in caplog.text
    assert read("1,a,A\n1,b,A\n", header=False).crosses == 2


def test_columns_titled_by_their_axes_may_come_in_any_order(read):
    assert read("Condition,Object,Attribute\nA,1,a\n").to_triples() == [("1", "a", "A")]


def test_names_that_a_format_cannot_hold_are_refused(tmp_path):
    with pytest.raises(conlat.ConlatError, match="cannot hold the object 'a b'"):
        triadic.write([("a b", "m", "A")], tmp_path / "a.data")


@pytest.mark.parametrize("row_words", [0, search.MAX_ROW_WORDS])
def test_results_are_saved_and_opened(tmp_path, monkeypatch, row_words):
    monkeypatch.setattr(search, "MAX_ROW_WORDS", row_words)
    found = triadic.concepts(PAPER, limit=10)
    conlat.write(found, tmp_path / "found.conlat")
    opened = conlat.read(tmp_path / "found.conlat")
    assert (list(opened), opened.stopped_by) == (list(found), "limit")
    assert triadic.read(tmp_path / "found.conlat") == PAPER


def test_the_corpus(shared):
    counts = {"dau": 17, "kuznetsov": 13, "lehmann_wille": 21, "pnrks": 33, "rokia": 122}
    for name, count in (counts | {"rodriguez_lorenzo": 31, "trabelsi": 11}).items():
        assert triadic.count(shared / "corpus" / "lattice-miner" / f"{name}.json") == count
    lines = shared / "corpus" / "triadic-miner" / "example_PNKRS.data"
    listed = lines.with_suffix(".data.out").read_text(encoding="utf-8").replace("ø", "")
    expected = [
        [sorted(side.replace(",", "")) for side in line.split(" ")] for line in listed.splitlines()
    ]
    found = [[*map(sorted, spelled(each).split(","))] for each in triadic.concepts(lines)]
    assert sorted(found) == sorted(expected)
