import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from segmentanomaly.text.prose import parse
from segmentanomaly.text.segments import segments_of


@pytest.mark.parametrize(
    ("text", "lengths"),
    [
        ("   ", []),
        ("?!", []),
        ("It rained. We left. The bus was late again.", [2, 2, 5]),
        ("The tank held 3.5 litres of water on Monday.", [10]),
        ("We spoke to Dr. Amari about the leak.", [8]),
        ("See Fig. 2 and Lee et al. for details.", [9]),
        ("Opening hours\n\nThe shop closes at six.", [2, 5]),
        ("We left.\n\n", [2]),
        ("Stop" + "!" * 400_000, [1]),
        ("The rain—cold and thin—kept on.", [7]),
        ("We don't  know the well-known ex-mayor.", [6]),
        ("We don’t  know the well-known ex-mayor.", [6]),
        ("Ο σκύλος τρέχει στον κήπο.", [5]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_words_in_each_sentence(text, lengths):
    assert parse(text).word_counts.tolist() == lengths


def test_a_sentence_starts_on_its_opening_quote():
    assert parse('The lamp went out. "Find a match," she said.').starts.tolist() == [0, 19]


def test_a_line_end_closes_a_paragraph_only_in_unwrapped_text():
    lines = [
        "The first paragraph has a good many words in it, as you see.",
        "So has the second one, which follows it.",
    ]

    assert len(segments_of(parse("\n".join(lines)), None)) == 2
    assert len(segments_of(parse(textwrap.fill(" ".join(lines), 25)), None)) == 1


def test_a_segment_closes_at_the_first_sentence_that_reaches_the_size():
    segments = segments_of(parse("One two three. Four five. Six seven eight nine. Ten eleven."), 4)

    assert segments.texts() == ["One two three. Four five.", "Six seven eight nine.", "Ten eleven."]


@given(st.text() | st.text(" \n\r.?!\"'’-\u00ad\u200b1aB(", max_size=60))
def test_sentences_are_ordered_slices_of_the_text(text):
    prose = parse(text)
    edges = [edge for span in zip(prose.starts, prose.ends, strict=True) for edge in span]

    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)
    assert prose.word_counts.all()


def test_the_tagger_is_right_nine_times_in_ten(data):
    from scripts.accuracy.tagger import gold_sentences, tag_accuracy

    assert tag_accuracy(gold_sentences()) >= 0.91


def test_a_spacy_pipeline_can_supply_the_tags(tmp_path):
    import spacy

    from segmentanomaly import feature_table

    pipeline = spacy.blank("en")
    pipeline.add_pipe("attribute_ruler").add([[{}]], {"TAG": "JJ"})
    pipeline.to_disk(tmp_path)

    assert feature_table(["Dogs bark loudly"], model=str(tmp_path))["percent_adjectives"].tolist() == [100]
