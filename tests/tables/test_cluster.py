"""Against a real scheduler and two workers on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
import time

import numpy as np
import pandas as pd
import pytest

from segmentanomaly import InputError, evaluate, outliers, scan_many
from segmentanomaly.parallel import map_jobs


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    shared = [
        "--scheduler-file",
        folder / "scheduler.json",
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
    ]
    commands = [["scheduler", "--port", "0"], *[["worker", "--nthreads", "1", "--no-nanny"]] * 2]
    processes = [
        subprocess.Popen([sys.executable, "-m", "dask", *own, *shared], cwd=folder, stderr=subprocess.DEVNULL)
        for own in commands
    ]
    try:
        from distributed import Client

        with Client(scheduler_file=str(folder / "scheduler.json"), timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
        yield json.loads((folder / "scheduler.json").read_text())["address"]
    finally:
        for process in processes:
            process.kill()
            process.wait()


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
