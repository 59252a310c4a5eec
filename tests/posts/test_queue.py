import csv
import io

import pytest

from segmentanomaly import InputError, audit
from segmentanomaly.cli.options import Format
from segmentanomaly.cli.output import rendered
from segmentanomaly.posts.cleaning import links_in
from segmentanomaly.posts.forums import NAMES


def queue_of(posts, **options):
    return list(csv.DictReader(io.StringIO(rendered(audit(posts, **options), Format.CSV))))


def test_every_row_has_reasons(forum):
    queue = queue_of(forum, top=1)

    assert [row["reasons"].startswith("shares ") for row in queue] == [True] * 16


def test_reasons_count_words():
    posts = ["walrus tusk walrus", "walrus herring", "herring tusk", "zeppelin zeppelin tusk kazoo"]

    assert (
        audit(posts).posts[3].reasons[0]
        == "shares 1 of its 3 subject words with the other 3 posts of its thread"
    )
    assert audit(posts).posts[3].reasons[1] == "only it uses 'zeppelin', 'kazoo'"
    assert audit(posts).posts[1].reasons[1:] == ("it lacks their 'tusk'",)


def test_underscores_part_words():
    post = audit(["bread dough", "dough rises", "_through_your_malfeasance_"]).posts[2]

    assert "'malfeasance'" in post.reasons[1]


def test_new_columns_follow_the_old(forum):
    assert " ".join(queue_of(forum)[0]) == (
        "row id link board thread author time score flagged p_value board_score author_score reasons "
        "author_reasons text title scored copies links original"
    )


def test_a_bare_link_is_shown_and_marked_as_not_scored(forum):
    posts = forum.assign(title=forum.title.where(forum.id == 1, ""))
    posts.loc[5, "text"] = "https://spam.example/a"
    row = queue_of(posts)[-1]

    assert (row["id"], row["scored"], row["title"]) == ("6", "False", "Why is my sourdough so dense?")
    assert row["links"] == row["original"] == "https://spam.example/a"
    assert row["reasons"] == "not scored: it has links, but no words of its own"
    page = rendered(audit(posts), Format.HTML)
    assert "not scored</span>" in page
    assert "Links: https://spam.example/a" in page
    assert 'href="https://spam.example' not in page


@pytest.mark.parametrize(
    ("post", "link"),
    [
        ('<a href="https://a.example/?x=1&amp;y=2">see</a>', "https://a.example/?x=1&y=2"),
        ("See [this](https://a.example/b).", "https://a.example/b"),
        ("[url=http://a.example]http://a.example[/url]", "http://a.example"),
        ("Read www.a.example/Rye_(grain), then bake", "www.a.example/Rye_(grain)"),
    ],
)
def test_links_in_each_markup(post, link):
    assert links_in(post) == (link,)


def test_a_thread_number_is_not_quoted_as_a_title(forum):
    text = rendered(audit(forum.drop(columns="title")), Format.TEXT)

    assert "Post 6 by fay in thread 1, score" in text


def test_the_id_title_and_link_can_be_named(forum, run, tmp_path):
    german = forum.rename(columns={"id": "Nr", "title": "Betreff"}).assign(Adresse="https://a.example/")
    german.to_csv(tmp_path / "de.csv", index=False)
    shown = run("audit", tmp_path / "de.csv", "--id", "Nr", "--title", "Betreff", "--link", "Adresse").stdout

    assert "Post 6 by fay in “Why is my sourdough so dense?”" in shown
    assert "https://a.example/" in shown
    with pytest.raises(InputError, match="no column 'Nummer'"):
        audit(german, id="Nummer")


@pytest.mark.parametrize("time", ["post_time", "Posted On"])
def test_usual_names(forum, time):
    (post,) = audit(
        forum.rename(columns={"author": "poster_id", "title": "post_subject", "time": time})
    ).flagged

    assert (post.author, post.title, post.time) == (
        "fay",
        "Why is my sourdough so dense?",
        "2026-03-02 13:47",
    )


def test_the_docs_list_every_name(examples):
    page = (examples.parents[1] / "docs/audit.md").read_text()

    for role, names in NAMES.items():
        assert f"| `--{role}` | {', '.join(' '.join(names).split())} |" in page


def test_the_summary_gives_the_flags_of_chance(forum):
    assert "up to 0.3 flags at --alpha 0.1." in rendered(audit(forum, alpha=0.1), Format.TEXT)


def test_a_table_without_threads_gets_a_hint(forum, run, tmp_path):
    flat = forum[["id", "text"]]
    flat.to_csv(tmp_path / "flat.csv", index=False)

    assert "Name it with --thread" in " ".join(rendered(audit(flat), Format.TEXT).split())
    assert "--thread" in run("audit", tmp_path / "flat.csv", "-f", "csv").stderr
    assert "--thread" not in rendered(audit(forum.text.tolist()), Format.TEXT)


def test_the_output_is_checked_before_the_posts_are_read(run, tmp_path):
    refused = run("audit", tmp_path / "absent.csv", "-o", tmp_path / "queue.xlsx")

    assert refused.returncode == 2
    assert ".xlsx files cannot be written" in refused.stderr
