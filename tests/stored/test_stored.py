"""Files that a release wrote must open in every later one. They are never written again."""

import gzip
from pathlib import Path

from segmentanomaly import evaluate
from segmentanomaly.opinions import Cube, FusionClassifier
from segmentanomaly.streams import Watcher, state

FIRST = Path(__file__).with_name("version1")


def test_a_model():
    model = FusionClassifier.load(FIRST / "model")

    assert model.predict(["The case is awful and poor.", "The case is great and superb."]).tolist() == [
        "negative",
        "positive",
    ]


def test_a_cube(tmp_path):
    (tmp_path / "cube").write_bytes(gzip.decompress((FIRST / "cube.gz").read_bytes()))
    cube = Cube(tmp_path / "cube")

    assert (cube.cell().before.count, cube.cell().after.count, cube.cell("opinion").before.count) == (
        128,
        122,
        256,
    )


def test_a_streams_state():
    state.restore(watcher := Watcher("student"), FIRST / "state")
    entry = watcher.see('{"level": "info", "student": "s01", "action": "viewed page"}')

    assert (entry.number, entry.reason) == (101, "")


def test_exported_trials():
    assert (
        evaluate(methods={"length": lambda texts: list(map(len, texts))}, replay=FIRST / "trials.jsonl")[
            "length"
        ].top[1]
        == 1
    )
