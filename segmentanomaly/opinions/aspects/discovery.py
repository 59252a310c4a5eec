"""Which phrases are aspects of a product, and which further words carry opinions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from segmentanomaly.opinions.aspects.sentences import Sentence
from segmentanomaly.opinions.aspects.words import COPULAS, NEGATORS

FREQUENT_SHARE, FEWEST_ALONE = 0.005, 3
PART_SHARE = 0.1  # of a candidate's uses, that must present it as a part or pass judgement on it
_OWNERS = frozenset(("its", "has", "have", "with", "'s"))
_ROUNDS = 4


def descriptions(sentence: Sentence) -> Iterator[tuple[str, str]]:
    """Each phrase with an adjective that stands before it, or follows it after a form of "be"."""
    words, tags = sentence.words, sentence.tags
    for start, end, name in sentence.phrases:
        if start and tags[start - 1].startswith("JJ"):
            yield name, words[start - 1]
        if end < len(words) and words[end] in COPULAS:
            after = next(
                (
                    place
                    for place in range(end + 1, len(words))
                    if not tags[place].startswith("RB") or words[place] == "well"
                ),
                None,
            )
            if after is not None and tags[after].startswith(("JJ", "RB", "VBG")):
                yield name, words[after]


def _joined(sentence: Sentence) -> Iterator[tuple[str, str]]:
    for (_, end, first), (start, _, second) in zip(sentence.phrases, sentence.phrases[1:], strict=False):
        if sentence.words[end:start] in (["and"], ["and", "the"]):
            yield from ((first, second), (second, first))


def _as_part(sentence: Sentence, start: int, end: int) -> bool:
    """As in "the lens of this camera", "its lens", "has a lens" or "the lens is"."""
    before = sentence.words[max(0, start - 2) : start]
    after = sentence.words[end : end + 2]
    return (
        sentence.tags[start].startswith("VB")
        or after in (["of", "the"], ["of", "this"], ["on", "this"])
        or not _OWNERS.isdisjoint(before)
        or not COPULAS.isdisjoint(after[:1])
    )


def propagated_opinions(sentences: Sequence[Sentence], opinions: Mapping[str, float]) -> dict[str, float]:
    """Adjectives that "and" joins to opinion words share their sense, if the reviews agree on it."""
    pairs = [
        (s.words[place - side], s.words[place + side])
        for s in sentences
        for place in range(1, len(s.words) - 1)
        if s.words[place] == "and"
        and s.tags[place - 1] == s.tags[place + 1] == "JJ"
        and NEGATORS.isdisjoint(s.words)
        for side in (1, -1)
    ]
    known = dict(opinions)
    for _ in range(_ROUNDS):
        votes = defaultdict(list)
        for new, old in pairs:
            if old in known and new not in known:
                votes[new].append(known[old])
        known |= {word: own[0] for word, own in votes.items() if len(own) >= 3 and abs(sum(own)) == len(own)}
    return known


def aspects_of(sentences: Sequence[Sentence], opinions: Mapping[str, float]) -> tuple[set[str], set[str]]:
    """For one product's sentences: its aspects, and the phrases that may serve as infrequent ones."""
    uses, parts = Counter[str](), Counter[str]()
    for sentence in sentences:
        for start, end, name in sentence.phrases:
            uses[name] += 1
            parts[name] += _as_part(sentence, start, end)
    described = Counter(pair for sentence in sentences for pair in descriptions(sentence))
    for (name, word), count in described.items():
        parts[name] += count * (word in opinions)
    plausible = {name for name in uses if parts[name] >= PART_SHARE * uses[name]}
    fewest = max(2, FREQUENT_SHARE * len(sentences))
    aspects = {
        name for name in plausible if uses[name] >= max(fewest, FEWEST_ALONE if " " not in name else 0)
    }

    # Double propagation: opinion words reveal aspects, aspects reveal opinion words, and "and" passes on a
    # role.
    joined = [pair for sentence in sentences for pair in _joined(sentence)]
    judging = set(opinions)
    judged = {name for name, word in described if word in opinions}
    for _ in range(_ROUNDS):
        support = Counter(name for name, word in described.elements() if word in judging) + Counter(
            new for new, old in joined if old in aspects
        )
        aspects |= {
            name for name, count in support.items() if count >= 2 and name in plausible and name in judged
        }
        reach = Counter(word for name, word in described if name in aspects)
        judging |= {word for word, count in reach.items() if count >= 3}
    return aspects, judged & plausible
