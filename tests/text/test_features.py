"""Expected values are worked by hand from the formulas."""

import numpy as np
import pytest
from scipy.stats import spearmanr

from segmentanomaly import InputError, feature_table, rank
from segmentanomaly.text.languages import LANGUAGES


def value(text, name, **options):
    return feature_table([text], **options)[name][0]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("reading_ease", 116.145),
        ("grade_level", 0.39 * 6 + 11.8 - 15.59),
        ("coleman_liau", 5.88 * 17 / 6 - 29.6 / 6 - 15.8),
        ("automated_readability", 4.71 * 17 / 6 + 3 - 21.43),
        ("lix", 6),
        ("smog", 3.1291),
        ("percent_articles", 100 / 3),
        ("percent_prepositions", 100 / 6),
        ("percent_nouns", 100 / 3),
        ("percent_distinct_words", 500 / 6),
        ("percent_short_sentences", 100),
        ("percent_in_top_50000", 100),
    ],
)
def test_the_cat_on_the_mat(name, expected):
    assert value("The cat sat on the mat.", name) == pytest.approx(expected)


def test_fog_exempts_no_easy_words():
    assert value("The elephant sat on a mat by the door.", "fog") == pytest.approx(0.4 * (9 + 100 / 9))


def test_syllables_are_spoken_ones():
    assert feature_table(["idea", "video", "many", "about"])["syllables_per_word"].tolist() == [3, 3, 2, 2]


def test_passives():
    assert (
        value("The ball was quickly thrown. She was happy. He got caught. We ran.", "percent_passives") == 50
    )


def test_a_rank_list_is_one_less_spearman():
    table = feature_table(
        ["The dog, the cat, the hen, a fox and a cow.", "An owl, an ant, an ape, a bee and the rat."]
    )

    assert table["order_of_articles"][0] == pytest.approx(1 - spearmanr([3, 2, 0], [1, 1, 3]).statistic)


def test_ligatures_do_not_count():
    assert np.array_equal(feature_table(["the ﬁrst ﬂoor"]).values, feature_table(["the first floor"]).values)


def test_tone_takes_a_users_own_categories():
    table = feature_table(["The cat and dog ran."], groups=["tone"], categories={"pets": {"cat", "dog"}})

    assert table.values[0, [name.endswith("pets") for name in table.names].index(True)] == 40


def test_a_segment_without_words_is_not_unusual():
    texts = [
        "The cat sat on the mat.",
        "The dog sat on the rug.",
        "?!",
        "Notwithstanding objections, expenditure doubled.",
    ]
    table = feature_table(texts)

    assert table.words[2] == 0
    assert table["reading_ease"][2] == pytest.approx(116.145)
    assert rank(texts, "txtcompdist").order[0] == 3


def test_english_formulas_are_not_applied_to_greek():
    table = feature_table(["Ο σκύλος τρέχει στον κήπο."])

    assert table.words == (5,)
    assert "reading_ease" not in table.names
    assert "English formulas do not apply" in table.notes[0]


@pytest.mark.parametrize(
    ("language", "text", "ease"),
    [
        ("de", "Der Hund schläft im Garten.", 180 - 5 - 58.5 * 6 / 5),
        ("fr", "Le chat dort dans le jardin.", 207 - 1.015 * 6 - 73.6 * 7 / 6),
        ("es", "El gato come en la casa.", 206.84 - 1.02 * 6 - 60 * 9 / 6),
    ],
)
def test_other_languages_have_their_own_reading_ease(language, text, ease):
    assert value(text, "reading_ease", language=language) == pytest.approx(ease)


def test_an_unknown_group_is_named():
    with pytest.raises(InputError, match="'mood'"):
        feature_table(["A cat."], groups=["mood"])


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_constants_of_reading_ease_are_textstats(code):
    from textstat.backend.utils.constants import LANG_CONFIGS

    assert LANGUAGES[code].ease == tuple(LANG_CONFIGS[code].values())[:3]
