import json
from html import escape

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from segmentanomaly import audit, evaluate


def test_flags_the_advertisement_and_nothing_else(forum):
    (post,) = audit(forum).flagged

    assert post.id == "6"
    assert post.reasons[0].startswith("shares 0 of its")
    assert audit(forum.drop(5)).flagged == []


def test_one_thread_as_a_list(forum):
    assert audit(forum.text[:7].tolist()).scores.argmax() == 5


@pytest.mark.parametrize(
    "dress",
    [
        "<blockquote><p>Selling a laptop and keyboard</p></blockquote><p>{} <code>import laptop</code></p>",
        "> Selling a laptop and keyboard\n\n{}\n\n```\nlaptop.charge()\n```",
        "[quote=fay]Selling a laptop [quote]cheap[/quote] today[/quote]{} $\\frac{{alpha}}{{beta}}$ H2SO4 https://example.org/laptop",
        "{}\n-- \nProfessor of Astrophysics, telescope enthusiast",
    ],
)
def test_markup_quotes_code_and_signatures_change_no_score(forum, dress):
    posts = forum.text[:7].tolist()

    assert audit([posts[0], dress.format(posts[1]), *posts[2:]]).scores == pytest.approx(audit(posts).scores)


def test_exports_of_each_platform(forum, tmp_path):
    rows = forum.to_dict("records")
    starts = forum.groupby("thread").id.min()
    parents = [
        "" if row["id"] == starts[row["thread"]] else f' ParentId="{starts[row["thread"]]}"' for row in rows
    ]
    lines = (
        f'<row Id="{r["id"]}"{p} Body="{escape("<p>" + r["text"] + "</p>")}"/>'
        for r, p in zip(rows, parents, strict=True)
    )
    (tmp_path / "Posts.xml").write_text(f"\ufeff<?xml version='1.0'?><posts>{''.join(lines)}</posts>")
    posts = [{"id": r["id"], "username": r["author"], "cooked": r["text"], "topic_id": 1} for r in rows[:7]]
    (tmp_path / "topic.json").write_text(json.dumps({"id": 1, "post_stream": {"posts": posts}}, indent=1))
    moodle = forum.rename(
        columns={"thread": "discussion", "author": "userfullname", "text": "message", "title": "subject"}
    )
    moodle.to_csv(tmp_path / "moodle.csv", sep=";", index=False)

    for name in ("Posts.xml", "topic.json", "moodle.csv"):
        assert [post.id for post in audit(tmp_path / name).flagged] == ["6"], name


def test_a_post_unlike_its_authors_others(essay):
    paragraphs = essay.strip().split("\n\n")[1:]
    top = audit(
        [{"text": text, "author": "al", "thread": place} for place, text in enumerate(paragraphs)]
    ).ranked("author_score")[0]

    assert top.text.startswith("Furthermore")
    assert "other posts by its author" in top.author_reasons[0]


def test_faults_are_counted_and_the_run_goes_on(forum, tmp_path):
    lines = [
        *forum.to_json(orient="records", lines=True).splitlines(),
        "{broken",
        '{"text": "", "thread": 1}',
    ]
    (tmp_path / "posts.jsonl").write_text(
        "\n".join([*lines, json.dumps({"text": "word " * 30_000, "thread": 9})])
    )
    result = audit(tmp_path / "posts.jsonl")

    assert len(result.scores) == 18
    assert sum(note.endswith(": 1.") for note in result.notes) == 3
    assert "line 17" in result.notes[0]


def test_the_page_links_only_to_the_web(forum):
    page = audit(forum.assign(url="javascript:alert(1)", author="<img src=x>"))._repr_html_()

    assert "javascript:" not in page
    assert "&lt;img src=x" not in page  # one level of escaping belongs to the frame


@given(st.lists(st.text(max_size=40) | st.sampled_from(["<p>bread dough</p>", "the dough"]), max_size=6))
def test_scores_are_finite(posts):
    scores = audit(posts).scores

    assert len(scores) == len(posts)
    assert np.isfinite(scores).all()


def test_real_threads(data):
    assert evaluate("thread", trials=200, data=data)["auto"].top[1] > 0.78
    assert len(audit(data / "exports/Posts.xml").posts) == 592


def test_posts_without_a_thread_form_none_however_late_the_first_thread_comes(forum):
    loose = [{"text": forum.text[place % len(forum)], "thread": ""} for place in range(1_001)]
    result = audit(loose + forum[["text", "thread"]].to_dict("records"))
    assert {post.p_value for post in result.posts[: len(loose)]} == {None}
