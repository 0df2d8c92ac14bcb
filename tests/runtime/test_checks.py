import numpy as np
import pytest

import conlat

BIRDS = {"duck": ["flies", "swims"], "owl": ["flies"]}
TAKERS = {
    "timeout": lambda value: conlat.count(BIRDS, timeout=value),
    "seconds": lambda value: conlat.estimate(BIRDS, seconds=value),
    "coverage": lambda value: conlat.factorize(BIRDS, coverage=value),
    "min_confidence": lambda value: conlat.association_rules(BIRDS, min_confidence=value),
    "alpha": lambda value: conlat.fuzzy.Context([[0.5]]).cut(value),
}


@pytest.mark.parametrize("name", TAKERS)
def test_every_option_means_the_same_by_a_number(name):
    assert repr(TAKERS[name](np.int64(1))) == repr(TAKERS[name](1.0))
    for wrong in (True, "1", float("nan"), -1):
        with pytest.raises(conlat.ConlatError, match=f"{name} must be"):
            TAKERS[name](wrong)
