"""Guthrie's experiment: four tasks, three sizes, six scorers, 500 trials each."""

from itertools import product

from scripts.common import DATA, print_table
from segmentanomaly import evaluate
from segmentanomaly.evaluation.tasks import GUTHRIES

METHODS = ("txtcompdist", "meancomp", "clustdist", "sdedist", "pcout", "random")
SIZES = (100, 500, 1000)

if __name__ == "__main__":
    result = evaluate(list(GUTHRIES), METHODS, SIZES, 500, DATA)
    rows = (
        [
            task,
            words,
            *(
                "{:.0f} / {:.0f}".format(*(100 * result[name, task, words].top[k] for k in (1, 5)))
                for name in METHODS
            ),
        ]
        for task, words in product(GUTHRIES, SIZES)
    )
    seconds = [f"{sum(o.seconds for o in result.outcomes if o.method == name):.0f}" for name in METHODS]
    print_table(["Task", "Words", *METHODS], [*rows, ["seconds, with counting in the first", "", *seconds]])
    print("The best features:", ", ".join(list(result.features["overall"])[:5]))
