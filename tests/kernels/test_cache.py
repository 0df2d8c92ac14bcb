import os
import subprocess
import sys
from unittest.mock import patch

from conlat.kernels import jit

PROGRAM = "import conlat; print(conlat.Context([[1, 0]]).crosses)"


def run(**environment):
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM],
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert done.stdout == "1\n", done.stderr
    return done.stderr


def test_only_the_first_run_compiles_and_says_so(tmp_path):
    assert "Compiling" in run(NUMBA_CACHE_DIR=str(tmp_path))
    assert run(NUMBA_CACHE_DIR=str(tmp_path)) == ""


def test_it_runs_with_nowhere_to_cache(tmp_path):
    (tmp_path / "file").touch()
    only_there = {"NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator"}
    assert "Compiling" in run(NUMBA_CACHE_DIR=str(tmp_path / "file/below"), **only_there)


def test_a_changed_callee_changes_its_callers_key(tmp_path):
    (caller := tmp_path / "caller.py").write_text("from conlat.kernels.callee import helper\n")
    keys = set()
    for source in ("helper = 1", "helper = 2"):
        (tmp_path / "callee.py").write_text(source)
        jit._source_digest.cache_clear()
        with patch.object(jit, "__file__", str(tmp_path / "jit.py")):
            keys.add(jit._source_digest(caller))
    assert len(keys) == 2
