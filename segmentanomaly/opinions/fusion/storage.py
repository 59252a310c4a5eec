"""A fitted FusionClassifier as a ZIP of JSON and arrays. Only these few types can be loaded."""

import io
import json
import zipfile
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

import numpy as np

from segmentanomaly import files, limits
from segmentanomaly.errors import InputError, from_later_release
from segmentanomaly.opinions.fusion.combining import Combination, Standard
from segmentanomaly.opinions.fusion.members import Forest, Linear, Wrapped
from segmentanomaly.opinions.ngrams import Grams, Vocabulary
from segmentanomaly.opinions.vectors import Weights
from segmentanomaly.readers.archives import Archive

FORMAT, VERSION = "segmentanomaly.model", 1
_SPARSE = ["scipy.sparse._csr.csr_matrix", "scipy.sparse._csr.csr_array"]
_TYPES = {kind.__name__: kind for kind in (Combination, Standard, Forest, Linear, Grams, Vocabulary, Weights)}
_FITTED = (
    "classes_",
    "vocabulary_",
    "weights_",
    "members_",
    "calibrators_",
    "standard_",
    "member_tilts_",
    "combination_",
    "out_of_fold_f1_",
    "tilt_",
)


def _skops() -> Any:
    import skops.io

    return skops.io


def save(model: Any, path: files.PathLike) -> None:
    with files.replacing(path) as scratch, zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED) as archive:

        def packed(value: Any) -> Any:
            name = str(len(archive.namelist()))
            if isinstance(value, np.ndarray):
                with archive.open(name, "w") as member:
                    np.save(
                        member,
                        np.array(value.tolist()) if value.dtype == object else value,
                        allow_pickle=False,
                    )
                return {"array": name}
            if isinstance(value, Wrapped):
                content = _skops().dumps(value.model)
                if unsafe := sorted({*_skops().get_untrusted_types(data=content)} - {*_SPARSE}):
                    raise InputError(
                        f"{type(value.model).__name__} cannot be saved, since {unsafe[0]} is not safe "
                        "to load."
                    )
                archive.writestr(name, content)
                return {"skops": name}
            if is_dataclass(value):
                return {
                    "type": type(value).__name__,
                    "fields": [packed(getattr(value, field.name)) for field in fields(value)],
                }
            if isinstance(value, dict):
                return {"items": {key: packed(item) for key, item in value.items()}}
            if isinstance(value, tuple):
                return {"tuple": list(map(packed, value))}
            return (
                [item if isinstance(item, str) else packed(item) for item in value]
                if isinstance(value, list)
                else value
            )

        fitted = {name: packed(getattr(model, name)) for name in _FITTED}
        settings = model.get_params(deep=False) | {"extra": None}
        archive.writestr(
            "model.json",
            json.dumps({"format": FORMAT, "version": VERSION, "settings": settings, "fitted": fitted}),
        )
        # Never write what `load` would refuse.
        size = sum(member.file_size for member in archive.infolist())
        limits.check(size, limits.STORED_BYTES, "bytes in the model")


def _unpacked(value: Any, archive: Archive) -> Any:
    match value:
        case {"array": name}:
            return np.load(io.BytesIO(archive.read(name)), allow_pickle=False)
        case {"skops": name}:
            Archive(content := archive.read(name), archive.name)
            return Wrapped(_skops().loads(content, trusted=_SPARSE))
        case {"type": name, "fields": values}:
            return _TYPES[name](*_unpacked(values, archive))
        case {"items": items}:
            return {key: _unpacked(item, archive) for key, item in items.items()}
        case {"tuple": values}:
            return tuple(_unpacked(values, archive))
    return [_unpacked(item, archive) for item in value] if isinstance(value, list) else value


def _not_a_model(path: files.PathLike) -> InputError:
    return InputError(f"{path} is damaged, or is not a model that `fuse --save` wrote.")


def load(kind: type, path: files.PathLike) -> Any:
    limits.check(Path(path).stat().st_size, limits.STORED_BYTES, f"bytes in {path}")
    if not zipfile.is_zipfile(path):
        raise _not_a_model(path)
    archive = Archive(Path(path).read_bytes(), str(path), limits.STORED_BYTES)
    try:
        stored = json.loads(archive.read("model.json"))
        if stored["format"] != FORMAT:
            raise KeyError(FORMAT)
        if (version := stored["version"]) <= VERSION:
            model = kind(**stored["settings"])
            vars(model).update({name: _unpacked(stored["fitted"][name], archive) for name in _FITTED})
            if model.vocabulary_ is not None:
                model.predict(["A damaged model fails here, and not later."])
            return model
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise _not_a_model(path) from error
    raise from_later_release(path, version)
