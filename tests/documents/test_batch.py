import csv
import json
import shutil
import zipfile

import docx
import pytest
from scipy.stats import false_discovery_control

from segmentanomaly import InputError, scan, scan_many
from segmentanomaly.documents.batch import q_values
from segmentanomaly.documents.students import EarlierWork, student_of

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


def moodle(name, number, file="essay.txt"):
    return f"{name}_{number}_assignsubmission_file/{file}"


@pytest.mark.parametrize(
    ("folder", "submissions", "expected"),
    [
        ("Ada Lee", [moodle("Ada Lee", 17), moodle("Ada Lee", 17, "appendix.txt")], [True, True]),
        ("Ann", [moodle("Ann Lee", 1), moodle("Mary Ann Smith", 2)], [False, False]),
        ("Ann Lee", [moodle("Ann Lee", 1), moodle("Mary Ann Lee", 2)], [True, False]),
        ("Ann Lee", [moodle("Ann Lee", 1), moodle("Ann Lee", 2)], [False, False]),
        ("Ben", [moodle("Ben Ito", 1), moodle("Cleo Roy", 2, "on Ben Jonson.txt")], [True, False]),
        ("s1234", [moodle("Ada Lee", 17, "s1234.txt"), moodle("Ben Ito", 1)], [True, False]),
        ("Priya Müller", ["mullerpriya_1050_55050_a.txt", "leeada_LATE_70_55051_a.txt"], [True, False]),
        ("Ada Lee", ["müllerpriya_1050_55050_a.txt", "leeada_LATE_70_55051_a.txt"], [False, True]),
        ("ben", ["ben part 1.txt", "ben part 2.txt", "benedict.txt"], [True, True, False]),
        ("Tom Park", [moodle("Bo Chen", 3, "Reply to Tom Park.txt")], [False]),
        ("Thomas Martin", [moodle("Martin Thomas", 3)], [False]),
        ("Ada Lee", [moodle("Ada Lee-Smith", 3)], [False]),
        ("Ada Lee", ["Ada Lee essay.txt", "Ada Lee appendix.txt"], [True, True]),
        ("ben", ["ben ito.txt", "ben roy.txt"], [False, False]),
    ],
)
def test_earlier_work_goes_to_one_student_only(tmp_path, folder, submissions, expected):
    (tmp_path / folder).mkdir()
    earlier = EarlierWork(tmp_path, submissions)

    assert [bool(earlier.of(name)) for name in submissions] == expected
    assert f"for {sum(expected)} of {len(expected)}" in earlier.notes[0]
    assert any(expected) or earlier.notes[1].endswith(f": {folder}.")


@pytest.mark.parametrize(
    ("name", "expected"),
    [("leeada_13_text.html", "leeada"), ("chapter_10_2024_draft.txt", None), ("figure_3_300_dpi.png", None)],
)
def test_only_a_platforms_names_give_a_student(name, expected):
    assert (student_of(name) or [None])[0] == expected


def test_a_stray_file_does_not_cancel_a_students_folder(tmp_path):
    (tmp_path / "Ada Lee").mkdir()
    (tmp_path / "essay.txt").touch()

    for name in (moodle("Ada Lee", 1), "Ada Lee/essay.txt"):
        assert EarlierWork(tmp_path, [name]).of(name) == [tmp_path / "Ada Lee"]


def test_a_page_of_the_users_own_is_not_taken_for_an_overview(run, examples, tmp_path):
    (tmp_path / "index.html").write_text("<p>Mine.</p>")

    assert run("scan", examples / "class", "-o", tmp_path).returncode == 2
    assert (tmp_path / "index.html").read_text() == "<p>Mine.</p>"


def test_one_students_export_is_still_a_class(run, essay, tmp_path):
    with zipfile.ZipFile(tmp_path / "one.zip", "w") as archive:
        archive.writestr(moodle("Ada Lee", 1), essay)
    run("scan", tmp_path / "one.zip", "-o", tmp_path / "new")

    assert (tmp_path / "new/index.html").is_file()


def test_a_commented_copy_is_neither_replaced_nor_scanned(run, essay, tmp_path):
    document = docx.Document()
    for paragraph in essay.split("\n\n"):
        document.add_paragraph(paragraph)
    document.save(tmp_path / "ben.docx")
    run("scan", tmp_path, "--comments", tmp_path / "copies")
    (copy,) = (tmp_path / "copies").iterdir()
    copy.write_bytes(b"a teacher's edits")
    (tmp_path / "ada.txt").write_text("Too short.")
    result = run("scan", tmp_path, "--comments", tmp_path / "copies")

    assert (result.returncode, list((tmp_path / "copies").iterdir())) == (0, [copy])
    assert copy.read_bytes() == b"a teacher's edits"


def test_every_student_has_a_row_and_copies_are_noted(run, essay, examples, tmp_path):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        archive.writestr(moodle("Ada Lee", 1), essay)
        archive.writestr(moodle("Ada Lee", 1, "figure.png"), b"\x89PNG")
        archive.writestr(moodle("Ben Ito", 2), essay.upper())
        archive.write(examples / "class/cleo.md", moodle("Cleo Roy", 3, "cleo.md"))
        archive.writestr(moodle("Vik Rao", 4, "IMG_1.jpg"), b"\xff\xd8")
    result = run("scan", tmp_path / "class.zip", "-f", "csv")
    ada, ben, cleo, vik = csv.DictReader(result.stdout.splitlines())

    assert (vik["student"], vik["verdict"], result.returncode) == ("Vik Rao", "unreadable", 2)
    assert ("Ben Ito" in ada["notes"], "Ada Lee" in ben["notes"], cleo["notes"]) == (True, True, "")


def test_reports_beside_the_submissions_are_replaced_and_not_scanned(run, examples, tmp_path):
    folder = shutil.copytree(examples / "class", tmp_path / "class")
    run("scan", folder, "-o", folder / "Essay 1.2")
    (folder / "ada.txt").unlink()
    reports = folder / "Essay 1.2/index-reports"
    (reports / "001-mine.html").write_text("<p>A teacher's own page.</p>")

    assert run("scan", *folder.glob("*.*[td]"), "-o", folder / "Essay 1.2").returncode == 0
    assert len([path for path in reports.iterdir() if "mine" not in path.name]) == 3
    (reports / "001-mine.html").unlink()
    assert len(scan_many(folder).reports) == 3


def test_a_report_that_is_within_chance_does_not_accuse(essay, honest_essay, tmp_path):
    for number, text in enumerate([essay, *[honest_essay] * 5]):
        (tmp_path / f"{number}.txt").write_text(text)
    batch = scan_many(tmp_path, alpha=2 * scan(tmp_path / "0.txt").p_value)

    assert "Not flagged: within chance" in batch.reports[0]._repr_html_()
    assert "so it is not flagged" in batch.rows()[0]["summary"]


def test_scan_points_to_the_call_that_fits(essay, tmp_path):
    with pytest.raises(InputError, match="call scan_text"):
        scan(essay)
    with pytest.raises(InputError, match="Call scan_many"):
        scan(tmp_path)
