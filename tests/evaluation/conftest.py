import json

import pytest


@pytest.fixture
def works():
    """Two works by each of two authors. A sentence has five words, and names its author and work."""
    return [
        {"author": author, "text": " ".join(f"{author} wrote {title} line {n}." for n in range(60))}
        for author in ("Ann", "Robert")
        for title in ("early", "afterwards")
    ]


@pytest.fixture
def command(run, works, tmp_path):
    """Run `evaluate` on `works`, in a folder that has the given files."""

    def command(*arguments, files=None):
        corpus = "\n".join(map(json.dumps, works))
        for name, text in {"own.jsonl": corpus, **(files or {})}.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        return run("evaluate", "--hosts", "own.jsonl", "--words", 4, "--trials", 8, *arguments, cwd=tmp_path)

    return command
