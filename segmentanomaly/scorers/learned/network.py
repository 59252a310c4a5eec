"""The small network that weighs a part's evidence against that of the document's other tiles."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from segmentanomaly.scorers.learned.bags import Floats
from segmentanomaly.text import shipped

Weights = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Question:
    """Parts to judge among tiles. Arrays may have a leading batch axis, and may be PyTorch's.

    `inside[p, t]` is 1 if tile `t` lies in part `p`. With `parts=None`, the tiles are the parts.
    """

    tiles: Any  # (tiles, evidence)
    tile_words: Any  # (tiles, 1)
    extras: Any  # (parts, extras)
    parts: Any = None
    part_words: Any = None
    inside: Any = None


def forward(weights: Weights, asked: Question, xp: Any = np, drop: Callable[[Any], Any] = lambda x: x) -> Any:
    """One logit for each part and head. Training passes `torch` as `xp`."""
    tiles = asked.tiles @ weights["channels"] + weights["offsets"]
    own, words = tiles, asked.tile_words
    if asked.parts is not None:
        own = asked.parts @ weights["channels"] + weights["offsets"]
        words = asked.part_words

    def outside(values: Any) -> Any:
        return values.sum(-2)[..., None, :] - (values if asked.inside is None else asked.inside @ values)

    other_words = outside(asked.tile_words) + 1e-3
    others = outside(xp.sign(asked.tile_words))
    mean = outside(tiles * asked.tile_words) / other_words
    squares = outside(tiles * tiles * asked.tile_words) - mean * mean * other_words
    # The variance of 100 words, drawn toward a usual value when there are few tiles.
    variance = (abs(squares) / 100 + weights["spread"] ** 2) / (others + 1) + 1e-4
    gap = own - mean
    standard = xp.asinh(gap * xp.sqrt(words / 100) / xp.sqrt(variance) / 3) * 3
    extras = xp.broadcast_to(asked.extras, (*gap.shape[:-1], asked.extras.shape[-1]))
    inputs = xp.concatenate([xp.asinh(gap), standard, xp.asinh(mean), xp.log(variance) / 2, extras], axis=-1)
    hidden = (drop(inputs) @ weights["first"] + weights["first_offsets"]).clip(0)
    return drop(hidden) @ weights["second"] + standard @ weights["direct"] + weights["second_offsets"]


def ensemble(members: Sequence[Weights]) -> dict[str, Any]:
    """Several networks as one, with the member as the first axis of each array."""
    return {name: np.stack([member[name] for member in members]) for name in members[0]}


def answer(networks: Weights, asked: Question) -> Floats:
    """The mean of an `ensemble`, whose members all run in one pass."""
    axes = asked.tiles.ndim + 1
    aligned = {
        name: values.reshape(len(values), *(1,) * (axes - values.ndim), *values.shape[1:])
        for name, values in networks.items()
    }
    return forward(aligned, asked).mean(axis=0)


def shipped_network(name: str, english: bool) -> Weights:
    return shipped.table(name if english else f"{name}_any_language")
