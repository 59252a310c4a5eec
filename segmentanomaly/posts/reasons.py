"""Why a post stands out."""

from collections.abc import Sequence

import numpy as np

from segmentanomaly.documents.reasons import Usage, reasons_for
from segmentanomaly.posts.terms import Terms, rarity
from segmentanomaly.text.segments import as_given
from segmentanomaly.text.streams import Indices

_MOST_OTHERS = 300


def _listed(terms: Terms, words: Indices, weights: np.ndarray) -> str:
    return ", ".join(f"'{terms.words[word]}'" for word in words[np.argsort(-weights, kind="stable")[:4]])


def topic_reasons(terms: Terms, post: int, group: Indices, where: str) -> tuple[str, ...]:
    """`where` is "thread" or "board"."""
    counts, others = terms.by_word.counts, group[group != post]
    own, (theirs, posts) = counts[[post]], np.unique(counts[others].indices, return_counts=True)
    alone, lacking = ~np.isin(own.indices, theirs), ~np.isin(theirs, own.indices) & (posts > 1)
    reasons = [
        f"shares {int((~alone).sum())} of its {len(alone)} subject words with the other "
        f"{len(others):,} posts of its {where}"
    ]
    if alone.any():
        weights = own.data[alone] * rarity(terms.by_word.ranks[own.indices[alone]])
        reasons.append(f"only it uses {_listed(terms, own.indices[alone], weights)}")
    if lacking.any():
        weights = posts[lacking] * rarity(terms.by_word.ranks[theirs[lacking]])
        reasons.append(f"it lacks their {_listed(terms, theirs[lacking], weights)}")
    return tuple(reasons)


def style_reasons(texts: Sequence[str], post: int, group: Indices, language: str) -> tuple[str, ...]:
    others = group[group != post]
    parsed = as_given([texts[i] for i in (post, *others[:_MOST_OTHERS])], language=language)
    own, rest = (
        Usage.of(parsed.prose, 0, parsed.bounds[1]),
        Usage.of(parsed.prose, parsed.bounds[1], len(parsed.prose)),
    )
    elsewhere = f"in {min(len(others), _MOST_OTHERS)} other posts by its author"
    return (
        reasons_for(own, rest, parsed.prose.language, style=True, subject=False, elsewhere=elsewhere)[:2]
        if own.words
        else ()
    )
