import shutil

import conlat
from tests.conftest import ROOT, unavailable
from tests.naive import drawing as naive

ANIMALS = ROOT / "examples" / "animals.csv"
AWKWARD = ["</script>", "a<b", "50%", "R&D", r"\input{x}", "a_b", 'ü & "x"', "$x$ #[1]", "&lt;"]
GRADED = {"p": {"a": 1, "b": 0.5}, "q": {"a": 0.5, "b": 1, "c": 0.5}, "r": {"c": 1}}


def lattice_of(text, **options):
    """Read "g:ab h:b": object g has attributes a and b."""
    rows = (row.split(":") for row in text.split())
    return conlat.lattice({name: list(held) for name, held in rows}, **options)


def awkward_lattice():
    return conlat.lattice({f"{name}!": [name] for name in AWKWARD})


def program(name):
    return shutil.which(name) or unavailable(f"needs {name}")


def written(diagram):
    """Each label's text, by node and field."""
    return {(label.node, label.colour): " ".join(label.lines) for label in diagram.labels}


def assert_readable(diagram):
    y = diagram.positions[:, 1]
    assert all(y[lower] < y[upper] for lower, upper in diagram.lattice.covers)
    assert naive.nodes_on_edges(diagram) == []
    boxes = [label.box for label in (*diagram.labels, *diagram.legend)]
    assert naive.overlapping(boxes) == []
    assert naive.covered_nodes(diagram) == []
    for left, top, right, bottom in boxes:
        assert 0 <= left <= right <= diagram.width
        assert 0 <= top <= bottom <= diagram.height
