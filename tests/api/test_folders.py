import errno
import random
import signal
import subprocess
import sys
import time
from pathlib import Path
from unittest.mock import patch

import duckdb
import filelock
import numpy as np
import polars as pl
import pyarrow.parquet as pq
import pytest

import conlat
from conlat.formats import parts
from conlat.runtime import journal
from conlat.theories.classical import walker

rng = np.random.default_rng(0)
TABLE = rng.random((50, 20)) < 0.4
STREAMS = {
    "ordinary": lambda **run: conlat.stream(TABLE, **run),
    "empty": lambda **run: conlat.stream(TABLE, min_support=99, **run),
    "three-way": lambda **run: conlat.stream(TABLE[:9, :8], kind="aep", **run),
    "triadic": lambda **run: conlat.triadic.stream(TABLE.reshape(10, 10, 10), **run),
    "fuzzy": lambda **run: conlat.fuzzy.stream((TABLE[:6, :5] / 2 + TABLE[6:12, :5] / 2), **run),
}


@pytest.fixture
def out(tmp_path, monkeypatch):
    """The name of a folder that gets many small parts."""
    monkeypatch.setattr(parts.PartWriter, "seconds_after", lambda *_: 0)
    monkeypatch.setattr(walker, "BUDGET", 4000)
    return f"{tmp_path}/out/"


def unfinished(out):
    return Path(out.rstrip("/") + ".unfinished")


def contents(result):
    return [record.to_dict() for record in result]


@pytest.mark.parametrize("name", STREAMS)
def test_a_folder_gives_back_every_theory(out, name):
    conlat.write(STREAMS[name](), out)
    expected, folder = STREAMS[name]().collect(), conlat.read(out)
    assert contents(folder) == contents(expected)
    assert folder.complete
    chosen = rng.permutation(len(expected))[:20]
    assert contents(folder[chosen][::-2]) == contents(expected[chosen][::-2])
    assert conlat.to_frame(folder).equals(conlat.to_frame(expected))
    assert [path.name for path in Path(out).parent.iterdir()] == ["out"]


def test_other_tools_read_it_as_it_is(out):
    conlat.write(conlat.stream(TABLE), out, extents=False)
    expected = [(list(c.intent), c.support) for c in conlat.concepts(TABLE)]
    assert len(list(Path(out).iterdir())) > 5
    assert pl.read_parquet(out).rows() == expected
    assert duckdb.sql(f"select intent, support from '{out}*.parquet'").fetchall() == expected
    assert pq.read_table(out).num_rows == len(expected)


def test_reading_is_lazy_and_notices_damage(out):
    conlat.write(conlat.stream(TABLE), out)
    last = max(Path(out).glob("part-*"))
    last.write_bytes(last.read_bytes()[:-9])
    folder = conlat.read(out)
    assert folder[0].support == 50
    with pytest.raises(conlat.InputError, match=f"{last.name} is damaged"):
        folder[-1].to_dict()
    last.unlink()
    with pytest.raises(conlat.InputError, match=f"{last.name} is missing"):
        conlat.read(out)


@pytest.mark.parametrize("limit", [0, 1, 333])
def test_a_limit_is_kept_and_told(out, limit):
    conlat.write(conlat.stream(TABLE, limit=limit), out)
    assert contents(conlat.read(out)) == contents(conlat.concepts(TABLE)[:limit])
    assert (conlat.read(out).stopped_by, len(pl.read_parquet(out))) == ("limit", limit)


def test_a_timeout_leaves_a_checkpoint_for_this_job_alone(out):
    conlat.write(conlat.stream(TABLE, timeout=1e-6), out)
    assert not Path(out).exists()
    for path in (out, unfinished(out)):
        with pytest.raises(conlat.InputError, match="unfinished"):
            conlat.read(path)
    for stream, extents in [
        (conlat.stream(~TABLE), True),
        (conlat.stream(TABLE, min_support=2), True),
        (conlat.stream(TABLE, where="!1"), True),
        (conlat.stream(TABLE, kind="object"), True),
        (conlat.stream(TABLE), False),
    ]:
        with pytest.raises(conlat.ConlatError, match="other input or options"):
            conlat.write(stream, out, extents=extents)
    with (
        patch("conlat.api.folders.build_id", return_value="9"),
        pytest.raises(conlat.ConlatError, match="begun with conlat"),
    ):
        conlat.write(conlat.stream(TABLE), out)
    with (unfinished(out) / "_journal.jsonl").open("a") as torn:
        torn.write('{"found": 12, "re')
    conlat.write(conlat.stream(TABLE, workers=1), out)
    assert contents(conlat.read(out)) == contents(conlat.concepts(TABLE))


def test_a_disk_that_fills_at_any_write_loses_nothing(out):
    real, failures = journal.os.fsync, 0
    chance = random.Random(0)

    def fsync(descriptor):
        if chance.random() < 0.2:
            raise OSError(errno.ENOSPC, "No space left on device")
        real(descriptor)

    with patch.object(journal.os, "fsync", fsync):
        while not Path(out, "_manifest.parquet").exists() or Path(out, "_journal.jsonl").exists():
            try:
                conlat.write(conlat.stream(TABLE, workers=1), out)
            except conlat.ConlatError as error:
                failures += "No space left" in str(error)
    assert failures > 0
    assert contents(conlat.read(out)) == contents(conlat.concepts(TABLE))


def test_a_finished_folder_and_other_files_are_left_alone(out, tmp_path):
    conlat.write(conlat.stream(TABLE), out)
    before = {path: path.stat().st_mtime_ns for path in Path(out).iterdir()}
    conlat.write(conlat.stream(TABLE), out)
    for path, held in ((out, "other input or options"), (f"{tmp_path}/", "something else")):
        with pytest.raises(conlat.ConlatError, match=held):
            conlat.write(conlat.stream(~TABLE), path)
    assert {path: path.stat().st_mtime_ns for path in Path(out).iterdir()} == before


def test_a_second_writer_is_kept_out(out, tmp_path):
    with (
        filelock.FileLock(tmp_path / ".out.unfinished.lock"),
        pytest.raises(conlat.ConlatError, match="another process"),
    ):
        conlat.write(conlat.stream(TABLE), out)


def test_a_driver_killed_at_random_moments_loses_and_repeats_nothing(tmp_path):
    source, out, chance = tmp_path / "in.cxt", f"{tmp_path}/out/", random.Random(0)
    conlat.write(conlat.Context(rng.random((400, 80)) < 0.3), source)
    query = {"where": "!1 | !2 | 3 & 4"}
    expected = conlat.to_frame(conlat.concepts(source, **query), "polars", extents=False)
    program = f"""
from conlat.cli.main import main
from conlat.formats.parts import PartWriter
from conlat.theories.classical import walker
PartWriter.seconds_after, walker.BUDGET = lambda *_: 0, 400_000
main(["concepts", "{source}", "--where", "{query["where"]}", "--no-extents", "-o", "{out}"])
"""
    kills = 0
    while not Path(out).exists():
        begun = len(list(unfinished(out).glob("part-*")))
        driver = subprocess.Popen([sys.executable, "-c", program])
        while driver.poll() is None and kills < 6:
            if len(list(unfinished(out).glob("part-*"))) > begun:
                time.sleep(chance.random() * 0.03)
                driver.kill()
            time.sleep(0.002)
        assert driver.wait() in (0, -signal.SIGKILL)
        kills += driver.returncode != 0
        assert kills > 0
    assert kills > 2
    assert pl.read_parquet(out).equals(expected)
