import json
import os
import signal
import sys

import numpy as np
import pytest

import conlat

ANIMALS = "examples/animals.csv"


@pytest.mark.parametrize(
    ("command", "function"),
    [
        ("measures", "measure"),
        ("best", "best_concepts"),
        ("structure", "structure"),
        ("aoc", "aoc_poset"),
        ("factors", "factorize"),
    ],
)
def test_each_result_prints_exports_and_saves(cli, tmp_path, command, function):
    expected = getattr(conlat, function)(ANIMALS)
    for format in ("conlat", "json", "csv", "xlsx", "txt"):
        assert cli(command, ANIMALS, "-o", tmp_path / f"out.{format}").status == 0
    stored = conlat.read(tmp_path / "out.conlat")
    assert (type(stored), repr(stored)) == (type(expected), repr(expected))
    assert conlat.to_frame(stored).equals(conlat.to_frame(expected))
    assert json.loads(cli(command, ANIMALS, "--format", "json").out) == json.loads(
        (tmp_path / "out.json").read_text()
    )


@pytest.mark.parametrize(
    "arguments",
    [
        "measures --node-size separation",
        "best -k 5 --node-size stability",
        "lattice --min-support 2 --node-size stability",
        "structure --show counterexample",
        "structure --show join-irreducibles --kind oe",
        "aoc",
    ],
)
def test_pictures(cli, arguments):
    status, out, _ = cli(*arguments.split(), ANIMALS, "--format", "svg")
    assert status == 0
    assert "<svg" in out


def test_a_saved_iceberg_is_measured_in_its_whole_context(cli, tmp_path):
    cli("lattice", ANIMALS, "--min-support", 4, "-o", tmp_path / "top.conlat")
    found = json.loads(cli("measures", tmp_path / "top.conlat", "--format", "json").out)
    assert [concept["stability"] for concept in found["concepts"]] == [94 / 128, 8 / 16, 9 / 16]
    assert len(found["covers"]) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("factors --coverage 90", "--coverage takes a share"),
        ("best --by stabel", "did you mean 'stability'"),
        ("measures --kind aep", "formal concepts"),
        ("structure --min-support 2 --show counterexample", "only a lattice"),
    ],
)
def test_refusals(cli, arguments, message):
    status, out, err = cli(*arguments.split(), ANIMALS)
    assert (status, out) == (1, "")
    assert message in err


@pytest.mark.skipif(sys.platform != "linux", reason="uses a terminal")
def test_exact_stability_shows_progress_and_stops_on_ctrl_c(tmp_path):
    pexpect = pytest.importorskip("pexpect")
    path = tmp_path / "dense.cxt"
    conlat.write(np.random.default_rng(0).random((100, 100)) < 0.9, path)
    arguments = ["-m", "conlat", "measures", str(path), "--max-intent", "2", "--method", "exact"]
    terminal = pexpect.spawn(sys.executable, arguments, 60, env=os.environ | {"TERM": "xterm"})
    terminal.expect(r"\d concepts measured in \d")
    terminal.sendintr()
    assert b"Traceback" not in terminal.read()
    assert terminal.wait() == 128 + signal.SIGINT
