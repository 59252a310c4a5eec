"""The ranker retrained without each block of evidence, out of fold.

The argument is a finished working folder.
"""

import sys
from pathlib import Path

from scripts.common import print_table
from scripts.detector import columns
from scripts.detector.stages import Build
from scripts.detector.validation import top_ones
from segmentanomaly.scorers.learned.views import View

BLOCKS = {
    "nothing": [],
    "overlaps": columns.OVERLAPS,
    "likelihoods": columns.LIKELIHOODS,
    "habits": columns.HABITS,
    "directions": columns.DIRECTIONS,
    "meanings": columns.MEANINGS,
    "views of content": columns.of_views(columns.SUBJECT_VIEWS),
    "views of form": columns.of_views(set(View) - set(columns.SUBJECT_VIEWS)),
}
TASKS = ("thesis on_topic", "novel on_topic", "fact opinion", "fact mt", "fact procedural")

if __name__ == "__main__":
    build = Build(Path(sys.argv[1]), english=True)
    whole = build.examples("ranker")
    folds = [fold[: len(fold) // 3] for fold in whole]
    results = (
        (name, top_ones(build.train("ranker", folds, without), whole)) for name, without in BLOCKS.items()
    )
    print_table(
        ["Without", *TASKS], ([name, *(found[task].split()[0] for task in TASKS)] for name, found in results)
    )
