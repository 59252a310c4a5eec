import json
import random
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
from scipy.stats import binomtest

from segmentanomaly import InputError, evaluate
from segmentanomaly.evaluation import manifests, metrics


def corpus(words, authors):
    draw = random.Random(0)
    return [
        {
            "author": name,
            "text": " ".join(
                " ".join(draw.choices(words.split(), k=10)).capitalize() + "." for _ in range(80)
            ),
        }
        for name in authors
    ]


PAIR = corpus("the cat sat on a mat", "AB"), corpus("considerable institutional expenditure", "C")


def oracle(segments):
    return ["cat" not in text and "mat" not in text and "the" not in text for text in segments]


def flat(segments):
    return [0] * len(segments)


def test_an_oracle_is_always_first_and_ties_get_chance():
    result = evaluate(PAIR, [oracle, flat], words=10, trials=20)

    assert result["oracle"].ranks.tolist() == [1] * 20
    assert result["flat"].top == pytest.approx({k: k / 51 for k in (1, 3, 5, 10, 20)})
    assert (result["oracle"].threshold.recall, result["oracle"].threshold.false_alarms) == (1, 0)
    assert result.comparisons[0].p_value == pytest.approx(binomtest(20, 20).pvalue)


def test_exported_trials_replay_to_the_same_ranks(tmp_path):
    first = evaluate(PAIR, ["random"], words=10, trials=10, export=tmp_path / "trials.jsonl")

    assert np.array_equal(
        evaluate(methods=["random"], replay=tmp_path / "trials.jsonl")["random"].ranks, first["random"].ranks
    )


def test_the_interval_is_wilsons():
    assert metrics.wilson(0.3, 50) == pytest.approx(
        tuple(binomtest(15, 50).proportion_ci(method="wilson")), abs=1e-6
    )


def test_a_scorer_that_returns_too_little_is_named():
    with pytest.raises(InputError, match="one finite number for each"):
        evaluate(PAIR, [lambda segments: [1]], words=10, trials=2)


def test_the_command_takes_folders_and_a_scorer_in_a_file(run, examples, tmp_path):
    for name, works in zip(("hosts", "intruders"), PAIR, strict=True):
        (tmp_path / name).mkdir()
        for work in works:
            (tmp_path / name / f"{work['author']}.txt").write_text(work["text"])
    options = [
        "--words",
        10,
        "--trials",
        6,
        "-m",
        f"{examples / 'scorer.py'}:word_length",
        "-m",
        "txtcompdist",
        "--plots",
        tmp_path,
    ]
    result = run(
        "evaluate",
        "--hosts",
        tmp_path / "hosts",
        "--intruders",
        tmp_path / "intruders",
        *options,
        "-f",
        "json",
    )

    assert [outcome["top"]["1"] for outcome in json.loads(result.stdout)["outcomes"]] == [1, 1]
    assert list(tmp_path.glob("*.png"))


def test_a_corpus_downloads_from_a_mirror(tmp_path):
    class Mirror(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(
                f"Licence\n*** START OF X ***\nBook at {self.path}.\n*** END OF X ***\n".encode()
            )

    with HTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        path = manifests.download("procedural", tmp_path, mirror=f"http://127.0.0.1:{server.server_port}")
        server.shutdown()

    from segmentanomaly.evaluation.corpora import load

    assert load(path)[0]["text"] == "Book at /cache/epub/6745/pg6745.txt."
    with pytest.raises(InputError, match="no automatic download"):
        manifests.download("news", tmp_path)


def test_auto_beats_guthries_best_on_unseen_novelists(data):
    result = evaluate("novels", ["auto", "txtcompdist"], trials=60, data=data)

    assert result["auto"].top[1] >= 0.8 > result["txtcompdist"].top[1]


@pytest.mark.parametrize("option", ["--output", "--export"])
def test_no_file_of_a_corpus_folder_is_overwritten(run, tmp_path, option):
    for work in PAIR[0]:
        (tmp_path / f"{work['author']}.txt").write_text(work["text"])
    options = ["--words", 10, "--trials", 2, "-m", "random", option, tmp_path / "A.txt"]
    result = run("evaluate", "--hosts", tmp_path, *options)
    assert (result.returncode, (tmp_path / "A.txt").read_text()) == (2, PAIR[0][0]["text"])
    assert "is an input" in result.stderr
