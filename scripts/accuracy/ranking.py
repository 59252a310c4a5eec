"""Top-1 of the learned scorers on the test set. With the argument "peers", theirs too, on fewer trials."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from scripts.common import DATA, peer_command, print_table
from segmentanomaly import evaluate

TASKS = [
    *("theses", "theses_on_topic", "theses_control", "novels", "novels_on_topic", "novels_control"),
    *("opinion", "translation", "human_translation", "genre", "llm"),
]
TRIALS, TRIALS_WITH_PEERS = 500, 100


def learned() -> None:
    for words, tasks in ((100, TASKS), (1000, ["novels", "translation", "genre", "opinion"])):
        outcomes = evaluate(tasks, ["auto", "style", "topic"], words, TRIALS, DATA / "test").outcomes
        cells = [
            "{:.0%} ({:.0%} to {:.0%})".format(o.top[1], *o.intervals[1]).replace("%", "") for o in outcomes
        ]
        print_table(
            [f"Task, {words} words", "auto", "style", "topic"],
            ([t, *cells[3 * i : 3 * i + 3]] for i, t in enumerate(tasks)),
        )


def beside_peers() -> None:
    tasks = [task for task in TASKS if task not in ("theses", "human_translation", "llm")] + [
        "thread",
        "author",
    ]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "trials.jsonl")
        outcomes = evaluate(tasks, ["auto"], 100, TRIALS_WITH_PEERS, DATA / "test", export=path).outcomes
        peers = json.loads(subprocess.check_output(peer_command("trials", path)))
    rows = (
        [
            o.task,
            *(
                f"{100 * share:.0f}"
                for share in (o.top[1], peers[f"{o.task} minilm"], peers[f"{o.task} descriptives"])
            ),
        ]
        for o in outcomes
    )
    print_table(["Task", "auto", "MiniLM + kNN", "textdescriptives + kNN"], rows)


if __name__ == "__main__":
    beside_peers() if "peers" in sys.argv else learned()
