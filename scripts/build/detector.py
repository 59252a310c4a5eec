"""Fit and calibrate the learned scorers. The argument is a working folder. It needs PyTorch."""

import sys
from dataclasses import asdict
from pathlib import Path

import numpy as np

from scripts.common import print_table
from scripts.detector import validation
from scripts.detector.levels import SAFETY, SAFETY_WITH_KNOWN, fit_levels
from scripts.detector.stages import Build
from segmentanomaly.scorers.learned.network import ensemble
from segmentanomaly.text import shipped


def build(folder: Path, *, english: bool) -> None:
    steps = Build(folder, english=english)
    suffix = "" if english else "_any_language"
    if background := steps.background(None):
        halved = {name: getattr(background, name).astype(np.float16) for name in ("axes", "directions")}
        shipped.save("background", asdict(background) | halved)
    for name in ("ranker", "verdict", "reference"):
        members = steps.networks(name)
        shipped.save(name + suffix, ensemble(members))
        if name == "ranker":
            figures = validation.top_ones(members, steps.examples(name))
        else:
            levels = fit_levels(
                steps.honest(name), english=english, safety=SAFETY if name == "verdict" else SAFETY_WITH_KNOWN
            )
            shipped.save(f"{name}_levels{suffix}", levels)
            lengths = (
                (range(3_800, 4_600), range(280, 400)) if name == "verdict" else (range(10**6), range(10**6))
            )
            figures = validation.flag_rates(members, steps.examples(name), levels, *lengths)
        print_table([name + suffix, "Out of fold"], figures.items())
    if english:
        rates = (
            [family, validation.false_alarms_by_author(steps.honest("verdict"), family)]
            for family in ("thesis", "novel")
        )
        print_table(["Leaving out one author at a time", "False alarms at 5%"], rates)
    shipped.save(f"subject_levels{suffix}", fit_levels(steps.honest("subject"), english=english))


if __name__ == "__main__":
    for in_english in (True, False):
        build(Path(sys.argv[1]), english=in_english)
