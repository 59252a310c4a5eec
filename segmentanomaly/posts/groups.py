"""The posts of each thread, board or author, with copies counted once so that none vouches for another."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np

from segmentanomaly.text.streams import Indices


@dataclass(frozen=True, eq=False)
class Groups:
    """`members` has each group's distinct posts.

    For each post, `numbers` has the place of its group, or -1, and `stand_ins` has its first copy there.
    """

    members: list[Indices]
    numbers: Indices
    stand_ins: Indices

    @classmethod
    def of(cls, keys: Iterable[Hashable], usable: np.ndarray, families: Indices, fewest: int) -> "Groups":
        """Usable posts with one key form a group, if they are of at least `fewest` families."""
        firsts: dict[Hashable, dict[int, int]] = defaultdict(dict)
        stand_ins = np.arange(len(usable))
        for post, (key, counts, family) in enumerate(
            zip(keys, usable.tolist(), families.tolist(), strict=True)
        ):
            if counts:
                stand_ins[post] = firsts[key].setdefault(family, post)
        members = [np.array(list(posts.values())) for posts in firsts.values() if len(posts) >= fewest]
        numbers = np.full(len(usable), -1)
        for number, posts in enumerate(members):
            numbers[posts] = number
        return cls(members, numbers[stand_ins], stand_ins)

    def spread(self, values: np.ndarray) -> np.ndarray:
        """Give each copy the value of its stand-in."""
        return values[self.stand_ins]

    def others(self, post: int) -> Indices:
        """The rest of a post's group, without its copies."""
        group = self.members[self.numbers[post]]
        return group[group != self.stand_ins[post]]
