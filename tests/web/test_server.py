import http.client
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from playwright.sync_api import expect

MARKUP = (
    '<img src=x onerror="top.document.title=1"> and <script>top.document.title=1</script> are in the text.'
)


@pytest.fixture(scope="module")
def address(examples):
    command = [
        sys.executable,
        "-m",
        "segmentanomaly",
        "serve",
        "--port",
        "0",
        "--no-open",
        "--reviews",
        examples / "reviews.csv",
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield server.stderr.readline().split()[2].removesuffix("/reviews")
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.stderr.read()


@pytest.fixture
def page(browser, address):
    page, requests = browser.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    expect.set_options(timeout=90_000)
    yield page
    assert all(url.startswith(address) for url in requests)
    page.close()


def post(address, **options):
    return httpx.post(f"{address}/api/scan", timeout=120, trust_env=False, **options)


def test_the_api_takes_text_and_files(address, essay):
    by_text, by_file = (
        post(address, json={"text": essay}),
        post(address, files={"file": ("essay.txt", essay)}),
    )

    assert by_text.json()["reports"][0]["verdict"] == "unusual_passages"
    assert by_file.json()["reports"][0]["passages"] == by_text.json()["reports"][0]["passages"]


@pytest.mark.parametrize("body", [{}, [], {"text": "Hi.", "alpha": "x"}, {"text": "Hi.", "method": "best"}])
def test_a_bad_request_gets_a_message(address, body):
    answer = post(address, json=body)

    assert (answer.status_code, list(answer.json())) == (400, ["error"])


@pytest.mark.parametrize(
    "header", [{"Host": "example.org"}, {"Origin": "http://example.org"}, {"Origin": "null"}]
)
def test_other_sites_are_refused(address, header):
    assert post(address, json={"text": "Hi."}, headers=header).status_code == 403


def test_a_large_upload_is_refused_before_it_is_sent(address):
    connection = http.client.HTTPConnection(address.removeprefix("http://"))
    connection.request("POST", "/api/scan", headers={"Content-Length": str(10**10)})

    assert connection.getresponse().status == 413


def test_the_page_answers_during_a_long_scan(address, honest_essay):
    with ThreadPoolExecutor() as pool:
        scanning, answers = pool.submit(post, address, json={"text": honest_essay * 400}), 0
        while not scanning.done():
            answers += httpx.get(address, trust_env=False).is_success

    assert scanning.result().is_success
    assert answers > 5


def test_pasted_markup_stays_text(page, address, essay):
    page.goto(address)
    page.get_by_label("Or paste text").fill(essay.replace("I grew up", f"{MARKUP} I grew up"))
    page.get_by_role("button", name="Scan the text").click()
    report = page.frame_locator("iframe")

    expect(report.locator("h1")).to_contain_text("in style from the rest")
    expect(report.locator("article")).to_contain_text(MARKUP)
    assert page.title() == "Scan · segmentanomaly"


def test_several_files_give_an_overview(page, address, examples):
    page.goto(address)
    page.locator("#files").set_input_files(sorted((examples / "class").iterdir()))
    page.frame_locator("iframe").get_by_role("link", name="ada.txt").click()

    expect(page.frame_locator("iframe").locator("mark").first).to_contain_text("Furthermore")


def test_an_overview_outlives_a_bad_file_and_saves_as_a_spreadsheet(page, address, essay, honest_essay):
    def choose(*texts):
        files = [{"name": "essay.txt", "mimeType": "text/plain", "buffer": text.encode()} for text in texts]
        page.locator("#files").set_input_files(files)

    page.goto(address)
    choose(honest_essay, essay)
    expect(page.get_by_role("link", name="Save as a spreadsheet")).to_be_visible()
    choose("\0" * 100)
    expect(page.get_by_role("alert")).to_contain_text("binary file")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save as a spreadsheet").click()
    page.frame_locator("iframe").get_by_role("link", name="essay (2).txt").click()

    rows = saved.value.path().read_text("utf-8-sig").splitlines()
    assert [row.split(",")[0] for row in rows] == ['"document"', '"essay.txt"', '"essay (2).txt"']
    expect(page.frame_locator("iframe").locator("mark").first).to_contain_text("Furthermore")


def test_excluding_and_restoring_a_reviewer(page, address):
    page.goto(f"{address}/reviews?brand=Acme")
    before = page.locator("#before").inner_text()
    page.get_by_role("row", name="mallory").get_by_role("button", name="Exclude").click()
    expect(page.locator("#after")).not_to_have_text(before)
    expect(page.locator("#before")).to_have_text(before)

    page.get_by_role("button", name="Restore", exact=True).click()
    expect(page.locator("#after")).to_have_text(before)
