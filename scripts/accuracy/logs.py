"""`watch` on labelled alerts, and on messages of other systems planted under a log's own line prefix."""

import csv
import sys

import numpy as np

from scripts.common import DATA, print_table
from segmentanomaly import watch
from segmentanomaly.tables.labels import auc

SYSTEMS = ("Apache", "BGL", "HDFS", "OpenSSH", "Thunderbird")
PLANTED, ROUNDS = 20, 3


def log_of(system: str) -> tuple[list[str], list[str], list[bool]]:
    """Each line's prefix and message, and whether it is labelled as an alert."""
    lines = (DATA / f"test/logs/{system}_2k.log").read_text().splitlines()
    rows = list(csv.DictReader((DATA / f"test/logs/{system}_2k.log_structured.csv").read_text().splitlines()))
    lines = [line.split(" ", 1)[1] for line in lines] if "Label" in rows[0] else lines
    prefixes = [line[: line.rfind(row["Content"][:30])] for line, row in zip(lines, rows, strict=True)]
    return (
        prefixes,
        [line[len(p) :] for line, p in zip(lines, prefixes, strict=True)],
        [row.get("Label", "-") != "-" for row in rows],
    )


LOGS = {system: log_of(system) for system in SYSTEMS}


def planted_figures(host: str) -> np.ndarray:
    """In the second half: the AUC, and the shares of planted and of other lines that are alerted."""
    random = np.random.default_rng(0)
    prefixes, messages, _ = LOGS[host]
    figures = []
    for donor in [system for system in SYSTEMS if system != host] * ROUNDS:
        lines = [(prefix + message, False) for prefix, message in zip(prefixes, messages, strict=True)]
        for place in sorted(random.integers(1000, 2000, PLANTED), reverse=True):
            lines.insert(place, (prefixes[place] + LOGS[donor][1][random.integers(2000)], True))
        entries = list(watch(line for line, _ in lines))[1000:]
        planted = np.array([odd for _, odd in lines[1000:]])
        alerts = np.array([entry.alert for entry in entries])
        figures.append(
            [
                auc(planted, [entry.score for entry in entries]),
                alerts[planted].mean(),
                alerts[~planted].mean(),
            ]
        )
    return np.mean(figures, axis=0)


def labelled_auc() -> float:
    prefixes, messages, labels = LOGS["BGL"]
    return auc(labels, [entry.score for entry in watch(map(str.__add__, prefixes, messages))])


if __name__ == "__main__":
    print(f"BGL's labelled alerts: AUC {labelled_auc():.3f}")
    rows = (
        [host, *"{:.3f} {:.0%} {:.1%}".format(*planted_figures(host)).split()]
        for host in sys.argv[1:] or SYSTEMS
    )
    print_table(["Host log", "AUC", "Planted lines alerted", "Other lines alerted"], rows)
