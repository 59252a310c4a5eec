"""A watcher's memory in a file, so that a restart carries on."""

import hashlib
import json
from collections import Counter
from dataclasses import astuple
from pathlib import Path
from typing import Any

from segmentanomaly import files, limits
from segmentanomaly.errors import InputError, from_later_release
from segmentanomaly.streams.kinds import FAMILIAR, Kind
from segmentanomaly.streams.tail import Position
from segmentanomaly.streams.watcher import Watcher

FORMAT, VERSION = "segmentanomaly.watch_state", 1


def _digest(memory: Any) -> str:
    return hashlib.sha256(json.dumps(memory).encode()).hexdigest()


def save(watcher: Watcher, position: Position, path: Path) -> None:
    memory: dict[str, Any] = {
        "position": astuple(position),
        "clock": [watcher.number, watcher.churn, watcher.churned_at],
        "kinds": list(map(astuple, watcher.kinds.known.values())),
        "words": watcher.kinds.words,
        "forgotten": watcher.kinds.forgotten,
        "followers": watcher.templates.followers,
        "key": watcher.actors and watcher.actors.key,
    }
    if actors := watcher.actors:
        window = {name: actors.window.vectors[slot].tolist() for name, slot in actors.window.slots.items()}
        memory["actors"] = [actors.profiles, actors.examples, actors.reported, window]
    files.write(
        path, json.dumps({"format": FORMAT, "version": VERSION, "sha256": _digest(memory), "memory": memory})
    )


def restore(watcher: Watcher, path: Path) -> Position:
    """Fill a new watcher from `path`, if that exists."""
    if not path.exists():
        return Position()
    limits.check(path.stat().st_size, limits.STORED_BYTES, f"bytes in {path}")
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] == FORMAT and stored["version"] > VERSION:
            raise from_later_release(path, stored["version"])
        if stored["format"] != FORMAT or stored["sha256"] != _digest(stored["memory"]):
            raise KeyError("sha256")
        return _fill(watcher, stored["memory"], path)
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise InputError(
            f"{path} is damaged, or is not a state file. It was left untouched: move it away to start afresh."
        ) from error


def _fill(watcher: Watcher, memory: dict[str, Any], path: Path) -> Position:
    if memory["key"] not in (None, watcher.actors and watcher.actors.key):
        raise InputError(
            f"{path} was made with --key {memory['key']}. Give the same key, or another state file."
        )
    watcher.number, watcher.churn, watcher.churned_at = memory["clock"]
    watcher.kinds.known = {row[0]: Kind(*row) for row in memory["kinds"]}
    watcher.kinds.words = Counter(memory["words"])
    watcher.kinds.forgotten = memory["forgotten"]
    watcher.kinds.weighed = sum(min(kind.count, FAMILIAR) for kind in watcher.kinds.known.values())
    watcher.templates.followers = memory["followers"]
    if (actors := watcher.actors) and "actors" in memory:
        profiles, actors.examples, actors.reported, window = memory["actors"]
        actors.profiles = {name: Counter(counts) for name, counts in profiles.items()}
        for name, vector in window.items():
            actors.window.add(name, vector)
    return Position(*memory["position"])
