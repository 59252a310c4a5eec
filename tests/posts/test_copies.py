from itertools import product

import pytest

from segmentanomaly import audit
from segmentanomaly.posts.copies import families_of
from segmentanomaly.posts.terms import terms_of

ADVERT = (
    "Buy cheap designer handbags and replica watches today, free shipping worldwide, with discount coupons"
)
REWORDED = (
    "Get cheap designer purses and replica watches now, free shipping worldwide, with discount vouchers"
)


@pytest.fixture
def bread(forum):
    return forum.text[:7].drop(5).tolist()


@pytest.mark.parametrize("copies", [[ADVERT], [REWORDED], [REWORDED, ADVERT], [ADVERT] * 60])
def test_an_advert_scores_the_same_however_often_it_is_posted(bread, copies):
    once = audit([*bread, ADVERT])
    result = audit([*bread, ADVERT, *copies])

    assert result.scores == pytest.approx([*once.scores, *[once.scores[-1]] * len(copies)])
    assert [post.flagged for post in result.posts] == [False] * 6 + [True] * (1 + len(copies))
    assert result.posts[-1].copies == len(copies)


def test_copies_are_no_company_in_the_reasons(bread):
    posts = audit([*bread, ADVERT, ADVERT, REWORDED]).posts

    assert not any("replica" in reason for post in posts[:6] for reason in post.reasons)
    for post in posts[6:]:
        assert post.reasons[0].startswith("shares 0 of its")
        assert post.reasons[0].endswith("the other 6 posts of its thread")
        assert "one of 3 copies" in post.reasons[-1]


@pytest.mark.parametrize("greetings", [("Hello", "Hello"), ("Hello", "Hi all")])
def test_the_last_line_of_a_repeated_advert_is_no_signature(bread, greetings):
    result = audit([*bread, *(f"{greeting}\n{ADVERT}" for greeting in greetings)])

    assert [post.row for post in result.flagged] == [7, 8]


def test_a_line_under_different_posts_is_a_signature(bread):
    posts = audit([f"{text}\nAna, baker in Leeds" for text in bread]).posts

    assert [post.text for post in posts] == bread


def test_copies_in_other_threads_do_not_vouch_on_the_board(forum, essay):
    texts = [*forum.text, *essay.strip().split("\n\n")]
    rows = [{"text": text, "thread": place} for place, text in enumerate(texts)]
    adverts = [
        {"text": text, "thread": f"ad{place}"} for place, text in enumerate([ADVERT, REWORDED, ADVERT])
    ]
    once = audit([*rows, adverts[0]]).posts[-1].board_score

    assert once is not None
    assert [post.board_score for post in audit([*rows, *adverts]).posts[-3:]] == pytest.approx([once] * 3)


def test_copies_do_not_make_an_authors_style(bread):
    def last_score(texts):
        return audit([{"text": text, "author": "al"} for text in texts]).posts[-1].author_score

    assert last_score([*bread, ADVERT, ADVERT, ADVERT]) == pytest.approx(last_score([*bread, ADVERT]))
    assert last_score([ADVERT] * 5) is None


def test_an_honest_post_sent_twice_is_not_flagged(bread):
    for text in bread:
        assert audit([*bread, text]).flagged == []


@pytest.mark.parametrize(
    "courtesy",
    [
        "+1",
        "Thanks!",
        "Thanks a lot everyone, really appreciate the help, that worked great",
        "+1, I have exactly the same problem here, any update on this please?",
    ],
)
def test_repeated_courtesies_are_not_flagged(bread, courtesy):
    result = audit([*bread, courtesy, courtesy, courtesy])

    assert result.flagged == []
    assert result.posts[-1].copies == 0


def test_near_copies_are_found_among_many_posts():
    words = ["zq" + "".join(letters) for letters in product("bcdfghjklm", repeat=4)]
    originals = [words[start : start + 10] for start in range(0, len(words), 10)]
    copies = [[*own[:8], own[8] + "x", own[9] + "x"] for own in originals]
    families = families_of(terms_of([" ".join(own) for own in originals + copies]))

    assert len(set(families[:1_000])) == 1_000
    assert (families[:1_000] == families[1_000:]).mean() > 0.99
