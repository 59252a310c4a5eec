"""Score each entry against those before it."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from segmentanomaly import limits
from segmentanomaly.errors import InputError
from segmentanomaly.streams.actors import Actors
from segmentanomaly.streams.kinds import FAMILIAR, Kind, Kinds
from segmentanomaly.streams.records import message_of
from segmentanomaly.streams.templates import Templates

MOST_KINDS = 10_000
_REMEMBERED_LINES, _LONGEST_REMEMBERED = 30_000, 600
_WARM_UP = 20  # entries, before which everything is new
_COOLING = 0.97  # for each entry: `heat` counts about the last 33
_BURST, _QUIET = 20, 300
_ALERT, _RARE = 3.0, 0.007  # the odds that raise an alert, and the share of entries that is still rare
_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)


class Entry(NamedTuple):
    """`number` counts lines from 1. `kind` is the lasting id of the line's `template`."""

    number: int
    line: str
    score: float
    alert: bool
    reason: str
    kind: str
    template: str


class Watcher:
    """`key` names the field that says who acts, or is a regular expression that finds it."""

    def __init__(self, key: str | None = None, most_kinds: int = MOST_KINDS) -> None:
        if most_kinds < 1:
            raise InputError(f"There must be room for at least 1 kind of entry, not {most_kinds}.")
        self.templates = Templates()
        self.kinds = Kinds(most_kinds)
        self.actors = Actors(key) if key else None
        self.number = 0
        self.churn = 0.0
        self.churned_at = 0
        self.tally = Counter[str]()
        self._by_shape: dict[bytes, Kind] = {}

    def see(self, line: str) -> Entry:
        self.number = number = self.number + 1
        text = line = line.rstrip("\r\n")
        record = None
        if len(line) > limits.LINE_CHARACTERS:
            self.tally["overlong"] += 1
            text = line = line[: limits.LINE_CHARACTERS]
        elif line[:1] == "{":
            text, record = message_of(line)
            self.tally["malformed"] += record is None
        # Lines that differ only in their digits are of one kind, and most lines stop here.
        shape = text.encode("utf-8", "replace").translate(_ZEROS)
        kind = self._by_shape.get(shape) or self._kind_of(text, shape)
        if kind is None:
            self.tally["empty"] += 1
            return Entry(number, line, 0.0, False, "", "", "")

        heat = kind.heat * _COOLING ** (number - kind.last)
        score = 0.05 * math.log(number / (kind.count + 1))
        reason = ""
        alert = False
        if kind.trouble:
            score += kind.trouble * (2 + 0.25 * math.log1p(heat))
        if kind.count < FAMILIAR:
            oddness, reason, alert = self._judge_rare(kind, heat)
            score += oddness
        if heat > _BURST and (kind.count - 2 * heat) * 50 < number > kind.burst_at + _QUIET:
            reason = (
                f"a burst: most of the latest entries are of this kind, which was rare ({kind.count + 1:,} "
                f"in {number:,} so far)"
            )
            alert, kind.burst_at = True, number
        kind.count, kind.last, kind.heat = kind.count + 1, number, heat + 1
        if self.actors and (odd := self.actors.see(line, record, kind)):
            reason, alert = f"{odd}; {reason}" if alert else odd, True
        if alert:
            self.tally["alerts"] += 1
        return Entry(number, line, score, alert, reason, kind.id, kind.template)

    def _kind_of(self, text: str, shape: bytes) -> Kind | None:
        if not text.strip():
            return None
        template = self.templates.of(text)
        if template not in self.kinds.known and len(self.kinds.known) >= self.kinds.most:
            self.kinds.make_room()
            self._by_shape.clear()
        if len(self._by_shape) >= _REMEMBERED_LINES:
            self._by_shape.clear()
        kind = self.kinds.known.get(template) or self.kinds.add(template)
        if len(shape) <= _LONGEST_REMEMBERED:
            self._by_shape[shape] = kind
        return kind

    def _judge_rare(self, kind: Kind, heat: float) -> tuple[float, str, bool]:
        """A kind is odd if its words are unfamiliar, unless it comes in runs or new kinds are pouring in."""
        number = self.number
        share, own = self.kinds.strangeness(kind)
        gap, calm = number - kind.last, number - self.churned_at
        churn = self.churn * 0.9**calm
        repeat = math.exp((1 - gap) / 3) if kind.count else 0
        odds = 7 * share + 0.5 * math.log(min(number / len(self.kinds.known), 200)) - 2.5 * repeat
        odds -= (
            0.9 * math.log1p(kind.count)
            + math.log1p(heat)
            + 2 * math.log1p(churn)
            + 2.7 * math.log1p(kind.runs)
        )
        odds -= 4 * math.log(max(1, kind.count / (_RARE * number)))
        kind.runs += bool(kind.count) and gap == 1
        if not kind.count:
            self.churn, self.churned_at = churn + 1, number
            # In a log that has settled, any new kind is news, and trouble sooner.
            if calm > (_WARM_UP if kind.trouble or len(self.kinds.known) < 10 else _QUIET / 2):
                odds = max(odds, _ALERT + 0.1)
        oddness = 0.6 * math.log1p(math.exp(2 * (odds - _ALERT + 1.5)))
        alert = odds > _ALERT and number > _WARM_UP
        if kind.count and not alert:
            return oddness, "", False
        reason = (
            f"a rare kind of entry: {kind.count + 1} in {number:,}" if kind.count else "a new kind of entry"
        )
        if own:
            reason += f"; no other kind has {', '.join(map(repr, own[:4]))}"
        if self.kinds.forgotten:
            reason += f" (it may be among the {self.kinds.forgotten:,} kinds forgotten to save memory)"
        return oddness, reason, alert


def watch(lines: Iterable[str], *, key: str | None = None, most_kinds: int = MOST_KINDS) -> Iterator[Entry]:
    """One entry for each line, as it is read.

    >>> entries = list(watch(["backup finished ok"] * 50 + ["backup finished corrupt"]))
    >>> [entry.number for entry in entries if entry.alert]
    [51]
    """
    if isinstance(lines, str | bytes) or not isinstance(lines, Iterable):
        raise InputError(f"Give the lines as a list or an open text file, not as one {type(lines).__name__}.")
    return map(Watcher(key, most_kinds).see, lines)
