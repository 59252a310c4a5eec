import pytest

from segmentanomaly.readers.sorting import from_text

PROSE = "The river rose during the night, and by the morning the whole of the market square was under water."
LONG = (
    "the waters covered the low meadows for many weeks, and the people of the valley were obliged to go "
    "about their business in boats"
)
KINDS = {
    "heading": "3.2 Methods and materials",
    "contents": "1 Introduction . . . . . . . . . . 3",
    "caption": "Figure 3: The height of the river, by year.",
    "table": "1998  4.2  3.1  0.9\n1999  4.4  3.0  1.4",
    "formula": "Q = A × v^2 / (2 g) + h_0",
    "code": "for (i = 0; i < n; i++) {\n  total += x[i];\n}",
    "quotation": f"In that year {LONG}. (Hale 1902: 17)",
    "references": "Hale, M. J. (1902). A history of the valley. London: Dent.",
    "front_matter": "I declare that this thesis is my own work.",
    "other_language": (
        "Der Fluss stieg in der Nacht, und am Morgen stand der ganze Marktplatz mit allen Häusern "
        "unter Wasser."
    ),
}


def between(text, **options):
    return from_text("\n\n".join([PROSE] * 5 + [text] + [PROSE] * 5), **options)


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_listed_and_can_be_turned_back_on(kind):
    assert [(part.kind, part.text) for part in between(KINDS[kind]).set_aside] == [(kind, KINDS[kind])]
    assert between(KINDS[kind], keep=[kind]).set_aside == ()


def test_a_long_quotation_goes_only_if_it_is_cited():
    (part,) = between(f"He wrote that “{LONG}” (Hale 1902, p. 17), and he was right.").set_aside

    assert part.text == f"“{LONG}” (Hale 1902, p. 17)"
    assert between(f"“Well, {LONG},” she said (with a sigh).").set_aside == ()


def test_an_unclosed_quotation_mark_stops_at_its_paragraph():
    assert between(f'He said "{LONG}.\n\n{PROSE} It was so" (Hale 1902).').set_aside == ()


def test_prose_cannot_hide_under_a_heading_of_references():
    document = between(f"References\n\nThe Valley Trust. Annual report. 2001\n\n{PROSE} {PROSE}")

    assert [part.kind for part in document.set_aside] == ["heading", "references"]


@pytest.mark.parametrize(
    "text",
    ["Figure 3 shows that the river rose.", '"No."', "Yes.", "I said, or tried to say, that I was obliged--"],
)
def test_short_prose_stays(text):
    assert between(text).set_aside == ()


def test_short_paragraphs_before_the_contents_and_rows_of_codes_are_not_prose():
    parts = [
        "This series is edited in Leeds.",
        "Contents",
        *[PROSE] * 20,
        "first trial no no no yes yes yes verb missing, order wrong in the second clause of it",
    ]

    assert [part.kind for part in from_text("\n\n".join(parts)).set_aside] == [
        "front_matter",
        "heading",
        "table",
    ]


@pytest.mark.parametrize(
    ("paragraph", "kinds"),
    [
        (
            "Flumen noctu crevit atque mane totum forum cum omnibus aedibus sub aqua iacebat, quare cives "
            "bona sua celeriter colligebant montesque proximos petebant ubi tres dies manserunt.",
            ["other_language"],
        ),
        (
            "Wash six large potatoes, cut thin slices, add salt, butter, fresh milk, cover tightly, cook "
            "slowly forty minutes, stir twice, serve hot, keep remaining sauce warm.",
            [],
        ),
    ],
)
def test_a_paragraph_without_english_function_words_is_judged_by_its_other_words(paragraph, kinds):
    assert [part.kind for part in between(paragraph).set_aside] == kinds
