"""A piece of work in each theory, and a process to try it in."""

import hashlib
import subprocess
import sys
from pathlib import Path

import numpy as np

import conlat

ROOT = Path(__file__).parents[2]


def inputs(objects=60, attributes=14):
    random = np.random.default_rng(0)
    return (
        conlat.Context(random.random((objects, attributes)) < 0.5),
        conlat.fuzzy.Context(random.integers(0, 3, (objects // 3, attributes // 2)) / 2),
        conlat.triadic.Context(
            random.random((objects // 3, attributes // 2, attributes // 2)) < 0.6
        ),
    )


def digests(shared):
    """Work in each theory, and fingerprint the results."""
    plain, fuzzy, triadic = shared
    results = [
        conlat.lattice(plain, workers=2),
        conlat.concepts(plain, where="1 | !2", workers=2),
        conlat.lattice(plain, kind="aep", workers=2),
        conlat.fuzzy.lattice(fuzzy, workers=2),
        conlat.triadic.concepts(triadic, workers=2),
        conlat.implications(plain, workers=2),
        conlat.association_rules(plain, workers=2),
        conlat.decision_rules(plain, ["0", "1"], workers=2),
        conlat.stability(plain, workers=2),
    ]
    return [hashlib.sha256(_content(result).encode()).hexdigest() for result in results]


def _content(result):
    covers = result.covers.tolist() if isinstance(result, conlat.Lattice) else None
    return repr(([result.values(field) for field in result.fields], covers))


def python(code, **options):
    """Run some code in a fresh process, which has this module as `work`."""
    program = f"import conlat\nfrom tests.robustness import work\n{code}"
    return subprocess.run(
        [sys.executable, "-c", program],
        capture_output=True,
        text=True,
        timeout=300,
        cwd=ROOT,
        **options,
    )
