import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conlat
from conlat.triadic import implications
from tests.naive import rules as naive
from tests.rules.helpers import triples


@settings(max_examples=30)
@given(st.integers(0, 1000), st.sets(st.integers(0, 3)))
def test_bases_under_conditions_and_under_attributes(seed, under):
    cube, chosen = np.random.default_rng(seed).random((7, 5, 4)) < 0.7, sorted(under)
    expected = naive.canonical_basis(cube[:, :, chosen].all(axis=2))
    assert triples(implications(cube, conditions=under)) == expected
    expected = naive.canonical_basis(cube[:, chosen].all(axis=1), 1)
    assert triples(implications(cube, attributes=under, min_support=1)) == expected


def test_one_axis_must_be_given():
    with pytest.raises(conlat.ConlatError, match="either conditions"):
        implications(np.ones((2, 2, 2), bool))


def test_command(cli, tmp_path):
    path = tmp_path / "seen.csv"
    seen = ["owl,hunts,night", "owl,flies,night", "cat,hunts,night", "hen,flies,day"]
    path.write_text("\n".join(["object,attribute,condition", *seen]))
    outcome = cli("triadic", "implications", path, "--conditions", "night", "--format", "json")
    result = json.loads(outcome.out)
    assert result["rules"] == [{"premise": ["flies"], "conclusion": ["hunts"], "support": 1}]
    assert result["conditions"] == ["night"]
    assert (
        "did you mean 'night'" in cli("triadic", "implications", path, "--conditions", "nigt").err
    )
