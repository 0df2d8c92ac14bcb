import numpy as np
import pytest

import conlat


@pytest.mark.parametrize("seed", range(3))
def test_generators_of_a_wide_sparse_table_are_those_with_objects(seed):
    table = np.random.default_rng(seed).random((150, 200)) < 0.025
    every = conlat.minimal_generators(table, max_premise=3)
    frequent = conlat.minimal_generators(table, min_support=1, max_premise=3)
    wanted = every[every.numbers["support"] > 0]
    assert [one.to_dict() for one in frequent] == [one.to_dict() for one in wanted]
