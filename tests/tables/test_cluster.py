"""Against a real scheduler and two workers on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from segmentanomaly import InputError, evaluate, outliers, parallel, scan_many
from segmentanomaly.parallel import map_jobs


@contextmanager
def started(folder, workers):
    shared = [
        "--scheduler-file",
        folder / "scheduler.json",
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
    ]
    commands = [["scheduler", "--port", "0"], *[["worker", "--nthreads", "1", "--no-nanny"]] * workers]
    processes = [
        subprocess.Popen([sys.executable, "-m", "dask", *own, *shared], cwd=folder, stderr=subprocess.DEVNULL)
        for own in commands
    ]
    try:
        from distributed import Client

        with Client(scheduler_file=str(folder / "scheduler.json"), timeout=120) as client:
            client.wait_for_workers(workers, timeout=120)
        yield json.loads((folder / "scheduler.json").read_text())["address"]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with started(tmp_path_factory.mktemp("cluster"), 2) as address:
        yield address


FRAME = pd.DataFrame(np.random.default_rng(0).integers(0, 9, (900, 4)))


def test_a_cluster_equals_one_process(cluster, examples, essay):
    assert np.array_equal(outliers(FRAME, "lof", scheduler=cluster).scores, outliers(FRAME, "lof").scores)

    far, near = scan_many(examples / "class", scheduler=cluster), scan_many(examples / "class")
    assert [report.q_value for report in far.reports] == pytest.approx(
        [report.q_value for report in near.reports]
    )

    options = {
        "task": ([essay], [(examples / "class/cleo.md").read_text()]),
        "methods": "meancomp",
        "words": 8,
        "trials": 5,
    }
    assert np.array_equal(
        evaluate(**options, scheduler=cluster)["meancomp"].ranks, evaluate(**options)["meancomp"].ranks
    )


def test_a_worker_killed_in_mid_run_loses_nothing(cluster, tmp_path):
    def work(number):
        time.sleep(0.05)
        if number == 5 and not (tmp_path / "killed").exists():
            (tmp_path / "killed").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return number**2

    assert list(map_jobs(work, range(12), scheduler=cluster)) == [number**2 for number in range(12)]
    assert (tmp_path / "killed").exists()
    assert np.array_equal(outliers(FRAME, scheduler=cluster).scores, outliers(FRAME).scores)


def test_an_unreachable_scheduler_is_named():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="No Dask scheduler answers"):
            outliers(FRAME, scheduler=f"tcp://127.0.0.1:{reserved.getsockname()[1]}")


def test_a_large_job_gives_no_warning(cluster, recwarn):
    assert list(map_jobs(len, [np.ones(2_000_000)], scheduler=cluster)) == [2_000_000]
    assert not [warning for warning in recwarn if "large graph" in str(warning.message)]


def test_a_cluster_of_another_release_is_refused(cluster, monkeypatch):
    monkeypatch.setattr("segmentanomaly.__version__", "99")

    with pytest.raises(InputError, match=r"Dask has release .* Install segmentanomaly 99 "):
        outliers(FRAME, scheduler=cluster)


def test_a_cluster_without_the_package_is_refused(cluster, monkeypatch):
    monkeypatch.setitem(sys.modules, "only_here", SimpleNamespace(release="1"))
    monkeypatch.setattr(parallel, "_RELEASE", "only_here:release")

    with pytest.raises(InputError, match="lacks the package"):
        outliers(FRAME, scheduler=cluster)


@pytest.mark.parametrize(("retries", "message"), [("3", "has no worker"), ("0", "One job killed")])
def test_a_job_that_kills_the_last_worker_ends_the_run(retries, message, tmp_path, monkeypatch):
    monkeypatch.setenv("DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES", retries)
    monkeypatch.setattr(parallel, "_WORKER_SECONDS", 0.5)

    with started(tmp_path, 1) as address, pytest.raises(InputError, match=message):
        list(map_jobs(os._exit, [1], scheduler=address))


def test_a_lost_scheduler_is_named(tmp_path, monkeypatch):
    from distributed import Client

    monkeypatch.setattr(parallel, "_CONNECT_SECONDS", 2)
    with started(tmp_path, 1) as address:
        with Client(address) as client:
            scheduler = client.run_on_scheduler(os.getpid)
        with pytest.raises(InputError, match=r"The connection .* was lost"):
            list(map_jobs(lambda pid: os.kill(pid, signal.SIGKILL), [scheduler], scheduler=address))


def test_a_local_worker_that_dies_is_named():
    with pytest.raises(InputError, match="A worker process died"):
        list(map_jobs(os._exit, [1, 1], workers=2))
