"""The time and memory of a whole process, its children included."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass

import psutil


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float


def command(*arguments: object) -> list[str]:
    return [sys.executable, "-m", "segmentanomaly", *map(str, arguments)]


def python(code: str) -> list[str]:
    return [sys.executable, "-c", code]


def measure(arguments: list[str], cores: int = 1) -> Cost:
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    started = time.perf_counter()
    peak = 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = psutil.Popen(["taskset", "-c", ",".join(map(str, allowed)), *arguments], **quiet)
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        with suppress(psutil.Error):
            family = [process, *(process.children(recursive=True) if cores > 1 else [])]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.005 if cores == 1 else 0.05)
    if ended[1]:
        raise RuntimeError(f"Failed: {' '.join(arguments)}")
    return Cost(ended[2].ru_utime + ended[2].ru_stime, time.perf_counter() - started, peak / 2**20)
