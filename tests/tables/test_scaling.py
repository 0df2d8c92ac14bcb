"""Each attribute of a scale holds just where its name says that it does."""

import operator
import re

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import conlat

SIGNS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">=": operator.ge,
}
ORDERED = ["ordinal", "interordinal", "biordinal"]
SCALES = [
    *({"scale": kind} for kind in ["nominal", "contranominal", "bins", *ORDERED]),
    *({"scale": kind, "edges": [-1, 0.5, 2]} for kind in ["bins", *ORDERED]),
    {"scale": "ordinal", "descending": True},
    {"width": 1.5},
    {"quantiles": 3},
]
CELLS = st.lists(st.none() | st.integers(-8, 8).map(lambda n: n / 2), min_size=1, max_size=12)


def holds(name, value):
    low, sign, bound = re.fullmatch(r"(?:(.+)<=)?c([!<>=]+)(.+)", name).groups()
    return value is not None and float(low or "-inf") <= value and SIGNS[sign](value, float(bound))


@given(st.sampled_from(SCALES), CELLS, CELLS)
def test_attributes_mean_their_names_on_old_and_new_rows(scale, old, new):
    scaling = conlat.fit_scaling({"c": old}, {"c": scale})
    assert conlat.Scaling.from_toml(scaling.to_toml()) == scaling
    fitted = conlat.scale({"c": old}, {"c": scale})
    for cells, context in [(old, fitted), (new, conlat.scale({"c": new}, scaling))]:
        expected = [[holds(name, cell) for name in fitted.attributes] for cell in cells]
        assert context.to_numpy().tolist() == expected


@pytest.mark.parametrize(
    ("scale", "attributes", "concepts"),
    [
        ("nominal", "c=1 c=2 c=3 c=4", 6),
        ("ordinal", "c>=1 c>=2 c>=3 c>=4", 4),
        ("interordinal", "c<=1 c<=2 c<=3 c<=4 c>=1 c>=2 c>=3 c>=4", 11),
        ("biordinal", "c<=1 c<=2 c>=3 c>=4", 6),
        ({"scale": "biordinal", "split": 2}, "c<=1 c>=2 c>=3 c>=4", 6),
        ("contranominal", "c!=1 c!=2 c!=3 c!=4", 16),
        ({"quantiles": 2}, "c<3 c>=3", 4),
        ({"width": 2}, "c<2 2<=c<4 c>=4", 5),
    ],
)
def test_the_elementary_scales(scale, attributes, concepts):
    context = conlat.scale({"c": [1, 2, 3, 4]}, {"c": scale})
    assert (context.attributes, conlat.count(context)) == (attributes.split(), concepts)


def test_words():
    table = {"size": ["L", "S", "?", "S"], "ok": ["是", "no", None, "1"], "zip": ["007", "7"] * 2}
    scales = {"size": conlat.Scale("ordinal", ["S", "M", "L"]), "ok": "dichotomic"}
    assert list(conlat.scale(table, scales).to_dict().values()) == [
        ("size>=S", "size>=M", "size>=L", "ok=yes", "zip=007"),
        ("size>=S", "ok=no", "zip=7"),
        ("zip=007",),
        ("size>=S", "ok=yes", "zip=7"),
    ]


def test_files_and_frames_agree():
    path = "examples/trails.csv"
    expected = conlat.scale(path)
    assert expected.objects[0] == "Mill Pond"
    for frame in (pd.read_csv(path), pd.read_csv(path, index_col=0), pl.read_csv(path).to_arrow()):
        assert conlat.scale(frame) == expected


def test_quantiles_fill_bins_equally():
    context = conlat.scale(pd.DataFrame({"c": np.random.default_rng(0).normal(size=4000)}))
    assert np.allclose(context.columns.sizes, 1000, atol=8)
    assert conlat.scale({"c": [0] * 90 + list(range(1, 12))}).attributes == ["c<1", "c>=1"]


@pytest.mark.parametrize("cells", [["1,234.5", "2.5"], ["1.234,5", "2,5"], ["1 234,5", "２,５"]])
def test_numbers_as_people_write_them(cells):
    assert conlat.scale({"c": cells}, "ordinal").attributes == ["c>=2.5", "c>=1234.5"]


@pytest.mark.parametrize(
    ("cells", "scale", "message"),
    [
        (["1,234", "2"], "ordinal", "decimals or thousands"),
        (["S", "L"], "ordinal", "row 0: column 'c' holds 'S'.*lowest to highest"),
        (["S", "L"], {"scale": "ordinal", "values": ["S"]}, "row 1.*knows only S"),
        ([*range(20), "abut 3"], "auto", "row 20.*not a number"),
        ([1, 2, 3], "dichotomic", "3 values"),
        ([1], "ordnal", "did you mean 'ordinal'"),
        ([1], {"edges": [2, 1]}, "rising"),
        ([1], {"scale": "nominal", "width": 2}, "takes no 'width'"),
        ([0, 1e12], {"width": 1}, "bins"),
    ],
)
def test_errors(cells, scale, message):
    with pytest.raises(conlat.ConlatError, match=message):
        conlat.scale({"c": cells}, {"c": scale})


def test_auto_prints_a_file_that_gives_the_same_context(cli, tmp_path):
    _, out, err = cli("convert", "examples/trails.csv", "--scale", "auto")
    (path := tmp_path / "scales.toml").write_text(err[err.index("# ") : err.index("Read ")])
    assert cli("convert", "examples/trails.csv", "--scale", path).out == out
    assert "--scale" in cli("info", "examples/trails.csv").err


def test_one_value_typed_in_two_ways_is_pointed_out(caplog):
    assert conlat.scale({"c": ["red", "Red", "red"]}).attributes == ["c=Red", "c=red"]
    assert "both 'Red' and 'red'" in caplog.text
