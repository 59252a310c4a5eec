"""A forum's unusual posts."""

from collections import defaultdict

from rich.console import Console
from rich.padding import Padding

from segmentanomaly.posts.forums import NO_THREADS
from segmentanomaly.posts.result import Audit, Post
from segmentanomaly.reports.scan import chance
from segmentanomaly.reports.terminal import plain

MOST_THREADS = 300  # on the page
MOST_POSTS = 30  # of a thread on the page
_MOST_LINKS = 5  # of a post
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


def hints(result: Audit) -> list[str]:
    """The notes without which the result would mislead."""
    return [note for note in result.notes if note == NO_THREADS]


def caveats(result: Audit) -> list[str]:
    """What to know on reading the summary."""
    if not result.chance_flags:
        return hints(result)
    flags = f"{result.chance_flags:,.0f}" if result.chance_flags >= 10 else f"{result.chance_flags:.2g}"
    return [
        *hints(result),
        f"In this many threads, chance alone would give up to {flags} flag{'s' * (flags != '1')} "
        f"at --alpha {result.alpha:g}.",
    ]


def thread_name(post: Post) -> str:
    return post.title or (f"Thread {post.thread}" if post.thread else "The thread")


def links(post: Post) -> str:
    """Its addresses as text, which nobody should follow by a slip of the hand."""
    more = len(post.links) - _MOST_LINKS
    shown = " ".join(plain(link, 200) for link in post.links[:_MOST_LINKS])
    return f"Links: {shown}{f' and {more:,} more' * (more > 0)}" if shown else ""


def label(post: Post) -> str:
    return (f"Post {post.id}" if post.id else f"Row {post.row}") + (
        f" by {post.author}" if post.author else ""
    )


def figures(post: Post, by: str = "score") -> str:
    if by == "score" and not post.scored:
        return "not scored"
    flag = by == "score" and post.flagged and post.p_value is not None and post.p_value < 0.5
    return f"score {getattr(post, by):.1f}" + (
        f", {chance(post.p_value)}" if flag and post.p_value is not None else ""
    )


def closing_notes(result: Audit) -> list[str]:
    known = result.length_correlation is not None
    return [
        *([f"Rank correlation of score with length: {result.length_correlation:+.2f}."] if known else []),
        *(note for note in result.notes if note not in hints(result)),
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


def _show_post(post: Post, by: str, reasons: tuple[str, ...], console: Console) -> None:
    flag = post.flagged and by != "author_score"
    if post.title:
        where = f" in “{plain(post.title, 50)}”"
    else:
        where = f" in thread {plain(post.thread, 50)}" if post.thread not in ("", post.id) else ""
    heading = f"{'FLAGGED ' * flag}{label(post)}{where}, {figures(post, by)} {post.link}"
    console.print(plain(heading), style="bold dark_orange" if flag else "bold")
    console.print(f"  “{plain(post.text[:400], min(console.width - 6, 110))}”", style="italic")
    for line in filter(None, (links(post), "; ".join(reasons))):
        console.print(Padding(plain(line), (0, 0, 0, 2), expand=False))


def show(result: Audit, console: Console, top: int = 10) -> None:
    console.print(f"{plain(result.name)}: {summary(result)}", style="bold")
    for caveat in caveats(result):
        console.print(caveat)
    for by, title in RANKINGS.items():
        of_style = by == "author_score"
        ranked = [post for post in result.ranked(by) if (post.author_reasons if of_style else post.scored)]
        shown = ranked[:top] if by == "score" else ranked[: max(1, top // 3)]
        if shown:
            console.print(
                f"\n{title}{'' if by == 'score' else ' (a ranking, not a verdict)'}", style="bold underline"
            )
        for post in shown:
            _show_post(post, by, post.author_reasons if of_style else post.reasons, console)
    console.print("\n" + "\n".join(map(plain, closing_notes(result))), style="dim")
