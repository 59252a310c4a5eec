"""Draw trials: a host's segments, and one planted among them."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy import sparse

from segmentanomaly.errors import InputError
from segmentanomaly.evaluation.corpora import Work
from segmentanomaly.evaluation.tasks import Task
from segmentanomaly.evaluation.trials import Trial
from segmentanomaly.text.segments import Segments, as_given, size_bounds
from segmentanomaly.text.streams import Indices, numbered

HOST_SEGMENTS = 50
NEAREST = 20  # segments among which an on-topic intruder is drawn
_DISTANT = 5_000  # words between a host and a control from the same work
_FEWEST_POSTS = {"thread": 6, "author": 10}


class Pool:
    """A corpus in segments. With `join`, works too short for two segments run on into the next."""

    def __init__(self, works: Sequence[Work], words: int, *, join: bool = False) -> None:
        whole = as_given([work["text"] for work in works])
        counts = whole.prose.word_counts
        edges = whole.bounds[[0, -1]] if join and np.median(whole.word_counts) < 2 * words else whole.bounds
        bounds = np.unique(np.concatenate([a + size_bounds(counts[a:b], words) for a, b in pairwise(edges)]))
        self.segments = Segments(whole.prose, bounds)
        self.words = words
        self.texts = self.segments.texts()
        self.works = np.searchsorted(whole.bounds, bounds[:-1], side="right") - 1
        self.author_names, authors = numbered(work["author"] for work in works)
        self.authors = authors[self.works]
        self._by_author = np.argsort(self.authors, kind="stable")
        self.full = np.flatnonzero(self.segments.word_counts >= words)

    @cached_property
    def vectors(self) -> sparse.csr_array:
        from sklearn.feature_extraction.text import TfidfTransformer

        stream = self.segments.prose.words
        counts = sparse.csr_array((np.ones(len(stream.ids)), (self.segments.owners(stream), stream.ids)))
        topical = np.bincount(counts.indices) <= max(2, len(self.texts) // 10)
        return TfidfTransformer(sublinear_tf=True).fit_transform(counts[:, topical])

    def runs(self, length: int) -> list[Indices]:
        """For each author who wrote that much, where `length` consecutive segments of theirs can start."""
        order = self._by_author
        starts = np.arange(max(len(order) - length + 1, 0))
        options = []
        for author in np.unique(self.authors):
            own = starts[
                (self.authors[order[starts]] == author) & (self.authors[order[starts + length - 1]] == author)
            ]
            one_work = own[self.works[order[own]] == self.works[order[own + length - 1]]]
            if len(own):
                options.append(one_work if len(one_work) else own)
        return options

    def draw_run(self, runs: list[Indices], length: int, random: np.random.Generator) -> Indices:
        """The segments of one of `runs`. Each author counts alike."""
        return self._by_author[random.choice(runs[random.integers(len(runs))]) :][:length]

    def intruders(self, host: Indices, choice: str) -> Indices:
        own = self.authors[self.full] == self.authors[host[0]]
        if choice == "same_author":
            elsewhere = self.full[own & ~np.isin(self.works[self.full], self.works[host])]
            gaps = np.maximum(host.min() - self.full, self.full - host.max()) * self.words
            return elsewhere if len(elsewhere) else self.full[own & (gaps >= _DISTANT)]
        others = self.full[~own]
        if choice == "on_topic":
            nearness = self.vectors @ np.asarray(self.vectors[host].sum(axis=0)).ravel()
            return others[np.argsort(-nearness[others], kind="stable")[:NEAREST]]
        return others


def _trial(texts: list[str], planted: str, host: str, random: np.random.Generator) -> Trial:
    place = int(random.integers(len(texts) + 1))
    return Trial([*texts[:place], planted, *texts[place:]], place, host)


def draw(
    task: Task, hosts: list[Work], intruders: list[Work] | None, words: int, count: int, seed: int
) -> list[Trial]:
    random = np.random.default_rng(seed)
    if task.layout in _FEWEST_POSTS:
        return _draw_posts(hosts, task.layout, count, random)
    pool = Pool(hosts, words, join=task.layout == "scattered")
    other = Pool(intruders, words, join=True) if intruders else pool
    runs = pool.runs(HOST_SEGMENTS) if task.layout == "consecutive" else []
    if not runs and intruders and task.layout == "consecutive":  # short texts, such as articles
        pool = Pool(hosts, words, join=True)
    has_hosts = bool(runs or (intruders and len(pool.full) >= HOST_SEGMENTS))
    trials: list[Trial] = []
    for _ in range(20 * count if has_hosts else 0):
        if runs:
            host = pool.draw_run(runs, HOST_SEGMENTS, random)
        else:
            host = random.choice(pool.full, HOST_SEGMENTS, replace=False)
        options = other.full if intruders else pool.intruders(host, task.intruder)
        if len(options) and not intruders and task.intruder == "another":  # each author counts alike
            options = options[pool.authors[options] == random.choice(np.unique(pool.authors[options]))]
        if len(options):
            name = pool.author_names[pool.authors[host[0]]] if runs else ""
            trials.append(
                _trial([pool.texts[i] for i in host], other.texts[random.choice(options)], name, random)
            )
        if len(trials) == count:
            return trials
    fault = _lack_of_intruders(task, pool, other) if has_hosts else _lack_of_hosts(pool, bool(intruders))
    raise InputError(f"Too little text: {fault}")


def _lack_of_hosts(pool: Pool, by_anyone: bool) -> str:
    need = f"a trial needs {HOST_SEGMENTS} host segments of {pool.words:,} words"
    advice = "Add text, or choose fewer words."
    counts = pool.segments.word_counts
    if by_anyone or not len(counts):
        return f"{need}, and the hosts have {len(pool.full)}, from {counts.sum():,} words. {advice}"
    most = np.bincount(pool.authors).argmax()
    own = counts[pool.authors == most]
    return (
        f"{need} by one author. {pool.author_names[most]} has the most: "
        f"{len(own)}, from {own.sum():,} words. {advice}"
    )


def _lack_of_intruders(task: Task, pool: Pool, other: Pool) -> str:
    need = f"a trial needs a segment of {pool.words:,} words to plant"
    total = other.segments.word_counts.sum()
    if other is not pool:
        return f"{need}, and the intruders have {total:,} words. Add text, or choose fewer words."
    authors = len(pool.author_names)
    has = f"The corpus has {total:,} words by {authors} author{'s' * (authors > 1)}."
    if task.intruder == "same_author":
        return f"{need}, from another work by the host's author or {_DISTANT:,} words away. {has} Add works."
    return f"{need}, by another author. {has} Add an author, or give --intruders."


def _draw_posts(posts: list[Work], key: str, count: int, random: np.random.Generator) -> list[Trial]:
    posts = [post for post in posts if post["text"].strip() and key in post]
    groups = defaultdict(list)
    for post in posts:
        groups[post[key]].append(post)
    hosts = [group for group in groups.values() if len(group) >= _FEWEST_POSTS[key]]
    trials = []
    for _ in range(count if hosts else 0):
        host = hosts[random.integers(len(hosts))]
        board = host[random.integers(len(host))].get("board")
        others = [post for post in posts if post.get("board") == board and post[key] != host[0][key]]
        if others:
            texts = [post["text"] for post in host[:HOST_SEGMENTS]]
            trials.append(
                _trial(texts, others[random.integers(len(others))]["text"], str(host[0][key]), random)
            )
    if not trials:
        longest = max(map(len, groups.values()), default=0)
        raise InputError(
            f"No {key} has {_FEWEST_POSTS[key]} posts and another {key} on its board. "
            f"There are {len(groups):,}, and the most posts of any is {longest:,}."
        )
    return trials
