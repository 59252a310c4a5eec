"""One map over this process, several local ones, or a Dask cluster."""

import gc
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from pkgutil import resolve_name
from types import ModuleType
from typing import Any, TypeVar

from segmentanomaly.errors import InputError, require

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")
Progress = Callable[[int, int], None]

_CONNECT_SECONDS = 5
_WORKER_SECONDS = 60
_CHECK_SECONDS = 2
_RELEASE = "segmentanomaly:__version__"


def collect_seldom() -> None:
    """For a process of our own. The jobs make many small objects, and few cycles."""
    gc.set_threshold(500_000)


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
    return _on_processes(work, jobs, workers)


def _on_processes(work: Callable[[Job], Outcome], jobs: Iterable[Job], workers: int) -> Iterator[Outcome]:
    from joblib import Parallel, delayed

    pool = Parallel(workers, return_as="generator", max_nbytes=None, initializer=collect_seldom)
    try:
        yield from pool(map(delayed(work), jobs))
    except BrokenExecutor as error:
        raise InputError(
            "A worker process died, most likely for lack of memory. Use fewer workers."
        ) from error


def _connect(distributed: ModuleType, address: str) -> Any:
    try:
        return distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address}. Start one with `dask scheduler`."
        ) from error


def _await_worker(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
    except TimeoutError as error:
        raise InputError(
            f"The Dask scheduler at {address} has no worker. Start one with `dask worker`."
        ) from error


def _check_releases(client: Any, address: str) -> None:
    """Dask compares only its own versions. The scheduler needs the package too, since it unpickles tasks."""
    own = resolve_name(_RELEASE)
    advice = f"Install segmentanomaly {own} for the scheduler and every worker."
    try:
        releases = {address: client.run_on_scheduler(resolve_name, _RELEASE)}
        releases |= client.run(resolve_name, _RELEASE)
    except (ImportError, AttributeError) as error:
        raise InputError(f"Part of the Dask cluster at {address} lacks the package. {advice}") from error
    for place, release in releases.items():
        if release != own:
            raise InputError(f"Dask has release {release} at {place}. {advice}")


def _outcome(client: Any, future: Any, address: str) -> Any:
    """Dask itself would wait for ever once its last worker has gone."""
    while not future.done():
        try:
            future.exception(timeout=_CHECK_SECONDS)
        except TimeoutError:
            _await_worker(client, address)
    return future.result()


def _submitted(client: Any, tasks: Iterable["_Task"], address: str) -> Iterator[Any]:
    """The outcomes in order, with enough tasks under way to keep every thread busy."""
    import dask

    ahead = 2 * sum(client.nthreads().values())
    pending: deque[Any] = deque()
    for task in tasks:
        # However large, a job travels inside its task: scattered data would be lost with its worker.
        with dask.config.set({"distributed.admin.large-graph-warning-threshold": sys.maxsize}):
            pending.append(client.submit(task, pure=False))
        if len(pending) > ahead:
            yield _outcome(client, pending.popleft(), address)
    while pending:
        yield _outcome(client, pending.popleft(), address)


def _on_cluster(work: Callable[[Job], Outcome], jobs: Iterable[Job], address: str) -> Iterator[Outcome]:
    distributed = require("distributed", "dask")
    # Dask logs pages of tracebacks for the faults that are reported here.
    with distributed.utils.silence_logging_cmgr("critical"), _connect(distributed, address) as client:
        try:
            _await_worker(client, address)
            _check_releases(client, address)
            yield from _submitted(client, (_Task(work, job) for job in jobs), address)
        except distributed.KilledWorker as error:
            raise InputError(
                f"One job killed several Dask workers at {address}, most likely for lack of memory. "
                "Give them more, or see their logs."
            ) from error
        except (
            CancelledError,
            distributed.comm.CommClosedError,
            distributed.client.ClosedClientError,
        ) as error:
            raise InputError(f"The connection to the Dask cluster at {address} was lost.") from error


class _Task:
    """Hides a job from Dask, which would search its lists and tuples for tasks."""

    def __init__(self, work: Callable[[Any], Any], job: Any) -> None:
        self.work = work
        self.job = job

    def __call__(self) -> Any:
        return self.work(self.job)
