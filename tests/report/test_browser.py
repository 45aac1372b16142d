"""The report in real Chromium."""

import json
import shutil
import subprocess

import pytest
from support import COMMAND, run

from corpusbuilder.audit.records import AuditedWork, Mark, Summary, Tally
from corpusbuilder.builder.records import CorpusInfo
from corpusbuilder.report.pages import Site

playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
expect = playwright.expect

OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def page(browser):
    errors = []
    with browser.new_page() as page:
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: errors.append(message.text))
        yield page
        assert errors == [] and page.evaluate("window.hacked") is None


@pytest.fixture
def address(trained):
    command = [*COMMAND, "serve", trained.manifest, "--workspace", trained.workspace, "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield json.loads("".join(server.stdout.readline() for _ in range(3)))["url"]
        finally:
            server.terminate()


def test_filter_the_table_and_open_a_work_by_keyboard_from_disk(page, trained):
    page.goto((trained.report / "index.html").as_uri())
    page.get_by_role("link", name="Audit").press("Enter")
    rows = page.locator("tbody tr")
    page.get_by_label("Open concerns only").press("Space")
    expect(rows).to_have_count(3)
    page.get_by_label("Open concerns only").press("Space")
    page.get_by_role("searchbox").press_sequentially("BRONTE moor2")
    expect(rows).to_have_count(1)
    rows.get_by_role("link").press("Enter")
    expect(page.locator("h1")).to_have_text("Tale moor2")
    page.get_by_role("button", name="footer").press("Enter")
    expect(page.locator("#cuts article:visible")).to_have_count(1)
    expect(page.locator("#cuts article:visible mark")).to_contain_text("The licence stands here")


def test_classify_a_passage(page, address, trained):
    assert run("build", trained.manifest, "--workspace", trained.workspace).exit_code == 0, "the lock is free"
    page.goto(address)
    page.get_by_role("link", name="Try it").click()
    page.get_by_label("Passage").fill(trained.hostile)
    page.get_by_role("button", name="Classify").click()
    expect(page.locator("#answer h2")).to_have_text("=2+2 <u>Owl")
    expect(page.locator("#probabilities dt")).to_have_text(["=2+2 <u>Owl", "Brontë"])
    expect(page.locator("#words")).to_contain_text("onerror")


def test_every_page_fits_a_phone(page, trained):
    page.set_viewport_size({"width": 360, "height": 700})
    for path in trained.report.rglob("*.html"):
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path


def test_a_table_of_5000_works_draws_a_page_and_sorts_and_filters_them_all(page, tmp_path):
    def work(n):
        summary = Summary(10_000, {"footer": Tally(n, n)}, [Mark("footer", 900, 100)], [])
        return AuditedWork(
            name=f"a/{n}", title=f"Tale {n}", author="Ash", source=str(n), accept=(), key="", summary=summary
        )

    corpus = CorpusInfo(name="large", digest="", counts={}, folders={})
    Site("large", "", corpus, [work(n) for n in range(1, 5001)], None).write_main_pages(tmp_path)
    page.goto((tmp_path / "audit.html").as_uri())
    links = page.locator("tbody a")
    expect(links).to_have_count(100)
    page.get_by_role("button", name="Removed").click()
    expect(links.first).to_have_text("Tale 5000")
    page.get_by_role("button", name="Show more").click()
    expect(links).to_have_count(600)
    page.get_by_role("searchbox").fill("tale 1234")
    expect(links).to_have_text(["Tale 1234"])
