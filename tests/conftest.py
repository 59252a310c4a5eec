import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("quick")

ROOT = Path(__file__).resolve().parents[1]


@pytest.fixture(scope="session")
def data():
    """The development data beside the checkout."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs ../shared/data")
    return folder


@pytest.fixture(scope="session")
def examples():
    return ROOT / "corpora" / "examples"


@pytest.fixture(scope="session")
def run():
    """Run the command as a user does: `run("scan", path).stdout`."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "segmentanomaly", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600, **options)

    return run


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("needs chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="session")
def essay(examples):
    """One paragraph, which opens with "Furthermore", is by another hand."""
    return (examples / "essay.txt").read_text()


@pytest.fixture(scope="session")
def honest_essay(essay):
    return "\n\n".join(part for part in essay.split("\n\n") if not part.startswith("Furthermore"))
