import itertools
import json
import signal
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from segmentanomaly import watch
from segmentanomaly.detectors import ODIN
from segmentanomaly.streams.tail import Position, batches
from segmentanomaly.streams.window import Window

ROUTINE = [
    f"Mar {n % 28 + 1} 10:00:{n % 60:02} host app[{n}]: served page {n * 7} in {n % 90} ms"
    for n in range(400)
]


def test_one_changed_word_makes_a_new_kind_and_ids_are_stable():
    first, second, third = watch(f"backup of volume alpha finished {end}" for end in ("ok", "corrupt", "ok"))

    assert "new" in second.reason
    assert first.kind == third.kind != second.kind


def test_a_longer_name_is_the_same_kind():
    assert (
        len({entry.kind for entry in watch(["job done for ann", "job done for ann lee", "job done for bo"])})
        == 1
    )


def test_forgetting_is_admitted():
    assert (
        "forgotten"
        in list(watch(["disk mounted", "cache warm", "link up", "disk mounted"], most_kinds=2))[-1].reason
    )


def test_only_the_foreign_line_is_alerted_and_reading_is_lazy():
    lines = itertools.chain(
        ROUTINE, ["Mar 3 10:01:00 host app[9]: kernel module unloaded"], itertools.cycle(ROUTINE)
    )

    assert [entry.number for entry in itertools.islice(watch(lines), 900) if entry.alert] == [401]


def test_a_burst_is_reported_once():
    entries = list(watch(ROUTINE + ["Mar 3 10:01:00 host app[9]: retrying upload"] * 150))

    assert sum("burst" in entry.reason for entry in entries) == 1


def test_the_odd_student(examples):
    entries = watch((examples / "course.jsonl").read_text().splitlines(), key="student")

    assert {entry.reason.split()[0] for entry in entries if "unlike the others" in entry.reason} == {"s17"}


def test_the_busiest_attacker_in_a_real_log(data):
    entries = watch((data / "test/logs/OpenSSH_2k.log").read_text().splitlines(), key="ip")

    assert any(entry.reason.startswith("183.62.140.253 behaves unlike") for entry in entries)


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=4, max_size=30))
def test_the_window_equals_batch_odin(points):
    window = Window(9, 3, 2)
    for number, point in enumerate(points):
        window.add(number, point)
        if number >= 3:
            expected = ODIN(3).fit(points[max(0, number - 8) : number + 1]).occurrences_
            assert np.array_equal(window.counts[list(window.slots.values())], expected)


@given(st.lists(st.text(max_size=30) | st.sampled_from(['{"a": [', '{"a": {"b": "x"}}', "user 1 for x y"])))
def test_any_line_gets_a_finite_score(lines):
    entries = list(watch(lines, key="user", most_kinds=3))

    assert len(entries) == len(lines)
    assert np.isfinite([entry.score for entry in entries]).all()


def test_follows_through_rotation_and_waits_for_a_whole_line(tmp_path):
    (log := tmp_path / "app.log").write_text("one\ntw")
    lines = itertools.chain.from_iterable(batches(log, Position(), follow=True))
    assert next(lines) == "one"

    with log.open("a") as old:
        log.rename(tmp_path / "app.log.1")
        old.write("o\n")
    log.write_text("three is long\n")
    assert [next(lines), next(lines)] == ["two", "three is long"]

    log.write_text("four\n")
    assert next(lines) == "four"


def test_a_restart_carries_on_as_if_nothing_had_happened(run, examples, tmp_path):
    lines, log = (examples / "course.jsonl").read_text().splitlines(keepends=True), tmp_path / "course.jsonl"
    options, parts = ["--key", "student", "--all", "-f", "json"], []
    for end in (130, None):
        log.write_text("".join(lines[:end]))
        parts.append(run("watch", log, *options, "--state", tmp_path / "state").stdout)

    assert "".join(parts) == run("watch", log, *options).stdout


def test_a_kill_in_mid_write_keeps_the_old_state(run, tmp_path):
    state = tmp_path / "state"
    run("watch", "--state", state, input="\n".join(ROUTINE))
    before = state.read_bytes()
    dying = (
        "import os; os.fsync = lambda _: os.kill(os.getpid(), 9); from segmentanomaly.cli.main import "
        "main; main()"
    )

    assert (
        subprocess.run([sys.executable, "-c", dying, "watch", "--state", state], input=b"more\n").returncode
        == -9
    )
    assert state.read_bytes() == before


def test_a_damaged_state_is_refused_and_left_untouched(run, tmp_path):
    run("watch", "--state", state := tmp_path / "state", input="disk mounted\n")
    state.write_text(damaged := state.read_text().replace("mounted", "mOunted"))
    result = run("watch", "--state", state, input="link up\n")

    assert (result.returncode, state.read_text()) == (2, damaged)
    assert "damaged" in result.stderr


def test_an_alert_shows_at_once_and_an_interrupt_saves_the_state(tmp_path):
    command = [sys.executable, "-m", "segmentanomaly", "watch", "-f", "json", "--state", tmp_path / "state"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        print(*ROUTINE, "kernel panic, cannot continue", sep="\n", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["number"] == 401

        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert json.loads((tmp_path / "state").read_text())["memory"]["clock"][0] == 401


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_faulty_lines_are_counted(run, tmp_path, encoding):
    (log := tmp_path / "log").write_bytes(f"ok\r\n\r\n{{broken\r\n{'x' * 900_000}\r\nok".encode(encoding))

    assert (
        "Lines: 5. Kinds: 3. Alerts: 0. Empty lines: 1. Malformed lines: 1. Overlong lines: 1."
        in run("watch", log).stderr
    )
