"""One map over this process, several local ones, or a Dask cluster."""

import gc
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from segmentanomaly.errors import InputError, require

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")
Progress = Callable[[int, int], None]

_CONNECT_SECONDS, _WORKER_SECONDS = 5, 60


def collect_seldom() -> None:
    """For a process of our own. The jobs make many small objects, and few cycles."""
    gc.set_threshold(100_000)


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_jobs(
    work: Callable[[Job], Outcome],
    jobs: Iterable[Job],
    *,
    workers: int | None = 1,
    scheduler: str | None = None,
) -> Iterator[Outcome]:
    """The outcomes in order. Jobs are drawn as they are needed. `workers=None` uses every core."""
    if scheduler:
        return _on_cluster(work, jobs, scheduler)
    workers = all_cores() if workers is None else workers
    if workers < 1:
        raise InputError(f"The number of workers must be at least 1, not {workers}.")
    if workers == 1:
        return map(work, jobs)
    from joblib import Parallel, delayed

    pool = Parallel(workers, return_as="generator", max_nbytes=None, initializer=collect_seldom)
    return pool(map(delayed(work), jobs))


def _connect(address: str) -> Any:
    distributed = require("distributed", "dask")
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address}. Start one with `dask scheduler`."
        ) from error
    try:
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
    except TimeoutError as error:
        client.close()
        raise InputError(
            f"The Dask scheduler at {address} has no worker. Start one with `dask worker`."
        ) from error
    return client


def _on_cluster(work: Callable[[Job], Outcome], jobs: Iterable[Job], address: str) -> Iterator[Outcome]:
    with _connect(address) as client:
        ahead, pending = 2 * sum(client.nthreads().values()), deque[Any]()
        for job in jobs:
            # A job travels inside its task, so the scheduler can run it again if its worker dies.
            pending.append(client.submit(_Task(work, job), pure=False))
            if len(pending) > ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


class _Task:
    """Hides a job from Dask, which would search its lists and tuples for tasks."""

    def __init__(self, work: Callable[[Any], Any], job: Any) -> None:
        self.work, self.job = work, job

    def __call__(self) -> Any:
        return self.work(self.job)
