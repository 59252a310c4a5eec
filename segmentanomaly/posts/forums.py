"""Posts from a list, a table or a platform's export."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from segmentanomaly import limits
from segmentanomaly.errors import InputError
from segmentanomaly.readers.archives import parse_xml
from segmentanomaly.readers.decoding import decode
from segmentanomaly.readers.json_lines import parse_json
from segmentanomaly.readers.table import Table, from_records, read_table
from segmentanomaly.readers.table.loading import check_records, table_bytes

# The names that Stack Exchange, Discourse, Moodle and phpBB use are among these.
# Earlier ones rank higher, and those joined by a space rank equally.
NAMES = {
    "text": (
        "text",
        "body",
        "message",
        "raw",
        "cooked",
        "content",
        "post",
        "posttext comment commenttext",
        "postcontent",
        "commentcontent",
    ),
    "thread": (
        "thread",
        "threadid",
        "topicid",
        "discussion",
        "discussionid",
        "questionid",
        "topic",
        "threadtitle topictitle discussionname",
        "conversationid",
        "commentpostid",
    ),
    "board": (
        "board",
        "forum",
        "forumid forumname",
        "categoryid",
        "category",
        "site subreddit",
        "boardid",
        "boardname",
        "categoryname",
    ),
    "author": (
        "author",
        "username",
        "userfullname",
        "user",
        "authorid authorname",
        "owneruserid",
        "userid",
        "ownerdisplayname poster",
        "posterid",
        "postername",
        "postedby",
        "postauthor",
        "commentauthor",
    ),
    "time": (
        "time",
        "createdat",
        "created",
        "creationdate",
        "timestamp",
        "date datetime",
        "postedat posted",
        "postedon",
        "posttime",
        "postdate",
        "dateposted",
        "createdon",
        "createdutc",
        "commentdate",
    ),
    "title": ("title", "topictitle", "subject", "threadtitle discussionname", "postsubject", "posttitle"),
    "id": ("id", "postid", "messageid", "commentid"),
    "link": ("url", "link", "permalink posturl", "postlink"),
}
NO_THREADS = "No column of threads was found, so the posts were compared as one. Name it with --thread."


@dataclass
class Forum:
    """`columns` has a list for each role in NAMES, with "" where a post lacks it."""

    name: str
    columns: dict[str, list[str]]
    notes: list[str] = field(default_factory=list)


def _stack_exchange(content: bytes, name: str) -> Table:
    limits.check(len(content), limits.EXPANDED_BYTES, f"bytes of markup in {name}")
    return from_records([dict(row.attrib) for row in parse_xml(content, name).iter("row")], name)


def _discourse(topic: dict[str, Any], name: str) -> Table:
    posts = topic["post_stream"].get("posts") if isinstance(topic["post_stream"], dict) else None
    posts = posts if isinstance(posts, list) else []
    check_records(posts, name)
    rows = [
        post | {"title": topic.get("title"), "link": f"/t/{topic.get('id')}/{post.get('post_number')}"}
        for post in posts
        if post.get("post_type", 1) == 1
    ]
    notices = len(posts) - len(rows)
    table = from_records(rows, name)
    table.notes += [f"Notices and staff-only posts were passed over: {notices}."] if notices else []
    return table


def _table_of(source: Any) -> Table:
    if not isinstance(source, str) and not hasattr(source, "__fspath__"):
        return read_table(source, lenient=True)
    content = table_bytes(Path(source))
    name = str(source)
    opening = content[:2_000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \r\n\t")
    if re.match(rb"<(\?xml|posts)", opening):
        return _stack_exchange(content, name)
    if (
        opening.startswith(b"{")
        and "post_stream" in (text := decode(content, name))
        and not re.search(r"\}\s*\n\{", text)
    ):
        export = parse_json(text, name)
        if "post_stream" in export:
            return _discourse(export, name)
    if re.match(rb"\[\s*\[\s*\{", opening):  # Moodle puts its rows in a list of sheets
        sheets = parse_json(decode(content, name), name)
        return from_records([row for sheet in sheets if isinstance(sheet, list) for row in sheet], name)
    return read_table(source, lenient=True, content=content)


def read_forum(source: Any, **given: str | None) -> Forum:
    """`given` names columns that the user has chosen, by role."""
    if (
        isinstance(source, Sequence)
        and not isinstance(source, str | bytes)
        and not any(isinstance(post, dict) for post in source)
    ):
        if not all(post is None or isinstance(post, str) for post in source):
            raise InputError("The posts must be strings.")
        return Forum(
            "posts", {role: [""] * len(source) for role in NAMES} | {"text": [post or "" for post in source]}
        )
    table = _table_of(source)
    places = {
        role: (table.need if role == "text" else table.find)(role, given.get(role), names)
        for role, names in NAMES.items()
    }
    columns = {
        role: [""] * len(table) if place is None else table.texts(place) for role, place in places.items()
    }
    follows_parents = places["thread"] is None and places["id"] is not None
    if follows_parents and (parent := table.find("thread", None, ("parentid parent",))) is not None:
        columns["thread"] = _roots(columns["id"], table.texts(parent))
    elif places["thread"] is None and places["title"] is not None:
        columns["thread"] = [re.sub(r"(?i)^(re: ?)+", "", title) for title in columns["title"]]
    for role in ("thread", "board", "author"):
        columns[role] = [value.strip().removesuffix(".0") for value in columns[role]]
    table.database.close()
    used = ", ".join(
        f"{role} from {table.names[place]!r}" for role, place in places.items() if place is not None
    )
    hints = [] if any(columns["thread"]) else [NO_THREADS]
    return Forum(table.name, columns, [*table.notes, f"Columns: {used}.", *hints])


def _roots(ids: list[str], parents: list[str]) -> list[str]:
    """Each post's thread is named after the post that it goes back to."""
    above = {
        own: up
        for own, parent in zip(ids, parents, strict=True)
        if (up := parent.removesuffix(".0")) not in ("", "0")
    }
    roots: dict[str, str] = {}
    for post in ids:
        path: dict[str, None] = {}
        while post in above and post not in roots and post not in path:
            path[post] = None
            post = above[post]
        roots.update(dict.fromkeys(path, roots.get(post, post)))
    return [roots.get(post, post) for post in ids]
