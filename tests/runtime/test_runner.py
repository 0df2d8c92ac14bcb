import threading
import time
from unittest.mock import patch

import numpy as np
import pytest

import conlat
from conlat.runtime import memory
from conlat.runtime.gather import gather
from conlat.runtime.job import Controls, Job, Step
from conlat.runtime.runner import Run
from tests.strategies import contranominal


class Numbers(Job):
    """Lists a range, all of it under one first task."""

    def __init__(self, stop, failing=None):
        self.stop, self.failing, self.threads, self.steps = stop, failing, set(), 0

    def start(self):
        return [(0, self.stop)]

    def run(self, task, workspace, keep):
        first, stop = task
        if first == self.failing:
            raise ZeroDivisionError
        self.threads.add(threading.get_ident())
        self.steps += 1
        time.sleep(first * 7 % 3 / 2000)
        middle = (first + stop + 2) // 2
        rest = [span for span in [(first + 1, middle), (middle, stop)] if span[0] < span[1]]
        return Step(1, (np.array([first]),), rest)


@pytest.mark.parametrize("workers", [1, 2, 7])
def test_one_task_is_shared_and_its_order_kept(workers):
    job = Numbers(300)
    assert gather(Run(job, Controls(workers)))[0].tolist() == list(range(300))
    assert len(job.threads) >= min(workers, 3)


def test_workers_do_not_run_far_ahead_of_a_slow_reader():
    job = Numbers(10**9)
    for _ in zip(range(20), Run(job, Controls(2)), strict=False):
        time.sleep(0.01)
    assert job.steps < 150


def test_a_workers_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(Run(Numbers(300, failing=200), Controls(2)))


@pytest.mark.parametrize("verb", [conlat.count, conlat.concepts, conlat.lattice])
@pytest.mark.parametrize(("control", "value"), [("limit", 1000), ("timeout", 0.05)])
def test_a_result_cut_short_says_so(verb, control, value, caplog):
    result = verb(contranominal(40), **{control: value})
    assert (result.complete, result.stopped_by) == (False, control)
    assert f"stopped by the {control}" in repr(result)
    assert "Incomplete" in caplog.text


def test_a_stream_obeys_its_limit():
    batches = conlat.stream(contranominal(40), limit=1_000_000)
    assert sum(map(len, batches)) == 1_000_000
    assert batches.stopped_by == "limit"


def test_a_limit_that_is_just_met_cuts_nothing():
    assert conlat.concepts(contranominal(5), limit=32).complete


def test_a_result_too_large_names_the_remedies():
    with (
        patch.object(memory, "available", return_value=20 << 20),
        pytest.raises(conlat.TooLargeError, match=r"min_support.*limit.*count.*stream"),
    ):
        conlat.concepts(contranominal(40))


@pytest.mark.parametrize(
    ("membership", "folder", "limit", "usage", "stat"),
    [
        ("0::/jobs/one", "jobs", "memory.max", "memory.current", "inactive_file"),
        (
            "4:memory:/unseen",
            "memory",
            "memory.limit_in_bytes",
            "memory.usage_in_bytes",
            "total_inactive_file",
        ),
    ],
)
def test_a_containers_limit_counts(tmp_path, membership, folder, limit, usage, stat):
    (tmp_path / "cgroup").write_text(f"1:cpu:/\n{membership}\n")
    (group := tmp_path / folder).mkdir()
    (group / limit).write_text(str(500 << 20))
    (group / usage).write_text(str(400 << 20))
    (group / "memory.stat").write_text(f"anon 1\n{stat} {100 << 20}\n")
    with patch.multiple(memory, _CGROUPS=tmp_path, _MEMBERSHIP=tmp_path / "cgroup"):
        assert memory.available() == (200 << 20) - memory._RESERVE


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"min_support": -1}, "min_support must be"),
        ({"min_support": 1.5}, "min_support must be"),
        ({"min_support": True}, "min_support must be"),
        ({"workers": 0}, "workers must be"),
        ({"limit": 2.5}, "limit must be"),
        ({"timeout": -1}, "timeout must be"),
        ({"minsupport": 1}, "did you mean 'min_support'"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(conlat.ConlatError, match=message):
        conlat.count([[1]], **options)
