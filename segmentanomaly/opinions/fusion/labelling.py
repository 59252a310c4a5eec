"""Label new rows with a saved model."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

from segmentanomaly.files import PathLike
from segmentanomaly.opinions.fusion.classifier import FusionClassifier
from segmentanomaly.opinions.labelled import TEXT_NAMES
from segmentanomaly.readers.table import read_table
from segmentanomaly.results import Result


@dataclass(frozen=True)
class Labels(Result):
    kind: ClassVar[str] = "labels"

    name: str
    labels: list[Any] = field(repr=False)
    probabilities: list[float] = field(repr=False)
    _texts: list[str] = field(repr=False)

    def rows(self) -> list[dict[str, Any]]:
        cells = enumerate(zip(self.labels, self.probabilities, self._texts, strict=True), 1)
        return [
            {"row": row, "label": label, "probability": chance, "text": text}
            for row, (label, chance, text) in cells
        ]


def label_rows(table: Any, model_file: PathLike, text: str | None = None) -> Labels:
    model = FusionClassifier.load(model_file)
    source = read_table(table)
    texts = source.texts(source.need("text", text, TEXT_NAMES))
    chances = model.predict_proba(texts)
    best = (chances * model.tilt_).argmax(axis=1)
    return Labels(source.name, model.classes_[best].tolist(), chances[range(len(best)), best].tolist(), texts)
