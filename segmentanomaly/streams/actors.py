"""Users or hosts that behave unlike the others."""

import math
import re
from collections import Counter
from functools import cached_property
from typing import TYPE_CHECKING, Any

from segmentanomaly.errors import InputError
from segmentanomaly.streams.kinds import Kind

if TYPE_CHECKING:
    from segmentanomaly.streams.window import Window

_ADDRESS = r"(?<![\w.])(\d{1,3}(?:\.\d{1,3}){3})(?!\.?\w)"
_MOST_ACTORS, _MOST_KINDS = 5_000, 40
_WINDOW, _K, _DIMENSIONS = 300, 3, 256
_FEWEST_ACTORS, _FEWEST_ENTRIES = 8, 4
_APART = 0.75  # of the √2 that parts two actors with nothing in common


def _pattern(key: str) -> re.Pattern[str]:
    named = rf"(?i)\b{re.escape(key)}(?:=|: ?| +)\"?([\w.@-]+)" if re.fullmatch(r"[\w.-]+", key) else key
    try:
        return re.compile(
            _ADDRESS
            if key.lower() in ("ip", "address")
            else f"{named}|{_ADDRESS}"
            if key.lower() == "host"
            else named
        )
    except re.error as error:
        raise InputError(
            f"The key {key!r} is neither a field's name nor a regular expression: {error}."
        ) from error


class Actors:
    """Each actor is the mix and the number of its entries.

    It is compared with the others' as its entries add up.
    """

    def __init__(self, key: str) -> None:
        self.key, self._pattern = key, _pattern(key)
        self.profiles: dict[str, Counter[str]] = {}
        self.examples: dict[str, str] = {}  # a template for each kind's id
        self.reported: dict[str, int] = {}

    @cached_property
    def window(self) -> "Window":
        from segmentanomaly.streams.window import Window

        return Window(_WINDOW, _K, _DIMENSIONS + 1)

    def see(self, line: str, record: dict[str, Any] | None, kind: Kind) -> str:
        """Why this line's actor is odd, if it has just become so."""
        if record is not None and record.get(self.key) is not None:
            name = str(record[self.key])[:100]
        elif found := self._pattern.search(line):
            name = found[found.lastindex or 0][:100]
        else:
            return ""
        profile = self.profiles[name] = self.profiles.pop(name) if name in self.profiles else Counter()
        if len(self.profiles) > _MOST_ACTORS:
            self.reported.pop(oldest := next(iter(self.profiles)), None)
            del self.profiles[oldest]
        if kind.id not in profile and len(profile) >= _MOST_KINDS:
            del profile[profile.most_common()[-1][0]]
        profile[kind.id] += 1
        if kind.id not in self.examples:
            self.examples = {} if len(self.examples) > 4 * _MOST_ACTORS else self.examples
            self.examples[kind.id] = kind.template
        total = profile.total()
        # About four looks for each doubling.
        if total < _FEWEST_ENTRIES or total % (1 << max(total.bit_length() - 3, 0)):
            return ""
        self.window.add(name, self._vector(profile))
        if total < 8 * self.reported.get(name, 0) or not self.is_odd(name):
            return ""
        self.reported[name] = total
        return self.reason(name)

    @staticmethod
    def _vector(profile: Counter[str]) -> list[float]:
        shares, total = [0.0] * _DIMENSIONS, profile.total()
        for identity, count in profile.items():
            shares[int(identity, 16) % _DIMENSIONS] += count / total
        return [*(share**0.5 for share in shares), math.log1p(total / 30) / 2]

    def is_odd(self, name: str) -> bool:
        window = self.window
        reaches = sorted(window.reach[list(window.slots.values())].tolist())
        slot = window.slots[name]
        # A few entries show a mix only roughly.
        apart = max(_APART + 1 / self.profiles[name].total(), 1.5 * reaches[len(reaches) // 2])
        return len(reaches) >= _FEWEST_ACTORS and window.counts[slot] <= 1 and window.reach[slot] > apart

    def reason(self, name: str) -> str:
        own = self.profiles[name]
        others = [
            self.profiles[str(other)]
            for other in self.window.slots
            if other != name and other in self.profiles
        ]
        totals = sorted(other.total() for other in others) or [0]
        if own.total() > 20 * (middle := totals[len(totals) // 2]):
            return (
                f"{name} behaves unlike the others: it has {own.total():,} entries, where half of them "
                f"have {middle:,} or fewer"
            )
        usual = {
            identity: sum(other[identity] / other.total() for other in others) / max(len(others), 1)
            for identity in own
        }
        identity = max(own, key=lambda each: own[each] / own.total() - usual[each])
        words = self.examples.get(identity, identity).split()
        example = " ".join(["…", *words[-10:]] if len(words) > 10 else words)
        return (
            f"{name} behaves unlike the others: {own[identity]} of its {own.total()} entries are "
            f"'{example}', against {usual[identity]:.0%} of theirs"
        )

    def odd_ones(self) -> list[str]:
        """Those of the window that are odd now, the most unusual first."""
        return [
            str(name) for name in self.window.ranking() if name in self.profiles and self.is_odd(str(name))
        ]
