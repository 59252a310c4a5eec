"""A forum's unusual posts."""

from collections import defaultdict

from rich.console import Console
from rich.padding import Padding

from segmentanomaly.posts.result import Audit, Post
from segmentanomaly.reports.scan import chance
from segmentanomaly.reports.terminal import plain

MOST_THREADS, MOST_POSTS = 300, 30  # on the page
RANKINGS = {
    "score": "Furthest off topic",
    "board_score": "Furthest from their board",
    "author_score": "Least like their author's other posts",
}


def summary(result: Audit) -> str:
    flagged = sum(post.flagged for post in result.posts)
    where = f"{len(result.posts):,} posts in {result.threads:,} thread{'s' * (result.threads != 1)}"
    return (
        f"{flagged:,} of {where} {'looks' if flagged == 1 else 'look'} off topic."
        if flagged
        else f"Nothing unusual among {where}."
    )


def label(post: Post) -> str:
    return (f"Post {post.id}" if post.id else f"Row {post.row}") + (
        f" by {post.author}" if post.author else ""
    )


def figures(post: Post, by: str = "score") -> str:
    flag = by == "score" and post.flagged and post.p_value is not None and post.p_value < 0.5
    return f"score {getattr(post, by):.1f}" + (
        f", {chance(post.p_value)}" if flag and post.p_value is not None else ""
    )


def closing_notes(result: Audit) -> list[str]:
    known = result.length_correlation is not None
    return [
        *([f"Rank correlation of score with length: {result.length_correlation:+.2f}."] if known else []),
        *result.notes,
    ]


def by_thread(result: Audit) -> list[list[Post]]:
    """The threads with flags first, then by their highest score.

    A long one is cut to its most unusual posts.
    """
    threads = defaultdict(list)
    for post in sorted(result.ranked(), key=lambda post: not post.flagged):
        threads[post.board, post.thread].append(post)
    return [
        sorted(posts[:MOST_POSTS], key=lambda post: post.row)
        for posts in list(threads.values())[:MOST_THREADS]
    ]


def show(result: Audit, console: Console, top: int = 10) -> None:
    console.print(f"{plain(result.name)}: {summary(result)}", style="bold")
    for by, title in RANKINGS.items():
        explained = [
            post
            for post in result.ranked(by)
            if (post.author_reasons if by == "author_score" else post.reasons)
        ]
        shown = explained[:top] if by == "score" else explained[: max(1, top // 3)]
        if shown:
            console.print(
                f"\n{title}{'' if by == 'score' else ' (a ranking, not a verdict)'}", style="bold underline"
            )
        for post in shown:
            flag, title = post.flagged and by != "author_score", result.titles.get(post.thread, post.thread)
            heading = (
                f"{'FLAGGED ' * flag}{label(post)}{f' in “{plain(title, 50)}”' * bool(title)}, "
                f"{figures(post, by)} {post.link}"
            )
            console.print(plain(heading), style="bold dark_orange" if flag else "bold")
            console.print(f"  “{plain(post.text[:400], min(console.width - 6, 110))}”", style="italic")
            console.print(
                Padding(
                    plain("; ".join(post.author_reasons if by == "author_score" else post.reasons)),
                    (0, 0, 0, 2),
                    expand=False,
                )
            )
    console.print("\n" + "\n".join(map(plain, closing_notes(result))), style="dim")
