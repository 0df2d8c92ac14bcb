"""Each writer of contexts gives back what it was given, or says that it cannot."""

import gzip
import pickle
import shutil
import subprocess

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conlat
from tests.conftest import unavailable

AWKWARD = [
    "z", "a", "10", "2", "007", "1", "0", "X", "a<b", 'ü & "x"', "=1+1", "'=1", "+high", "-", "@x",
    "a,b", "a;b", "a\tb", "a|b", "会飞，游泳", "50%", "a_b", "NA", "?", "B", "[relation]",
    "<r>x</r>", "_x0041_", "a\u2028b", "object", "attribute", "```", "1.0", "TRUE", "#N/A",
    "e\u0301",
]  # fmt: skip
HARD = ["a\nb", "a\r\nb", "a\rb", " a", "", "a\x01b"]
NAMED = ["cxt", "csv", "tsv", "xlsx", "cex", "slf", "json", "conlat", "csv.gz", "conlat.gz"]


@st.composite
def contexts(draw, pool):
    objects = draw(st.lists(st.sampled_from(pool), unique=True, max_size=5))
    attributes = draw(st.lists(st.sampled_from(pool), unique=True, min_size=1, max_size=4))
    rows = {name: draw(st.lists(st.sampled_from(attributes))) for name in objects}
    return conlat.Context(rows, attributes=attributes)


@pytest.mark.parametrize("extension", NAMED)
@settings(max_examples=80)
@given(context=contexts(AWKWARD))
def test_awkward_names_survive(tmp_path, extension, context):
    conlat.write(context, path := tmp_path / f"k.{extension}")
    assert conlat.read(path) == context


@pytest.mark.parametrize("extension", NAMED)
@pytest.mark.parametrize("name", HARD)
def test_a_format_holds_a_name_or_says_that_it_cannot(tmp_path, extension, name):
    context = conlat.Context({name: [name], "g": []})
    (path := tmp_path / f"k.{extension}").write_text("old")
    try:
        conlat.write(context, path)
    except conlat.ConlatError as error:
        refusal = str(error)
    else:
        assert conlat.read(path) == context
        return
    assert "cannot hold" in refusal
    assert extension not in ("json", "conlat")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@pytest.mark.parametrize("extension", ["cxt", "cex", "slf", "json", "conlat"])
@pytest.mark.parametrize("shape", [(0, 0), (0, 2), (2, 0)])
def test_empty_sides(tmp_path, extension, shape):
    context = conlat.Context(np.zeros(shape, bool))
    conlat.write(context, path := tmp_path / f"k.{extension}")
    assert conlat.read(path) == context


@given(context=contexts(AWKWARD[7:]))
def test_fimi_keeps_the_crosses(tmp_path, context):
    context = conlat.Context(context.rows, attributes=[f"m{n}" for n in context.attributes])
    conlat.write(context, path := tmp_path / "k.dat")
    rows = conlat.read(path).to_dict().values()
    assert [[int(item) - 1 for item in row] for row in rows] == list(context.rows)


def test_fimi_says_that_it_holds_no_names(cli, tmp_path):
    assert "holds no names" in cli("convert", "examples/animals.csv", tmp_path / "k.dat").err


def test_a_formula_stays_text(tmp_path):
    context = conlat.Context({"=1+1": ["=2+2"]})
    conlat.write(context, tmp_path / "k.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "k.xlsx").active
    assert [(sheet[at].value, sheet[at].data_type) for at in ("A2", "B1")] == [
        ("=1+1", "s"),
        ("=2+2", "s"),
    ]
    conlat.write(context, tmp_path / "k.csv.gz")
    assert gzip.decompress((tmp_path / "k.csv.gz").read_bytes()) == b",'=2+2\n'=1+1,1\n"


def test_the_latex_table_compiles(tmp_path):
    if not shutil.which("pdflatex"):
        unavailable("needs pdflatex")
    context = conlat.Context({"[g]": ["a_b", "50%"], "*\\h~^": ["R&D", "a<b", "#{$`"]})
    conlat.write(context, tmp_path / "k.tex")
    conlat.write(conlat.concepts(context), tmp_path / "c.tex")
    page = r"\documentclass{article}\begin{document}\input{k}\input{c}\end{document}"
    (tmp_path / "page.tex").write_text(page)
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "page"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0
    assert r"{[}g{]} & \ensuremath{\times}" in (tmp_path / "k.tex").read_text()


@pytest.mark.parametrize("table", [np.tri(2000, dtype=bool), ~np.eye(10, dtype=bool)])
def test_deep_and_broad_lattices_are_saved_and_pickled(tmp_path, table):
    lattice = conlat.lattice(table)
    conlat.write(lattice, path := tmp_path / "l.conlat")
    for again in (conlat.read(path), pickle.loads(pickle.dumps(conlat.read(path)))):
        assert np.array_equal(again.covers, lattice.covers)
        assert (again.bottom.intent, again[5].extent) == (lattice.bottom.intent, lattice[5].extent)
