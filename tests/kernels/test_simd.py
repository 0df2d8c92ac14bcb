"""The vector functions agree with NumPy, for each kind of processor that this one can stand for."""

import os
import subprocess
import sys

import numba
import numpy as np
import pytest
from llvmlite.binding import get_host_cpu_features

from conlat.kernels.simd import is_zero, load, store, store_chosen, to_bits, where
from tests.conftest import ROOT

PROCESSORS = {"generic": "", "haswell": "+avx,+avx2"}


@numba.njit
def apply(left, right, blended, packed):
    one, other = load(left, 0), load(right, 0)
    mask = (one < other) | ~(one != 3)
    store(blended, 0, where(mask, one, other))
    if packed is not None:
        store_chosen(packed, 0, one, to_bits(mask))
    return to_bits(mask), is_zero(one & other)


def check():
    rng = np.random.default_rng(0)
    for dtype in (np.uint8, np.int32, np.int64):
        lanes = 64 // np.dtype(dtype).itemsize
        for density in np.linspace(0, 1, 300):
            values = rng.integers(-4, 5, (2, lanes)) * (rng.random((2, lanes)) < density)
            (left, right), (blended, packed) = values.astype(dtype), np.zeros((2, lanes), dtype)
            bits, is_disjoint = apply(left, right, blended, None if dtype == np.uint8 else packed)
            mask = (left < right) | (left == 3)
            assert [bits >> lane & 1 for lane in range(lanes)] == mask.tolist()
            assert is_disjoint == (not (left & right).any())
            assert blended.tolist() == np.where(mask, left, right).tolist()
            assert dtype == np.uint8 or packed[: mask.sum()].tolist() == left[mask].tolist()


def test_on_this_processor():
    check()


@pytest.mark.parametrize("name", PROCESSORS)
def test_on_a_simpler_processor(name):
    if name == "haswell" and not get_host_cpu_features().get("avx2"):
        pytest.skip("needs AVX2")
    target = {"NUMBA_CPU_NAME": name, "NUMBA_CPU_FEATURES": PROCESSORS[name]}
    program = "from tests.kernels.test_simd import check; check()"
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, env=os.environ | target)
    assert done.returncode == 0
