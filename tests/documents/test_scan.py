import json
import re
import textwrap

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import validate

from segmentanomaly import InputError, scan, scan_text

WORD = re.compile(r"\w+(?:['-]\w+)*")


def scores(report):
    return [segment.score for segment in report.segments]


def test_finds_the_paragraph_by_another_hand(essay):
    report = scan_text(essay)
    (passage,) = report.passages

    assert (report.verdict, report.text, report.words) == (
        "unusual_passages",
        essay,
        len(WORD.findall(essay)),
    )
    assert essay[passage.start : passage.end] == next(
        p for p in essay.split("\n\n") if p.startswith("Furthermore")
    )
    assert passage.p_value <= 0.05


def test_leaves_the_honest_essay_alone(honest_essay):
    report = scan_text(honest_essay)

    assert (report.verdict, report.passages) == ("nothing_unusual", ())


def test_alpha_sets_the_level(essay):
    assert scan_text(essay, alpha=scan_text(essay).p_value / 2).verdict == "nothing_unusual"
    with pytest.raises(InputError, match="between 0 and 1"):
        scan_text(essay, alpha=5)


def test_finds_several_passages(essay, examples):
    formal = (examples / "class/cleo.md").read_text().split("\n\n")
    report = scan_text(
        "\n\n".join([essay, *formal[1:4], (examples / "earlier-essay.txt").read_text()]), alpha=0.1
    )

    assert len(report.passages) == 2
    assert "Moths" in report.text[report.passages[1].start : report.passages[1].end]


def test_the_reasons_are_true_of_the_text(essay):
    (passage,) = scan_text(essay).passages
    here = essay[passage.start : passage.end]
    rest = essay.partition("\n\n")[2].replace(here, "")
    own, others = (WORD.findall(text.lower()) for text in (here, rest))

    def long_share(words):
        return f"{np.mean([len(word) >= 7 for word in words]):.0%}"

    true = {
        f"{long_share(own)} of words have 7 or more letters here and {long_share(others)} elsewhere",
        f"sentences average {len(own) / here.count('.'):.0f} words here and "
        f"{len(others) / len(re.findall(r'[.?]', rest)):.0f} elsewhere",
        f"has {here.count(';')} semicolons, never elsewhere",
        *(
            f"uses '{w}' {own.count(w)} times, against {others.count(w) * len(own) / len(others):.1f} "
            "in as many words elsewhere"
            for w in own
        ),
    }
    assert len(passage.reasons) >= 3
    assert set(passage.reasons) <= true


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("'", "’"),
        lambda text: "\n\n".join(textwrap.fill(part, 60) for part in text.split("\n\n")),
        lambda text: text.replace("o", "о"),
        lambda text: text.replace("th", "t\u200bh"),
    ],
    ids=["crlf", "one paragraph a line", "curly", "wrapped", "cyrillic", "zero width"],
)
def test_typography_and_disguise_change_no_score(essay, change):
    assert scores(scan_text(change(essay))) == pytest.approx(scores(scan_text(essay)))


@pytest.mark.parametrize(
    ("trick", "note"), [("о", "Look-alike"), ("o\u200b", "Zero-width"), ("o\ue123", "damaged")]
)
def test_tricks_and_damage_are_reported(honest_essay, trick, note):
    report = scan_text(
        honest_essay[:2000] + honest_essay[2000:2700].replace("o", trick) + honest_essay[2700:]
    )

    assert note in report.notes[0]
    assert report.verdict == "nothing_unusual"


def test_a_short_text_is_scored_but_gets_no_verdict(essay):
    report = scan_text(essay[:1500])

    assert (report.verdict, report.p_value) == ("too_short", None)
    assert "500 are needed" in report.summary
    assert len(set(scores(report))) > 3
    assert scan_text("").verdict == "too_short"


def test_600_words_get_a_verdict_even_without_punctuation(honest_essay):
    assert scan_text(" ".join(WORD.findall(honest_essay.lower())[:600])).verdict != "too_short"


def test_known_writing_gives_a_short_text_a_verdict(essay, honest_essay, examples, tmp_path):
    (known := tmp_path / "known.txt").write_text(honest_essay)
    florid = next(part for part in essay.split("\n\n") if part.startswith("Furthermore"))
    own = " ".join((examples / "earlier-essay.txt").read_text().split("\n\n")[1:4])

    assert (
        scan_text(florid, reference=known).summary
        == "The whole text differs in style from the known writing."
    )
    assert (
        scan(examples / "class/cleo.md", reference=[examples / "earlier-essay.txt"]).verdict
        == "unusual_passages"
    )
    assert scan_text(own, reference=known).verdict == "nothing_unusual"


def test_a_document_cannot_vouch_for_itself(examples):
    report = scan(examples / "essay.txt", reference=examples / "essay.txt")

    assert report.verdict == "unusual_passages"
    assert "was not used" in report.notes[0]


def test_another_method_names_the_features_behind_its_top_segment(essay):
    top = max(
        scan_text(essay, method="txtcompdist", by_paragraph=True).segments, key=lambda segment: segment.score
    )

    assert essay[top.start :].startswith("Furthermore")
    assert "here" in top.reasons[0]


def test_a_language_without_word_lists_says_so():
    report = scan_text(
        "Řeka se v noci vylila z břehů a zaplavila celé náměstí, takže děti nemohly jít do školy. " * 40
    )

    assert (report.language, report.verdict) == ("cs", "nothing_unusual")
    assert "no knowledge of the language" in report.notes[0]


def test_json_follows_the_documented_schema(essay, examples):
    schema = json.loads((examples.parents[1] / "docs/scan.schema.json").read_text())
    stored = json.loads(json.dumps(scan_text(essay).to_dict()))

    validate(stored, schema)
    assert set(stored) == set(schema["properties"])


@given(st.text(max_size=40), st.integers(0, 6000))
def test_offsets_index_the_text_and_scores_are_finite(essay, noise, place):
    report = scan_text(text := essay[:place] + noise + essay[place:])

    assert report.text == text
    assert np.isfinite(scores(report)).all()
    assert all(0 <= part.start < part.end <= len(text) for part in (*report.segments, *report.passages))
    assert all(text[part.start : part.end] == part.text for part in report.set_aside)


def test_held_out_learners_are_seldom_accused(data):
    from scripts.common import records

    p_values = [scan_text(row["text"]).p_value for row in records("test/learner_essays")[1::8]]

    assert np.mean([p <= 0.05 for p in p_values if p is not None]) <= 0.05
