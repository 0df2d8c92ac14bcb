"""A result never lands where the user did not mean it to."""

import shutil

import pytest

from tests.conftest import ROOT


@pytest.mark.parametrize(
    ("example", "command"),
    [
        ("animals.csv", "concepts in.csv -o ./in.csv"),
        ("animals.csv", "convert in.csv in.csv --drop fur"),
        ("animals.csv", "rules in.csv --decisions fur -o in.csv"),
        ("planets.csv", "fuzzy concepts in.csv -o in.csv"),
        ("shopping.csv", "triadic concepts in.csv -o in.csv"),
    ],
)
def test_the_input_is_not_replaced(example, command, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "examples" / example, "in.csv")
    outcome = cli(*command.split())
    assert outcome.status == 1
    assert "would replace the input" in outcome.err
    assert (tmp_path / "in.csv").read_bytes() == (ROOT / "examples" / example).read_bytes()


@pytest.mark.parametrize("command", [("concepts", "--format", "csv"), ("lattice",)])
def test_a_folder_never_becomes_a_file(command, cli, tmp_path):
    outcome = cli(*command, ROOT / "examples/animals.csv", "-o", f"{tmp_path}/out/")
    assert "is a folder" in outcome.err
    assert not list(tmp_path.iterdir())
