"""What every command has in common."""

import json
import shutil
import subprocess
import sys

import pytest

from segmentanomaly.cli.main import COMMANDS

INPUTS = {
    "scan": "essay.txt",
    "features": "essay.txt",
    "audit": "forum.csv",
    "outliers": "grades.csv",
    "clean": "comments.csv",
    "reviews": "reviews.csv",
}


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(run, command):
    assert f"Example: segmentanomaly {command}" in run(command, "--help").stdout


def test_help_imports_no_heavy_library():
    code = "import sys, segmentanomaly.cli.main; print({'numpy', 'spacy', 'duckdb'} & set(sys.modules))"

    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("command", [*INPUTS, "watch", "fuse"])
def test_a_missing_or_binary_file_gets_one_line_and_status_2(run, command, tmp_path):
    (tmp_path / "binary").write_bytes(b"\0\1\2\xff" * 500)
    for name in ("missing", "binary"):
        result = run(command, tmp_path / name)

        assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
        assert name in result.stderr


@pytest.mark.parametrize("command", INPUTS)
def test_every_format_is_written_and_the_input_is_safe(run, examples, command, tmp_path):
    (source := tmp_path / INPUTS[command]).write_bytes(before := (examples / INPUTS[command]).read_bytes())
    for ending in ("json", "csv", "html"):
        assert run(command, source, "-o", tmp_path / f"out.{ending}").returncode == 0

    assert json.loads((tmp_path / "out.json").read_text())["version"] == 1
    assert (tmp_path / "out.csv").read_text().count("\n") > 2
    assert (tmp_path / "out.html").read_text().startswith("<!doctype html>")
    assert run(command, source, "-o", source).returncode == 2
    assert source.read_bytes() == before


@pytest.mark.parametrize(
    "arguments",
    [
        "watch course.jsonl --state same.json -o same.json",
        "clean comments.csv --kept same.csv -o same.csv",
        "fuse comments.csv --save same -o same",
        "evaluate --hosts class -m scorer.py:word_length -o scorer.py",
        "scan class -o class.xlsx",
        "features essay.txt -o features.pdf",
    ],
)
def test_an_output_that_would_be_lost_or_misnamed_is_refused(run, examples, tmp_path, arguments):
    folder = shutil.copytree(examples, tmp_path / "examples")
    result = run(*arguments.split(), cwd=folder)

    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert len(list(folder.iterdir())) == len(list(examples.iterdir()))
    assert (folder / "scorer.py").read_bytes() == (examples / "scorer.py").read_bytes()


def test_a_finding_sets_the_status_only_when_asked(run, essay):
    assert run("scan", "-", input=essay).returncode == 0
    assert run("scan", "-", "--fail-on-unusual", input=essay).returncode == 1


def test_several_references_follow_one_option(run, examples):
    result = run(
        "scan",
        examples / "class/cleo.md",
        "--reference",
        examples / "essay.txt",
        examples / "earlier-essay.txt",
        "-f",
        "json",
    )

    assert "earlier-essay.txt" in json.loads(result.stdout)["notes"][0]


def test_a_full_disk_leaves_nothing_half_written(run, examples, tmp_path):
    resource = pytest.importorskip("resource")
    (out := tmp_path / "report.html").write_text("the old report")
    result = run(
        "scan",
        examples / "essay.txt",
        "-o",
        out,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
    )

    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the old report"]


def test_a_closed_pipe_is_quiet(examples):
    command = [sys.executable, "-m", "segmentanomaly", "watch", "--all", examples / "course.jsonl"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()

        assert process.stderr.read() == b""
