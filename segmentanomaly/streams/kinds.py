"""What has been seen of each kind of entry, in bounded memory."""

import math
import zlib
from collections import Counter
from dataclasses import dataclass, field

from segmentanomaly.streams.templates import severity, words_of

FAMILIAR = 40  # uses, after which a kind's words are no longer weighed


@dataclass(slots=True)
class Kind:
    """`heat` counts recent uses, and `trouble` is the severity of its words."""

    template: str
    id: str
    trouble: float
    count: int = 0
    last: int = 0
    heat: float = 0
    runs: int = 0  # uses that came right after another
    burst_at: int = 0


@dataclass
class Kinds:
    """`words` counts each word over the first uses of every kind."""

    most: int
    known: dict[str, Kind] = field(default_factory=dict)
    words: Counter[str] = field(default_factory=Counter)
    weighed: int = 0
    forgotten: int = 0

    def add(self, template: str) -> Kind:
        """The id comes from the template, so it is the same in every run."""
        identity = f"{zlib.crc32(template.encode(errors='replace')):08x}"
        self.known[template] = Kind(template, identity, severity(words_of(template)))
        return self.known[template]

    def make_room(self) -> None:
        """Forget the tenth that has gone unseen longest."""
        for kind in sorted(self.known.values(), key=lambda kind: kind.last)[: self.most // 10 + 1]:
            self.words.subtract(dict.fromkeys(words_of(kind.template), min(kind.count, FAMILIAR)))
            self.weighed -= min(kind.count, FAMILIAR)
            del self.known[kind.template]
            self.forgotten += 1
        self.words = +self.words

    def strangeness(self, kind: Kind) -> tuple[float, list[str]]:
        """The share of its words that other kinds seldom use, and those that none does.

        It also counts this use.
        """
        words, counts = words_of(kind.template), self.words
        own = [word for word in words if counts[word] <= kind.count]
        weight = sum(math.exp(-(counts[word] - kind.count) / 6) for word in words)
        # The words of the line's prefix are in most entries, and count for little.
        size = sum(0.3 if counts[word] > self.weighed / 4 else 1 for word in words)
        counts.update(words)
        self.weighed += 1
        return min(1, weight / (size + 0.5)), own
