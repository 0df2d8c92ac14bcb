"""The guides' commands work as printed, in order. Their Python runs as doctests."""

import re
import shlex
import shutil

import pytest

from tests.conftest import ROOT


@pytest.mark.parametrize("guide", ["spreadsheet", "baskets", "questionnaire"])
def test_a_guides_commands(guide, cli, tmp_path, monkeypatch):
    text = (ROOT / "docs" / "guides" / f"{guide}.md").read_text(encoding="utf-8")
    commands = re.findall(r"^    conlat (.*)", text.replace("\\\n", ""), re.MULTILINE)
    assert len(commands) >= 3
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for command in commands:
        words = shlex.split(command)
        status, out, err = cli(*words)
        assert status == 0, f"{command}\n{err}"
        assert out or (tmp_path / words[-1]).stat().st_size, command
