"""What every result can do."""

import dataclasses
import math
from collections.abc import Mapping
from typing import Any, ClassVar

from segmentanomaly.errors import require


def plain_data(value: Any) -> Any:
    """Turn dataclasses and arrays into what JSON can hold. Fields that start with `_` are left out."""
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if value is None or isinstance(value, str | int):
        return value
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value) if not field.name.startswith("_")]
        return {name: plain_data(getattr(value, name)) for name in names}
    if isinstance(value, Mapping):
        return {str(key): plain_data(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain_data(item) for item in value]
    return plain_data(value.tolist()) if hasattr(value, "tolist") else str(value)


class Result:
    """Base of the frozen dataclasses that the API returns.

    `kind` names the stored format and the view `reports/<kind>.py`.
    `version` rises when a key changes its meaning or goes.
    """

    kind: ClassVar[str]
    version: ClassVar[int] = 1

    def rows(self) -> list[dict[str, Any]]:
        """The result as one flat table."""
        raise NotImplementedError

    def columns(self) -> list[str]:
        """The keys of `rows`. Override it where the table can be empty, to keep its header."""
        return list(dict.fromkeys(key for row in self.rows() for key in row))

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `--format json` writes it."""
        return {"format": f"segmentanomaly.{self.kind}", "version": self.version, **plain_data(self)}

    def to_frame(self) -> Any:
        """The table of `rows` as a pandas DataFrame."""
        return require("pandas", "frames").DataFrame(self.rows(), columns=self.columns())

    def _repr_html_(self) -> str:
        from segmentanomaly.reports.html import notebook_view

        return notebook_view(self)
