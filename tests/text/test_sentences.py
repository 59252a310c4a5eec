import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from segmentanomaly import InputError, feature_table
from segmentanomaly.text.prose import parse
from segmentanomaly.text.segments import segments_of
from segmentanomaly.text.tagger import TAGS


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


@pytest.fixture
def tagging_pipeline(tmp_path):
    """It marks no sentences. A token is an adjective if a space follows it, and otherwise a noun."""
    import spacy

    pipeline = spacy.blank("en")
    ruler = pipeline.add_pipe("attribute_ruler")
    ruler.add([[{"SPACY": True}]], {"TAG": "JJ"})
    ruler.add([[{"SPACY": False}]], {"TAG": "NN"})
    pipeline.to_disk(tmp_path)
    return str(tmp_path)


def test_a_spacy_pipeline_can_supply_the_tags(tagging_pipeline):
    assert feature_table(["Dogs bark loudly"], model=tagging_pipeline)["percent_adjectives"].tolist() == [100]


def test_a_pipeline_sees_where_the_spaces_are(tagging_pipeline):
    tags = parse("Dogs bark, often", model=tagging_pipeline).tags

    assert [TAGS[tag] for tag in tags] == ["JJ", "NN", "JJ", "JJ"]


def test_a_pipeline_without_sentences_leaves_them_to_the_rules(tagging_pipeline):
    assert parse("It rained. We left early.", model=tagging_pipeline).word_counts.tolist() == [2, 3]


def test_a_pipeline_for_another_language_is_refused(tagging_pipeline):
    with pytest.raises(InputError, match="is for the language 'en', but the text is in 'de'"):
        parse("Der Hund bellt.", language="de", model=tagging_pipeline)


@pytest.mark.parametrize("name", ["no_such_pipeline", "numpy"])
def test_what_is_no_pipeline_is_refused(name):
    with pytest.raises(InputError, match="No spaCy pipeline"):
        parse("Dogs bark.", model=name)
