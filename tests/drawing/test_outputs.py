import json
import re
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest

import conlat
from conlat.api.drawing import render
from tests.conftest import ROOT
from tests.drawing.helpers import (
    ANIMALS,
    AWKWARD,
    GRADED,
    awkward_lattice,
    lattice_of,
    program,
    written,
)
from tests.strategies import contranominal

FORMATS = ["svg", "png", "pdf", "tex", "tikz", "dot", "html", "json"]
NAMES = {*AWKWARD, *(f"{name}!" for name in AWKWARD)}


@pytest.fixture(scope="module")
def awkward():
    return conlat.draw(awkward_lattice(), highlight="50%")


def run(name, *arguments, folder=None):
    command = [program(name), *map(str, arguments)]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout.decode()


def svg_texts(svg):
    return {element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")}


def pdf_text(path):
    return run("pdftotext", "-raw", path, "-")


def test_names_stay_text_in_svg(awkward):
    assert svg_texts(render(awkward, "svg")) >= NAMES


def test_names_stay_text_in_dot(awkward, tmp_path):
    conlat.draw(awkward, tmp_path / "a.dot")
    assert svg_texts(run("dot", "-Tsvg", tmp_path / "a.dot")) >= NAMES
    graph = json.loads(run("dot", "-Tjson", tmp_path / "a.dot"))
    assert list(awkward.leaders())
    assert len(graph["edges"]) == len(awkward.lattice.covers)
    places = np.array([node["pos"].split(",") for node in graph["objects"]], float)
    places = places[: len(awkward.nodes)]
    assert np.allclose((places - places.min(axis=0)) / 0.75, awkward.positions, atol=0.2)


def test_names_stay_text_in_pdf(awkward, tmp_path):
    conlat.draw(awkward, tmp_path / "a.pdf")
    text = pdf_text(tmp_path / "a.pdf")
    assert [name for name in NAMES if name not in text] == []


def test_tikz_compiles_alone_and_as_input(awkward, tmp_path):
    conlat.draw(awkward, tmp_path / "alone.tex")
    conlat.draw(awkward, tmp_path / "bare.tikz")
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\usepackage[paperwidth=60cm]{geometry}\usepackage{tikz}"
        r"\begin{document}\input{alone.tex}\par\input{bare.tikz}\par Afterwards\end{document}"
    )
    for name in ("alone", "paper"):
        run("pdflatex", "-interaction=nonstopmode", "-halt-on-error", name, folder=tmp_path)
    alone, paper = (pdf_text(tmp_path / f"{name}.pdf") for name in ("alone", "paper"))
    assert alone.count("\f") == 1
    assert all(name in alone for name in ["</script>", "a<b", "50%", "R&D", r"\input{x}"])
    assert paper.count("R&D!") == 2
    assert "Afterwards" in paper


def test_control_characters_are_spelled_out():
    lattice = conlat.lattice({"a\nb": ["c\x00"]})
    assert svg_texts(render(lattice, "svg")) >= {r"a\nb", r"c\x00"}


def test_chinese_is_set_in_a_font_that_has_it(tmp_path):
    if not run("fc-list", ":lang=zh"):
        program("a Chinese font")
    conlat.draw({"鸭子": ["会飞", "会游泳"], "企鹅": ["会游泳"]}, tmp_path / "a.pdf")
    assert all(name in pdf_text(tmp_path / "a.pdf") for name in ["鸭子", "会游泳"])


@pytest.mark.parametrize("format", ["png", "pdf"])
def test_a_missing_glyph_is_named_and_not_drawn_as_a_box(format, tmp_path):
    with pytest.raises(conlat.ConlatError, match=r"no installed font .* \(U\+2FA1D\)"):
        conlat.draw({"\U0002fa1d": ["a"]}, tmp_path / f"a.{format}")
    assert list(tmp_path.iterdir()) == []


def test_png_has_300_dots_to_the_inch(awkward):
    picture = render(awkward, "png")
    assert picture.startswith(b"\x89PNG")
    assert int.from_bytes(picture[16:20]) == pytest.approx(awkward.width * 300 / 96, abs=1)


@pytest.mark.parametrize(
    ("shape", "support", "nodes"), [((1, 1), 0, 1), ((0, 2), 0, 1), ((2, 0), 0, 1), ((1, 1), 5, 0)]
)
def test_the_smallest_lattices_are_drawn_in_every_format(shape, support, nodes):
    diagram = conlat.draw(conlat.lattice(np.ones(shape, bool), min_support=support))
    assert len(diagram.nodes) == nodes
    assert all(render(diagram, format) for format in FORMATS)


@pytest.mark.parametrize("kind", ["formal", "oe", "fuzzy"])
def test_a_moved_node_is_saved_and_opened_as_it_was(kind, tmp_path):
    if kind == "fuzzy":
        lattice = conlat.fuzzy.lattice(GRADED)
    else:
        lattice = lattice_of("g:abc h:abd i:a j:b", kind=kind)
    points = conlat.draw(lattice).positions
    points[lattice.top] += (37, 11)
    moved = conlat.draw(lattice, tmp_path / "moved.json", positions=points)
    assert np.allclose(moved.positions, points - points.min(axis=0), atol=0.02)
    conlat.write(lattice, tmp_path / "saved.conlat")
    opened = conlat.draw(tmp_path / "saved.conlat", positions=tmp_path / "moved.json")
    assert np.allclose(opened.positions, moved.positions, atol=0.02)
    assert written(opened) == written(moved)


def test_positions_follow_intents_not_indices(tmp_path):
    one, other = lattice_of("g:ab h:a i:c"), lattice_of("i:c h:a g:ba")
    first = conlat.draw(one, tmp_path / "a.json")
    second = conlat.draw(other, positions=tmp_path / "a.json")
    for concept in one:
        twin = other.find(attributes=concept.intent)
        assert np.allclose(first.positions[concept.index], second.positions[twin.index], atol=0.02)


def test_bad_positions(tmp_path):
    lattice = lattice_of("g:a h:b")
    good = conlat.draw(lattice, tmp_path / "good.json").positions
    (tmp_path / "bad.json").write_text("{")
    for positions, message in [
        (-good, "must be placed lower"),
        (good * (0, 1), "shares its position"),
        (good[1:], "each of the 4 concepts"),
        (good * np.nan, "finite"),
        ({"positions": [3]}, "expected"),
        (tmp_path / "bad.json", "not JSON"),
        (tmp_path / "absent.json", "absent.json"),
    ]:
        with pytest.raises(conlat.ConlatError, match=message):
            conlat.draw(lattice, positions=positions)
    with pytest.raises(conlat.ConlatError, match="belong to another lattice"):
        conlat.draw(lattice_of("g:a h:c"), positions=tmp_path / "good.json")


def test_a_lattice_too_large_gets_a_support_that_fits():
    lattice = conlat.lattice(contranominal(14))
    with pytest.raises(conlat.TooLargeError, match="--min-support 7 leaves 9,908") as error:
        conlat.draw(lattice)
    assert "--min-support 13 leaves 15" in str(error.value)


def test_the_command_refuses_a_huge_lattice_without_building_it(cli, tmp_path):
    rows = (" ".join(map(str, np.flatnonzero(row))) for row in contranominal(40))
    (tmp_path / "huge.dat").write_text("\n".join(rows))
    status, _, err = cli("lattice", tmp_path / "huge.dat", "-o", tmp_path / "a.svg")
    assert status == 1
    assert "--min-support 38 leaves 821" in err


def test_the_command_takes_drawing_options(cli, tmp_path):
    flags = ["--labels", "full", "--no-legend", "--highlight", "owl", "--node-size", "support"]
    assert cli("lattice", ANIMALS, "-o", tmp_path / "a.svg", *flags).status == 0
    options = {"labels": "full", "legend": False, "highlight": "owl", "node_size": "support"}
    assert (tmp_path / "a.svg").read_bytes() == render(ANIMALS, "svg", **options)
    assert cli("lattice", ANIMALS, "--format", "dot").out.startswith("digraph")


def test_what_cannot_be_drawn(tmp_path):
    with pytest.raises(conlat.ConlatError, match="use `lattice`"):
        conlat.draw(conlat.concepts(ANIMALS))
    with pytest.raises(conlat.ConlatError, match="unknown picture format 'bmp'"):
        conlat.draw(ANIMALS, tmp_path / "a.bmp")
    with pytest.raises(conlat.ConlatError, match=r"write an \.html page"):
        conlat.draw(conlat.triadic.concepts([("g", "a", "A")]), tmp_path / "a.svg")


def test_a_notebook_shows_a_small_lattice_as_a_picture_and_a_large_one_as_a_table():
    small, large = conlat.lattice(ANIMALS), conlat.lattice(contranominal(9))
    assert "penguin" in svg_texts(small._repr_svg_())
    assert small._repr_html_() is None
    assert large._repr_svg_() is None
    assert "<table>" in large._repr_html_()


def test_the_picture_in_the_readme_has_the_labels_of_its_example():
    shown = (ROOT / "docs" / "images" / "animals.svg").read_text()
    assert svg_texts(shown) == svg_texts(render(ANIMALS, "svg"))
    assert len(re.findall("<line", shown)) == len(conlat.lattice(ANIMALS).covers)
