"""The explorer in Chromium. CI sets TEST_INSTALLED_CODEKB to the command of an installed wheel."""

import os
import re
import shutil
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from support import build, commit, require, write_files

SHOP = {
    "shop/__init__.py": "",
    "shop/tax.py": 'def rounded(amount):\n    return "<img src=x onerror=alert(1)>"\n',
    "shop/bill.py": "from shop.tax import rounded\n\ndef total():\n    return rounded(1)\n",
}


@pytest.fixture
def page():
    require(shutil.which("chromium"), "needs chromium")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, complaints = browser.new_page(), []
        page.on("pageerror", complaints.append)
        page.on("console", complaints.append)
        yield page
        assert [str(c) for c in complaints if "CONNECTION_REFUSED" not in str(c)] == []


def test_a_visit_by_keyboard_follows_a_rebuild_and_ends_in_a_review(page, serving, tmp_path):
    installed = os.environ.get("TEST_INSTALLED_CODEKB")
    assert installed or not os.environ.get("CI")
    root, kb = commit(tmp_path / "shop", SHOP), tmp_path / "kb"
    build(root, kb=kb)
    with serving(kb, [installed] if installed else [sys.executable, "-m", "codekb"]) as url:
        page.goto(url)
        expect(page.locator(".box")).to_have_text([re.compile("bill.py"), re.compile("tax.py")])

        page.keyboard.press("/")
        page.keyboard.type("tota")
        expect(page.locator("#suggestions a").first).to_contain_text("total")
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
        page.locator(".source a", has_text="rounded").click()
        expect(page.locator(".source")).to_contain_text("<img src=x")
        expect(page.locator("aside")).to_contain_text("Callers 1")
        page.go_back()
        expect(page.locator("h1")).to_contain_text("total")

        write_files(root, {"shop/bill.py": SHOP["shop/bill.py"].replace("(1)", "(4002)")})
        build(root, kb=kb)
        expect(page.locator(".source")).to_contain_text("4002")

        page.get_by_role("link", name="Review").click()
        page.get_by_role("button", name="Review").click()
        expect(page.locator("main")).to_contain_text("Changed 1")
