"""What the build, accuracy and benchmark scripts share. Run each as `python -m scripts.<folder>.<name>`."""

import gzip
import json
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
DATA = Path(os.environ.get("SEGMENTANOMALY_DATA", ROOT.parent / "shared" / "data"))


def records(name: str) -> list[dict[str, Any]]:
    """The rows of a data set such as "train/novels"."""
    with gzip.open(DATA / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def print_table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
    """A Markdown table, a row at a time."""
    print("\n| " + " | ".join(map(str, header)) + " |\n" + "|---" * len(header) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def peer_command(*arguments: object) -> list[str]:
    """PEER_PYTHON is the interpreter of an environment with scripts/peers/requirements.txt installed."""
    python = os.environ.get("PEER_PYTHON", ROOT / ".venv-peers/bin/python")
    return list(map(str, (python, ROOT / "scripts/peers/jobs.py", *arguments)))


def write_records(path: Path, rows: Iterable[dict[str, Any]]) -> Path:
    with path.open("w", encoding="utf-8") as out:
        out.writelines(json.dumps(row) + "\n" for row in rows)
    return path
