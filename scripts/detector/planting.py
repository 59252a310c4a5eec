"""Documents with a planted passage, with one by their own author, and with none."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from scripts.detector.tables import grouped
from scripts.detector.works import Work
from segmentanomaly.scorers.learned.bags import Bags
from segmentanomaly.scorers.learned.views import VIEW_SHIFT, View
from segmentanomaly.text.segments import size_bounds
from segmentanomaly.text.streams import Indices, bounds_of

_COLUMNS = 2**18
_DISTANT = 5_000  # words


@dataclass(frozen=True, eq=False)
class Excerpt:
    work: Work
    start: int
    end: int

    @property
    def sentences(self) -> Bags:
        return self.work.sentences.span(self.start, self.end)


@dataclass(frozen=True, eq=False)
class Planted:
    """`odd` marks the planted sentences. `sort` is "clean", "control" or where they came from."""

    sentences: Bags
    odd: np.ndarray
    host: Work
    sort: str
    known: Bags | None = None


def _content(pieces: Bags) -> sparse.csr_array:
    wanted = np.flatnonzero(np.isin(pieces.keys >> VIEW_SHIFT, [View.CONTENT_WORD, View.NAME]))
    cells = (
        np.ones(len(wanted), np.float32),
        pieces.keys[wanted] % _COLUMNS,
        np.searchsorted(wanted, pieces.bounds),
    )
    counts = sparse.csr_array(cells, (len(pieces), _COLUMNS))
    counts.sum_duplicates()
    counts.data = 1 + np.log(counts.data)
    return counts


class Planter:
    def __init__(self, works: Sequence[Work], seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.families = grouped(works, "family")
        self.by_author = {name: grouped(members, "author") for name, members in self.families.items()}
        self.by_prompt = defaultdict(
            list, grouped([w for w in works if w.family.startswith("llm")], "prompt")
        )
        self._index = cache(self._build_index)

    def one_of(self, options: Sequence) -> object:
        return options[self.random.integers(len(options))]

    def weighted(self, shares: dict[str, float]) -> str:
        names = list(shares)
        return names[self.random.choice(len(names), p=np.array(list(shares.values())) / sum(shares.values()))]

    def between(self, least: float, most: float) -> int:
        """Uniform in the logarithm."""
        return int(np.exp(self.random.uniform(np.log(least), np.log(max(least, most)))))

    def work(self, family: str, fewest_words: int = 0) -> Work:
        """By author, so that each counts alike. Failing one long enough, the longest tried."""
        authors, tried = list(self.by_author[family].values()), []
        while len(tried) < 20 and not (tried and tried[-1].words >= fewest_words):
            tried.append(self.one_of(self.one_of(authors)))
        return max(tried, key=lambda work: work.words)

    def prolific(self, family: str, tries: int) -> Work:
        """Likely by an author with other works."""
        return max(
            (self.work(family) for _ in range(tries)),
            key=lambda work: len(self.by_author[family][work.author]) > 1,
        )

    def excerpt(self, work: Work, words: int, start: int | None = None) -> Excerpt:
        totals = bounds_of(work.sentences.words)
        latest = max(int(np.searchsorted(totals, totals[-1] - words, side="right")) - 1, 0)
        start = int(self.random.integers(latest + 1)) if start is None else min(start, latest)
        return Excerpt(
            work, start, min(int(np.searchsorted(totals, totals[start] + words)), len(work.sentences))
        )

    def running(self, family: str, words: int, author: str | None = None) -> Bags:
        """About `words` of running text, from as many works as that takes."""
        parts: list[Bags] = []
        pool = self.by_author[family][author] if author else self.families[family]
        for place in self.random.integers(len(pool), size=200):
            if (missing := words - sum(int(part.words.sum()) for part in parts)) > 0:
                parts.append(self.excerpt(pool[place], missing).sentences)
        return Bags.joined(parts)

    def _build_index(
        self, family: str, words: int
    ) -> tuple[sparse.csc_array, np.ndarray, np.ndarray, Indices, Indices]:
        members = self.families[family]
        bounds = [size_bounds(work.sentences.words, words) for work in members]
        counts = sparse.vstack(
            [_content(w.sentences.grouped(b)) for w, b in zip(members, bounds, strict=True)], "csr"
        )
        rarity = np.log(counts.shape[0] / (1 + np.bincount(counts.indices, minlength=_COLUMNS))) + 1
        counts.data *= rarity[counts.indices]
        owners = np.repeat(np.arange(len(members)), [len(b) - 1 for b in bounds])
        vectors = normalize(counts)
        return (
            vectors.tocsc(),
            vectors @ vectors.mean(axis=0),
            rarity,
            owners,
            np.concatenate([b[:-1] for b in bounds]),
        )

    def on_topic(self, host: Excerpt, words: int, family: str | None = None) -> Bags:
        """One of the passages by other authors that are nearest to the host in TF-IDF."""
        family = family or host.work.family
        vectors, typical, rarity, owners, starts = self._index(
            family, 100 if words < 180 else 300 if words < 600 else 1000
        )
        query = _content(host.sentences.grouped(np.array([0, host.end - host.start])))
        nearness = vectors[:, query.indices] @ (query.data * rarity[query.indices])
        # The passages nearest to one text tend to be near all, a trait that a network would learn to spot.
        nearness -= self.random.uniform(0, 1.3) * typical * nearness.mean() / typical.mean()
        members = self.families[family]
        nearness[np.array([work.author == host.work.author for work in members])[owners]] = -np.inf
        nearest = np.argpartition(-nearness, 8)[:8]  # a fold is small, so 8 are as near as 20 of a corpus
        chosen = self.one_of(nearest)
        return self.excerpt(members[owners[chosen]], words, starts[chosen]).sentences

    def by_another(self, host: Excerpt, words: int) -> Bags:
        while (other := self.work(host.work.family, words)).author == host.work.author:
            pass
        return self.excerpt(other, words).sentences

    def by_the_same(self, host: Excerpt, words: int) -> Bags | None:
        """From another work, or from a distant chapter."""
        others = [
            work for work in self.by_author[host.work.family][host.work.author] if work is not host.work
        ]
        if others and (host.work.words < 2 * _DISTANT or self.random.random() < 0.85):
            parts: list[Bags] = []
            for place in self.random.permutation(len(others)):
                if (missing := words - sum(int(part.words.sum()) for part in parts)) > 0:
                    parts.append(self.excerpt(others[place], missing).sentences)
            return Bags.joined(parts)
        totals = bounds_of(host.work.sentences.words)
        for _ in range(20):
            far = self.excerpt(host.work, words)
            if max(totals[far.start] - totals[host.end], totals[host.start] - totals[far.end]) >= _DISTANT:
                return far.sentences
        return None

    def intruder(self, host: Excerpt, sort: str, words: int) -> Bags | None:
        if sort == "control":
            return self.by_the_same(host, words)
        if sort == "on_topic":
            return self.on_topic(host, words)
        if sort == "another":
            return self.by_another(host, words)
        if sort == "borrowed":  # from another kind of text, as when a scholar's paragraph enters an essay
            others = {
                "thesis": 5,
                "opinion": 1,
                "fact": 1,
                "answers": 1,
                "human_essay": 2,
                "human_creative": 1,
            }
            family = self.weighted(
                {name: share for name, share in others.items() if name != host.work.family}
            )
            return self.on_topic(host, words, family)
        if sort == "llm":
            family = {"novel": "llm_creative", "fact": "llm_news"}.get(host.work.family, "llm_essay")
            twins = self.by_prompt[host.work.prompt]
            return self.excerpt(twins[0], words).sentences if twins else self.on_topic(host, words, family)
        return self.running(sort, words) if sort in self.families else None

    def plant(self, host: Excerpt, sort: str, lengths: Sequence[int]) -> Planted | None:
        """Put a passage of each length between two of the host's sentences."""
        passages = [self.intruder(host, sort, words) for words in lengths] if sort != "clean" else []
        if any(passage is None for passage in passages):
            return None
        own = host.sentences
        cuts = [0, *np.sort(self.random.integers(len(own) + 1, size=len(passages))), len(own)]
        parts = [own.span(0, cuts[1])]
        for passage, start, end in zip(passages, cuts[1:], cuts[2:], strict=False):
            parts += [passage, own.span(start, end)]
        odd = np.repeat(np.arange(len(parts)) % 2 == 1, list(map(len, parts)))
        return Planted(Bags.joined(parts), odd, host.work, sort)

    def mixed(self) -> Planted:
        """Answers by several people, as PAN joined them. The shortest share counts as planted."""
        work = self.work("mixed")
        authors = np.searchsorted(work.changes, np.arange(len(work.sentences)), side="right") % 2
        odd = authors == np.bincount(authors, work.sentences.words, 2).argmin()
        return Planted(work.sentences, odd, work, "mixed")
