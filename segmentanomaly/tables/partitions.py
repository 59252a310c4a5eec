"""The supervisor: it deals rows to clients, and merges what they find."""

import time
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from segmentanomaly.detectors.points import Floats, Points
from segmentanomaly.detectors.registry import scores_by
from segmentanomaly.detectors.search import Lists, nearest
from segmentanomaly.detectors.unification import unify
from segmentanomaly.parallel import map_jobs
from segmentanomaly.text.streams import Indices

_CANDIDATES = 3  # from each client, for each outlier wanted
_HOPS = 3  # LOF depends on the reach of the neighbours of a row's neighbours


def _search_share(metric: str, k: int, job: tuple[Floats, Indices]) -> tuple[Lists, float]:
    started = time.perf_counter()
    return nearest(job[0], metric, k, own=job[1]), time.perf_counter() - started


def _score_share(method: str, k: int, metric: str, seed: int, rows: Floats) -> tuple[Floats, float]:
    started = time.perf_counter()
    return scores_by(method, rows, k=k, metric=metric, seed=seed), time.perf_counter() - started


@dataclass
class Supervisor:
    """`shares` holds each client's rows. `seconds` and `candidates` fill in as the work is done."""

    shares: list[Indices]
    workers: int | None
    scheduler: str | None
    seconds: list[float] = field(default_factory=list)
    candidates: list[Indices] = field(default_factory=list)

    @classmethod
    def dealing(
        cls, rows: int, clients: int, workers: int | None, scheduler: str | None, seed: int | None
    ) -> "Supervisor":
        """At random, or with no seed, in contiguous blocks."""
        order = np.arange(rows) if seed is None else np.random.default_rng(seed).permutation(rows)
        return cls([np.sort(share) for share in np.array_split(order, clients)], workers, scheduler)

    def search(self, points: Points, k: int) -> Lists:
        """Exact mode. Each client finds its own rows' neighbours among all rows."""
        owners = np.empty(len(points), np.intp)
        for client, share in enumerate(self.shares):
            owners[points.places[share]] = client
        asked = {client: np.flatnonzero(owners == client) for client in np.unique(owners).tolist()}
        work = partial(_search_share, points.metric, k)
        self.seconds = [0.0] * len(self.shares)
        parts = []
        outcomes = map_jobs(
            work,
            ((points.rows, own) for own in asked.values()),
            workers=self.workers,
            scheduler=self.scheduler,
        )
        for (client, own), (lists, seconds) in zip(asked.items(), outcomes, strict=True):
            parts.append((own, lists))
            self.seconds[client] = seconds
        return Lists.merged(parts)

    def approximate(self, rows: Floats, points: Points, method: str, k: int, top: int, seed: int) -> Floats:
        """Local mode. Each client scores its share alone, from 0 to 1.

        Its best are rescored among all rows, from 1 to 2.
        """
        metric = points.metric
        work = partial(_score_share, method, k, metric, seed)
        scores = np.zeros(len(rows))
        outcomes = map_jobs(
            work, (rows[share] for share in self.shares), workers=self.workers, scheduler=self.scheduler
        )
        for share, (own, seconds) in zip(self.shares, outcomes, strict=True):
            scores[share] = unify(own, method, "minmax")
            self.candidates.append(share[np.argsort(-own, kind="stable")[: _CANDIDATES * top]])
            self.seconds.append(seconds)
        candidates = np.concatenate(self.candidates)
        around = frontier = np.unique(points.places[candidates])
        for _ in range(1 if method.startswith("knn") or method in ("ldof", "fastabod") else _HOPS):
            if len(frontier) and len(points) > 1:
                frontier = np.setdiff1d(
                    nearest(points.rows, metric, min(k, len(points) - 1), own=frontier).members, around
                )
                around = np.union1d(around, frontier)
        nearby = np.flatnonzero(np.isin(points.places, around))
        rescored = scores_by(method, rows[nearby], k=k, metric=metric, seed=seed)[
            np.searchsorted(nearby, candidates)
        ]
        scores[candidates] = 1 + unify(rescored, method, "minmax")
        return scores
