import pytest

from segmentanomaly.opinions import Cube, sentiment


def opinions(*texts, **options):
    rows = [{"user": f"u{n}", "product": "Zoomer", "text": text} for n, text in enumerate(texts)]
    return {cell.name: cell.before.sum for cell in Cube(rows, **options).drill("aspect")}


def test_length_and_apostrophes_play_no_part():
    assert sentiment("The soup was nice.") == sentiment("The soup was nice. " * 20) > 0
    assert sentiment("The soup isn’t nice.") == sentiment("The soup isn't nice.") < 0


def test_nobody_negates_and_german_gets_no_value():
    assert sentiment("Nobody liked the soup.") < 0
    assert sentiment("Die Suppe war lecker.") is None


def test_an_intensifier_strengthens():
    assert sentiment("The soup was very nice.") == 1.5 * sentiment("The soup was nice.")


def test_contrast_parts_a_sentence_and_a_plain_fact_gives_no_opinion():
    found = opinions(
        "The screen is great but the battery is terrible.", "The screen is small.", "The screen has a frame."
    )

    assert found == {"screen": 0, "battery": -1}
    assert opinions("The camera arrived on Monday.") == {}


def test_synonyms_and_a_users_own_words():
    options = {"synonyms": {"display": "screen"}, "lexicon": {("screen", "glossy"): -1}}

    assert opinions("The display is awful.", "The screen is glossy.", **options) == {"screen": -2}


def test_a_comparison_counts_for_one_side_and_against_the_other():
    cube = Cube(
        [
            {"user": "a", "product": "Zoomer", "text": "It is better than the Snapper."},
            {"user": "b", "product": "Snapper", "text": "It came today."},
        ]
    )

    assert {cell.name: cell.before.sum for cell in cube.drill("product", "opinion")} == {
        "Zoomer": 1,
        "Snapper": -1,
    }


@pytest.mark.parametrize("stars", [(5, 1), (None, None)], ids=["classifier", "turney"])
def test_reviews_without_stars_get_a_sentiment(stars):
    texts = ("An excellent lens with red strap.", "A poor lens with blue strap.")
    rows = [
        {"user": "x", "product": "A", "rating": own, "text": text}
        for own, text in zip(stars, texts, strict=True)
    ] * 25
    rows += [{"user": user, "product": "A", "text": f"It has a {user} strap."} for user in ("red", "blue")]
    cube = Cube(rows)

    assert [cube.cell("overall", user=user).before.mean for user in ("red", "blue")] == [1, -1]
