"""Fit the networks with PyTorch. The product runs the same `forward` in NumPy."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch.nn import functional

from scripts.detector import columns
from scripts.detector.examples import Example
from segmentanomaly.scorers.learned.network import Question, forward

CHANNELS, HIDDEN, BATCH = 40, 80, 64
STYLE_CHANNELS, STYLE_HIDDEN = 14, 24
ABSENT = -1e4
STYLE_CONTROL, VERDICT_CONTROL = 8.0, 0.15  # the cost of singling out a host's own distant writing
Loss = Callable[[torch.Tensor, torch.Tensor, torch.Tensor, Sequence[Example]], torch.Tensor]


def _padded(arrays: Sequence[np.ndarray]) -> torch.Tensor:
    padded = np.zeros((len(arrays), *np.max([array.shape for array in arrays], axis=0)), arrays[0].dtype)
    for row, array in zip(padded, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(padded).float()


def batch(examples: Sequence[Example]) -> tuple[Question, torch.Tensor, torch.Tensor]:
    """The question, the truth, and which parts are real and not padding."""
    asked = Question(**{name: _padded([e.arrays[name] for e in examples]) for name in examples[0].arrays})
    words = asked.tile_words if asked.parts is None else asked.part_words
    return asked, _padded([e.truth.astype(np.float32) for e in examples]), words[..., 0] > 0


def ranker_loss(
    logits: torch.Tensor, truth: torch.Tensor, real: torch.Tensor, examples: Sequence[Example]
) -> torch.Tensor:
    """`auto` must find what is planted. `style` too, but must not single out the host's own writing."""
    control = torch.tensor([e.sort == "control" for e in examples])
    easy = torch.tensor([e.sort == "another" and e.family == "thesis" for e in examples])
    planted = (truth >= 0.6) / (truth >= 0.6).sum(1, keepdim=True)
    honest = real & (truth == 0)
    rivals = logits.masked_fill(~honest[..., None], ABSENT).logsumexp(1, keepdim=True)
    missed, singled_out = (
        (functional.softplus(s * (rivals - logits)) * planted[..., None]).sum(1) for s in (1, -1)
    )
    auto = missed[:, 0] * torch.where(control, 0, 1)
    chance = 1 / honest.sum(1)
    style = torch.where(
        control, STYLE_CONTROL * (singled_out[:, 1] + chance * missed[:, 1]), missed[:, 1] * ~easy
    )
    return (auto + style).mean()


def verdict_loss(
    logits: torch.Tensor, truth: torch.Tensor, real: torch.Tensor, examples: Sequence[Example]
) -> torch.Tensor:
    """A choice among the runs and "none", whose logit is 0."""
    honest = torch.tensor([e.sort in ("clean", "control") for e in examples])
    scores = logits[..., 0].masked_fill(~real, ABSENT)
    everything = functional.softplus(scores.logsumexp(1))
    credit = torch.where(truth >= 0.25, 3 * truth.clamp(0.01).log(), ABSENT)
    found = (scores + credit - credit.amax(1, keepdim=True)).logsumexp(1)
    weight = torch.tensor([{"control": VERDICT_CONTROL, "clean": 2.0}.get(e.sort, 1.0) for e in examples])
    return (weight * torch.where(honest, everything, (everything - found) * (truth.amax(1) >= 0.25))).mean()


def _blinkers(shapes: dict[str, tuple[int, int]]) -> dict[str, torch.Tensor]:
    """Zeros for each path by which the second head, `style`, could learn a text's subject."""
    masks = {name: torch.ones(shape) for name, shape in shapes.items()}
    if shapes["second"][1] > 1:
        telling = np.concatenate(
            [columns.of_views(columns.SUBJECT_VIEWS), columns.DIRECTIONS, columns.MEANINGS]
        )
        masks["channels"][telling[telling < len(masks["channels"])], :STYLE_CHANNELS] = 0
        masks["first"][: 4 * CHANNELS].view(4, CHANNELS, HIDDEN)[:, STYLE_CHANNELS:, :STYLE_HIDDEN] = 0
        masks["second"][STYLE_HIDDEN:, 1] = masks["direct"][STYLE_CHANNELS:, 1] = 0
    return masks


def fit(
    examples: Sequence[Example],
    loss: Loss,
    heads: int,
    *,
    epochs: int,
    seed: int,
    without: Sequence[int] = (),
) -> dict[str, np.ndarray]:
    """One network's weights. `without` lists columns of evidence to leave out, for an ablation."""
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    sample = np.vstack([e.arrays["tiles"] for e in examples[:: len(examples) // 600 + 1]]).astype(np.float32)
    centre = torch.tensor(sample.mean(axis=0))
    spread = sample.std(axis=0)
    # The floor keeps a rare cell from being magnified.
    scale = torch.tensor(np.where(spread > 0, 1 / (spread + 0.01), 0), dtype=torch.float32)
    scale[list(without)] = 0
    inputs = 4 * CHANNELS + examples[0].arrays["extras"].shape[1]
    shapes = {
        "channels": (len(scale), CHANNELS),
        "first": (inputs, HIDDEN),
        "second": (HIDDEN, heads),
        "direct": (CHANNELS, heads),
    }
    free = {
        name: (torch.randn(shape) * 0.4 / shape[0] ** 0.5).requires_grad_() for name, shape in shapes.items()
    }
    starts = {
        "first_offsets": torch.zeros(HIDDEN),
        "second_offsets": torch.full((heads,), -3.0),
        "spread": torch.ones(CHANNELS),
    }
    free |= {name: values.requires_grad_() for name, values in starts.items()}

    masks = _blinkers(shapes)

    def weights(kept: torch.Tensor) -> dict[str, torch.Tensor]:
        masked = {name: free[name] * mask for name, mask in masks.items()}
        channels = masked["channels"] * (scale * kept)[:, None]
        return free | masked | {"channels": channels, "offsets": -centre @ channels}

    groups = [
        {"params": [free[name] for name in shapes]},
        {"params": [free[name] for name in starts], "weight_decay": 0},
    ]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.3)
    steps = len(examples) // BATCH
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=epochs * steps, pct_start=0.1)
    sizes = np.array([len(e.truth) for e in examples])
    for _ in range(epochs):
        # Batches of like size waste little on padding.
        order = np.argsort(sizes + random.normal(0, 6, len(sizes)))
        for rows in random.permutation(order[len(order) - steps * BATCH :].reshape(steps, BATCH)):
            chosen = [examples[row] for row in rows]
            asked, truth, real = batch(chosen)
            kept = functional.dropout(torch.ones(len(scale)), 0.1)
            logits = forward(
                weights(kept), asked, torch, lambda x: x * functional.dropout(torch.ones_like(x[:, :1]), 0.1)
            )
            optimiser.zero_grad()
            loss(logits, truth, real, chosen).backward()
            torch.nn.utils.clip_grad_norm_(free.values(), 2.0)
            optimiser.step()
            schedule.step()
    return {name: values.detach().numpy() for name, values in weights(torch.ones(len(scale))).items()}
