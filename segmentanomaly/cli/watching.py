"""The loop of `watch`: read, print, and save the state."""

import json
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from segmentanomaly import files
from segmentanomaly.cli.options import Format
from segmentanomaly.cli.output import check_outputs, format_for, say
from segmentanomaly.errors import InputError
from segmentanomaly.reports.data import csv_text
from segmentanomaly.reports.terminal import plain
from segmentanomaly.streams import Entry, Watcher, state
from segmentanomaly.streams.tail import Position, batches

_SAVE_SECONDS = 5


def _written(entries: list[Entry], file_format: Format) -> str:
    if file_format is Format.JSON:
        return "".join(
            json.dumps({"format": "segmentanomaly.entry", "version": 1} | entry._asdict()) + "\n"
            for entry in entries
        )
    if file_format is Format.CSV:
        return csv_text(Entry._fields, (entry._asdict() for entry in entries), header=False)
    return "".join(
        f"Line {e.number} ({e.score:.1f}): {plain(e.reason) if e.alert else 'ordinary'}\n "
        f"   {plain(e.line, 200)}\n"
        for e in entries
    )


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """A stop waits for the end of the batch, so that the state and the place in the file agree."""
    stops: list[int] = []
    handlers = {
        number: signal.signal(number, lambda stop, _: stops.append(stop))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
    if stops:
        signal.raise_signal(stops[0])


def run(
    watcher: Watcher,
    log: Path,
    saved: Path | None,
    chosen: Format | None,
    output: Path | None,
    *,
    follow: bool,
    every: bool,
) -> None:
    if (file_format := format_for(chosen, output)) is Format.HTML:
        raise InputError("A stream has no end, so it has no page. Choose text, json or csv.")
    check_outputs(chosen, output, saved, inputs=[log])
    position = state.restore(watcher, saved) if saved else Position()
    first = saved_at = watcher.number
    settled = Position(**vars(position))
    due = time.monotonic() + _SAVE_SECONDS
    with ExitStack() as stack:
        # Alerts must show at once and outlive a restart, so a file for them is appended to.
        appends = output is not None and (follow or saved is not None)
        target = output if appends or output is None else stack.enter_context(files.replacing(output))
        out = (
            stack.enter_context(target.open("a", encoding="utf-8", errors="replace"))
            if target
            else sys.stdout
        )
        if file_format is Format.CSV and not (appends and out.tell()):
            out.write(csv_text(Entry._fields, []))
        try:
            for lines in batches(log, position, follow=follow):
                with _uninterrupted():
                    out.write(
                        _written(
                            [entry for entry in map(watcher.see, lines) if every or entry.alert], file_format
                        )
                    )
                    out.flush()
                    settled = Position(**vars(position))
                if saved and watcher.number > saved_at and time.monotonic() > due:
                    state.save(watcher, settled, saved)
                    saved_at = watcher.number
                    due = time.monotonic() + _SAVE_SECONDS
        except (KeyboardInterrupt, SystemExit):
            _finish(watcher, first, settled, saved)
            raise
        _finish(watcher, first, settled, saved)


def _finish(watcher: Watcher, first: int, position: Position, saved: Path | None) -> None:
    if saved:
        state.save(watcher, position, saved)
    faults = "".join(
        f" {name.capitalize()} lines: {watcher.tally[name]:,}."
        for name in ("empty", "malformed", "overlong")
        if watcher.tally[name]
    )
    say(
        f"Lines: {watcher.number - first:,}. Kinds: {len(watcher.kinds.known):,}. Alerts: "
        f"{watcher.tally['alerts']:,}.{faults}"
    )
    if actors := watcher.actors:
        for name in actors.odd_ones()[:10]:
            say(f"At the end, {actors.reason(name)}.")
        if not actors.profiles:
            say(f"No line has the key {actors.key!r}.")
