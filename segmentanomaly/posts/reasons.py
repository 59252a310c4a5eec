"""Why a post stands out."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from segmentanomaly.documents.reasons import Usage, reasons_for
from segmentanomaly.posts.groups import Groups
from segmentanomaly.posts.terms import Terms, rarity
from segmentanomaly.text.segments import as_given
from segmentanomaly.text.streams import Indices, bounds_of, ranges

_MOST_OTHERS = 300
_MOST_LISTED = 4
_MOST_TYPICAL = 20  # words of a group, among which are sought those that a post lacks


def _firsts(owners: Indices, most: int) -> np.ndarray:
    """True for the first `most` entries of each owner. `owners` is sorted."""
    first = np.ones(len(owners), bool)
    first[most:] = owners[most:] != owners[:-most]
    return first


def _heaviest(owners: Indices, weights: np.ndarray, most: int) -> Indices:
    """The places of each owner's heaviest entries, in order. `owners` is sorted."""
    order = np.argsort(owners * (float(weights.max(initial=0)) + 1) - weights, kind="stable")
    return order[_firsts(owners, most)]


def _listed(terms: Terms, owners: Indices, words: Indices, count: int) -> list[str]:
    """For each of `count` owners, its words in quotation marks."""
    spelled = [terms.words[word] for word in words.tolist()]
    bounds = bounds_of(np.bincount(owners, minlength=count)).tolist()
    return [
        "'" + "', '".join(spelled[start:end]) + "'" if end > start else "" for start, end in pairwise(bounds)
    ]


def _cells(matrix: sparse.csr_array, rows: Indices, columns: Indices) -> np.ndarray:
    return matrix[rows, columns] if len(rows) else np.zeros(0)  # SciPy answers no cells with a sparse array


def _users(terms: Terms, groups: Groups) -> sparse.csr_array:
    """Shape (groups, words): how many of a group's distinct posts use a word."""
    members = np.concatenate(groups.members)
    counts = terms.by_word.counts
    belonging = sparse.csr_array(
        (np.ones(len(members), np.float32), (groups.numbers[members], members)),
        (len(groups.members), counts.shape[0]),
    )
    return (belonging @ counts.sign()).sorted_indices()


def _lacking(terms: Terms, posts: Indices, groups: Groups, users: sparse.csr_array) -> list[str]:
    """For each post, words that are typical of its group and that it does not use."""
    cells = users.tocoo()
    shared = cells.data > 1
    numbers, words = cells.row[shared], cells.col[shared]
    typical = _heaviest(numbers, cells.data[shared] * rarity(terms.by_word.ranks[words]), _MOST_TYPICAL)
    bounds = bounds_of(np.bincount(numbers[typical], minlength=users.shape[0]))
    starts, ends = bounds[groups.numbers[posts]], bounds[groups.numbers[posts] + 1]
    owners = np.repeat(np.arange(len(posts)), ends - starts)
    words = words[typical][ranges(starts, ends)]
    counts = terms.by_word.counts
    uses = _cells(counts, posts[owners], words) + _cells(counts, groups.stand_ins[posts][owners], words)
    absent = np.flatnonzero(uses == 0)
    absent = absent[_firsts(owners[absent], _MOST_LISTED)]
    return _listed(terms, owners[absent], words[absent], len(posts))


def topic_reasons(terms: Terms, posts: Indices, groups: Groups, where: str) -> Iterator[tuple[str, ...]]:
    """The reasons of each of `posts`, all counted at once. `where` is "thread" or "board"."""
    if not len(posts):
        return
    users = _users(terms, groups)
    own = terms.by_word.counts[posts].tocoo()
    # The stand-in is the post itself or a copy of it, so its use of a word is no company.
    by_stand_in = _cells(terms.by_word.counts, groups.stand_ins[posts][own.row], own.col) > 0
    alone = _cells(users, groups.numbers[posts][own.row], own.col) == by_stand_in
    owners, words = own.row[alone], own.col[alone]
    rarest = _heaviest(owners, own.data[alone] * rarity(terms.by_word.ranks[words]), _MOST_LISTED)
    for number, total, shared, only, lacking in zip(
        groups.numbers[posts].tolist(),
        np.bincount(own.row, minlength=len(posts)).tolist(),
        np.bincount(own.row[~alone], minlength=len(posts)).tolist(),
        _listed(terms, owners[rarest], words[rarest], len(posts)),
        _lacking(terms, posts, groups, users),
        strict=True,
    ):
        others = len(groups.members[number]) - 1
        yield (
            f"shares {shared} of its {total} subject words with the other {others:,} posts of its {where}",
            *([f"only it uses {only}"] if only else []),
            *([f"it lacks their {lacking}"] if lacking else []),
        )


def copy_reason(copies: int) -> str:
    return f"it is one of {copies + 1:,} copies or near-copies, which do not vouch for each other"


def unscored_reason(has_words: bool, has_links: bool) -> str:
    if has_words:
        return "not scored: its thread and its board have too few other posts"
    return (
        "not scored: it has links, but no words of its own"
        if has_links
        else "not scored: it has no words of its own"
    )


def style_reasons(texts: Sequence[str], post: int, others: Indices, language: str) -> tuple[str, ...]:
    others = others[:_MOST_OTHERS]
    parsed = as_given([texts[i] for i in (post, *others)], language=language)
    own = Usage.of(parsed.prose, 0, parsed.bounds[1])
    if not own.words:
        return ()
    rest = Usage.of(parsed.prose, parsed.bounds[1], len(parsed.prose))
    elsewhere = f"in {len(others)} other posts by its author"
    return reasons_for(own, rest, parsed.prose.language, style=True, subject=False, elsewhere=elsewhere)[:2]
