"""Sentence embeddings from a small ONNX model, which the `embeddings` extra can run."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from segmentanomaly.errors import InputError, require
from segmentanomaly.scorers.learned.bags import Floats

MODEL = "Xenova/all-MiniLM-L6-v2"
_FILES = ("onnx/model.onnx", "tokenizer.json")
_BATCH = 16
_TOKENS = 256


@cache
def _loaded(model: str) -> tuple[Any, Any]:
    runtime = require("onnxruntime", "embeddings")
    tokenizers = require("tokenizers", "embeddings")
    runtime.disable_telemetry_events()
    hub = require("huggingface_hub", "embeddings")
    try:
        network, vocabulary = (
            str(Path(model, name)) if Path(model).is_dir() else hub.hf_hub_download(model, name)
            for name in _FILES
        )
        session = runtime.InferenceSession(network)
        tokenizer = tokenizers.Tokenizer.from_file(vocabulary)
    except Exception as error:  # the three libraries share no base class
        raise InputError(
            f"The model {model} could not be loaded. Without a network, name a folder with "
            f"{' and '.join(_FILES)}."
        ) from error
    tokenizer.truncation = tokenizers.Truncation(_TOKENS)
    tokenizer.padding = tokenizers.Padding()
    return session, tokenizer.compile()


def embed(texts: Sequence[str], model: str = MODEL) -> Floats:
    """Only the model is downloaded. The texts stay here."""
    session, tokenizer = _loaded(model)
    order = np.argsort(list(map(len, texts)))
    parts = []
    for start in range(0, len(texts), _BATCH):
        encoded = tokenizer.encode_batch(
            [texts[i].encode(errors="replace").decode() for i in order[start : start + _BATCH]]
        )
        ids = np.array([e.ids for e in encoded])
        mask = np.array([e.attention_mask for e in encoded])
        states = session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})[0]
        parts.append((states * mask[..., None]).sum(axis=1) / mask.sum(axis=1, keepdims=True))
    return np.vstack(parts, dtype=np.float32)[np.argsort(order)]
