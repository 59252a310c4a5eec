"""Controls, options that cannot apply, and what a paper needs."""

import hashlib
import json
import re

import pytest

from segmentanomaly import InputError, __version__, evaluate
from segmentanomaly.reports.evaluation import grids


def rare_length(texts):
    """Finds another author, and also another work."""
    lengths = [len(text.partition(" line")[0]) for text in texts]
    return [-lengths.count(length) for length in lengths]


def flat(texts):
    return [0] * len(texts)


def test_in_a_control_the_lower_scorer_is_better(works, tmp_path):
    path = tmp_path / "trials.jsonl"
    evaluate((works, None), flat, 4, 8, plant=["other", "control"], export=path)
    result = evaluate(methods=[rare_length, flat], replay=path)
    tests = next(grid for grid in grids(result) if "Against" in grid.headers)

    assert [(row[0], row[4], row[-1]) for row in tests.rows] == [
        ("custom", 8, "rare_length"),
        ("custom_control *", 8, "flat"),
    ]
    columns = "control", "sign_against", "sign_higher", "sign_lower", "sign_p_value"
    assert [result.rows()[-1][key] for key in columns] == [True, "rare_length", 0, 8, pytest.approx(2 / 2**8)]
    for trial in map(json.loads, path.read_text().splitlines()):
        by_the_host = trial["segments"][trial["planted"]].startswith(trial["host"])
        assert by_the_host == (trial["task"] == "custom_control")


def test_the_overall_ranking_comes_last_and_leaves_out_controls(works):
    result = evaluate((works, None), "meancomp", 4, 4, plant=["other", "control"])

    assert list(result.features) == ["custom", "custom_control", "overall"]
    assert result.features["overall"] == result.features["custom"] != result.features["custom_control"]
    assert [row[0] for row in grids(result)[-1].rows] == ["custom", "custom_control *"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"replay": "saved", "trials": 500, "words": 100}, "Drop --words and --trials"),
        ({"replay": "saved", "task": "novels"}, "Drop the task"),
        ({"task": "novels", "plant": "control"}, "needs --hosts"),
        ({"task": (["a"], ["b"]), "plant": "on_topic"}, "Drop --intruders"),
    ],
)
def test_an_option_that_cannot_apply_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        evaluate(**options)


def test_the_json_says_what_ran_on_what(command, works):
    result = json.loads(command("-m", "meancomp", "--no-scale", "-f", "json").stdout)
    digest = hashlib.sha256("".join(work["text"] + "\0" for work in works).encode()).hexdigest()

    assert result["package_version"] == __version__
    assert result["corpora"] == [
        {"task": "custom", "role": "hosts", "path": "own.jsonl", "texts": 4, "sha256": digest}
    ]
    assert [result["options"][key] for key in ("words", "trials", "scale")] == [[4], 8, False]


@pytest.fixture
def forum(tmp_path):
    posts = [{"text": f"Post {n}.", "thread": n % 2, "board": "b"} for n in range(12)]
    (tmp_path / "forum.jsonl").write_text("\n".join(map(json.dumps, posts)))
    return tmp_path / "forum.jsonl"


def test_whole_posts_have_no_size(forum):
    result = evaluate("thread", flat, trials=2, data=forum.parent)

    assert grids(result)[0].rows[0][:3] == ["thread", "–", "flat"]
    assert str(result).startswith("thread, flat:")


@pytest.mark.parametrize("arguments", ["evaluate thread -o", "evaluate thread --export", "corpora -o"])
def test_the_data_folder_is_not_overwritten(run, forum, arguments):
    result = run(*arguments.split(), forum, "--data", forum.parent)

    assert (result.returncode, len(forum.read_text().splitlines())) == (2, 12)


@pytest.mark.parametrize(
    ("sentences", "intruders", "message"),
    [
        (30, None, "Ann has the most: 30, from 120 words"),
        (60, None, "by another author. The corpus has 240 words by 1 author."),
        (30, ["Two words."], "the hosts have 30, from 120 words"),
        (60, ["Two words."], "the intruders have 2 words"),
    ],
)
def test_too_little_text_says_how_much_there_is(sentences, intruders, message):
    hosts = [{"author": "Ann", "text": "The cat sat down. " * sentences}]
    with pytest.raises(InputError, match=message):
        evaluate((hosts, intruders), flat, 4, 2)


@pytest.mark.parametrize("name", ["evaluate", "corpora"])
def test_the_example_in_the_help_runs(run, examples, name):
    example = re.search(r"Example: segmentanomaly (.*)", run(name, "--help").stdout)[1]

    assert "--download" not in example
    assert run(*example.split(), cwd=examples).returncode == 0
