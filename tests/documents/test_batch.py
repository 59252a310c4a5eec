import json
import shutil
import zipfile

import pytest
from scipy.stats import false_discovery_control

from segmentanomaly import scan_many
from segmentanomaly.documents.batch import q_values

PROMPT = "Discuss, with reference to local evidence, one problem that affects your community."


def test_q_values_match_scipy():
    p_values = [0.04, 0.001, 0.9, 0.03, 0.03, 0.5]

    assert q_values(p_values) == pytest.approx(false_discovery_control(p_values))


def test_a_zip_gives_the_same_as_its_folder_and_a_bad_file_stops_nothing(examples, tmp_path):
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        for path in sorted((examples / "class").iterdir()):
            archive.write(path, f"{path.stem}_17_assignsubmission_file/{path.name}")
        archive.writestr("__MACOSX/._ada.txt", b"\0\5")
        archive.writestr("eve/broken.pdf", b"%PDF-1.7 and no more")
        archive.writestr("eve/photo.png", b"\x89PNG")
    batch, plain = scan_many(tmp_path / "export.zip", workers=2), scan_many(examples / "class")

    assert [report.q_value for report in batch.reports] == pytest.approx(
        [report.q_value for report in plain.reports]
    )
    assert [report.name.rpartition("/")[2] for report in batch.flagged] == ["ada.txt"]
    assert "truncated" in batch.failures[0].error
    assert batch.skipped == ("eve/photo.png",)


def test_a_shared_prompt_is_set_aside_but_copies_of_one_essay_are_not(examples, tmp_path):
    for name in ("ada.txt", "ben.txt", "cleo.md"):
        (tmp_path / name).write_text(f"{PROMPT}\n\n{(examples / 'class' / name).read_text()}")
    for report in scan_many(tmp_path).reports:
        assert [part.text for part in report.set_aside if part.kind == "shared"] == [PROMPT]

    copies = [shutil.copy(examples / "essay.txt", tmp_path / f"{number}.txt") for number in range(4)]
    assert {report.verdict for report in scan_many(copies).reports} == {"unusual_passages"}


def test_the_exit_status_allows_for_the_size_of_the_batch(run, examples, honest_essay, tmp_path):
    shutil.copy(examples / "essay.txt", tmp_path)
    level = 2 * json.loads(run("scan", tmp_path, "-f", "json").stdout)["p_value"]
    assert run("scan", tmp_path, "--alpha", level, "--fail-on-unusual").returncode == 1

    for number in range(5):
        (tmp_path / f"{number}.txt").write_text(honest_essay)
    result = run("scan", tmp_path, "--alpha", level, "--fail-on-unusual")
    assert result.returncode == 0
    assert "within chance" in result.stdout


def test_each_student_is_compared_with_their_own_earlier_work(examples, tmp_path):
    (tmp_path / "Ben").mkdir()
    shutil.copy(examples / "essay.txt", tmp_path / "Ben")
    ada, ben, *_ = scan_many(examples / "class", earlier=tmp_path).reports

    assert "No earlier work" in ada.notes[0]
    assert "known writing from" in ben.notes[0]


@pytest.mark.parametrize("target", ["known.zip", "class/late.zip", "earlier/ben/essay.txt"])
def test_no_archive_or_earlier_work_is_overwritten(run, examples, tmp_path, target):
    shutil.copytree(examples / "class", tmp_path / "class")
    (tmp_path / "earlier/ben").mkdir(parents=True)
    shutil.copy(examples / "essay.txt", tmp_path / "earlier/ben")
    for name in ("known.zip", "class/late.zip"):
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.write(examples / "earlier-essay.txt", "essay.txt")
    before = (tmp_path / target).read_bytes()
    result = run(
        "scan", "class", "--reference", "known.zip", "--earlier", "earlier", "-o", target, cwd=tmp_path
    )
    assert (result.returncode, (tmp_path / target).read_bytes()) == (2, before)
    assert "is an input" in result.stderr
