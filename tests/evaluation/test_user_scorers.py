import json
import random

import numpy as np
import pytest

from segmentanomaly import InputError, evaluate

FILES = {
    "sc/mine.py": "import beside\ndef score(texts):\n    return [beside.K / len(t) for t in texts]\n",
    "sc/beside.py": "K = 3\n",
    "other/mine.py": "import beside\nscore = len\n",
    "other/beside.py": "K = 4\n",
    "top.py": "import json\ndef score(texts):\n    return json.loads('')\nK = 1\n",
    "broken.py": "x = 1\ndef score(texts)\n",
}
RAISED = "score failed on trial 1 of custom: JSONDecodeError: Expecting value: line 1 column 1 (char 0)"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-m top.py:score -o top.py", "top.py is an input"),
        ("-m top:score --export top.py", "top.py is an input"),
        ("-m sc/mine.py:score -o sc/beside.py", "beside.py is an input"),
        ("--export same.json -o same.json", "named for two outputs"),
        ("-m top.py:score", f"{RAISED} (top.py, line 3)."),
        ("-m top.py:score --workers 2", f"{RAISED} (top.py, line 3)."),
        ("-m broken.py:score", "SyntaxError: expected ':' (broken.py, line 2)."),
        ("-m top.py:nope", "top.py has no 'nope'. It defines: score."),
        ("-m top.py:K", "not a function"),
        ("-m sc/mine.py:score -m other/mine.py:score", "cannot both be imported"),
    ],
)
def test_a_fault_gives_one_line_and_harms_no_file(command, tmp_path, arguments, message):
    result = command(*arguments.split(), files=FILES)

    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)
    assert message in result.stderr
    assert {name: (tmp_path / name).read_text() for name in FILES} == FILES
    assert not (tmp_path / "same.json").exists()


@pytest.mark.parametrize("workers", [1, 2])
def test_the_scorers_own_exception_is_the_cause(works, workers):
    with pytest.raises(InputError) as caught:
        evaluate((works, None), lambda texts: {}["x"], 4, 2, workers=workers)

    assert repr(caught.value.__cause__) == "KeyError('x')"


def test_a_noisy_random_scorer_gives_the_same_json_twice(command):
    files = {
        "sc/beside.py": "import random\nOFFSET = random.randrange(10**6)\n",
        "sc/noisy.py": (
            "import os, random, numpy, beside\nprint('loading')\nOFFSET = beside.OFFSET\n"
            "def score(texts):\n    print('debug')\n    os.write(1, b'raw')\n"
            "    return [(x + random.random()) * OFFSET % 1 for x in numpy.random.rand(len(texts))]\n"
        ),
    }
    runs = [
        command("-m", "sc/noisy.py:score", "-f", "json", *more, files=files)
        for more in ([], ["--workers", 2], ["--seed", 1])
    ]
    first, again, reseeded = (json.loads(run.stdout)["outcomes"][0]["ranks"] for run in runs)

    assert first == again != reseeded
    assert "debug" in runs[0].stderr


def test_the_callers_generator_is_left_as_it_was(works):
    random.seed(5)
    evaluate((works, None), lambda texts: [random.random() for _ in texts], 4, 2)

    assert random.random() == random.Random(5).random()


def test_a_scorer_may_reuse_its_array(works):
    scores = np.zeros(51)

    def rarest_first_word(texts):
        first_words = [text.split()[0] for text in texts]
        scores[: len(texts)] = [-first_words.count(word) for word in first_words]
        return scores[: len(texts)]

    assert evaluate((works, None), rarest_first_word, 4, 6).outcomes[0].ranks.tolist() == [1] * 6
