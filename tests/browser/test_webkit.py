"""One short journey in WebKit, the engine of every browser on an iPhone. Playwright cannot drive Debian's build."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from tests.browser.layout import UNREADABLE

DRIVER = shutil.which("WebKitWebDriver")
BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)

pytestmark = pytest.mark.skipif(
    not (DRIVER and BROWSER and shutil.which("Xvfb")), reason="needs Debian's webkit2gtk-driver and xvfb"
)


@pytest.fixture
def webkit(monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(BROWSER)
            options.add_argument("--automation")
            display = {"DISPLAY": f":{json.loads(screen.stdout.readline())}"}
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(DRIVER, env=os.environ | display)) as driver:
                yield driver
        finally:
            screen.terminate()


def test_a_round_with_a_typed_bet_a_reload_and_a_dialog(serve, webkit):
    def find(testid):
        return webkit.find_element(By.CSS_SELECTOR, f"[data-testid={testid}]")

    def until(script):
        try:
            WebDriverWait(webkit, 30).until(lambda _: webkit.execute_script(f"return {script}"))
        except TimeoutException:
            pytest.fail(f"never {script}, with {webkit.find_element(By.TAG_NAME, 'body').text!r}")

    def press(testid, then):
        until("window.did_handshake && !document.querySelector('.tap-shield')")
        find(testid).click()
        until(then)

    def says(testid, words):
        return f"document.querySelector('[data-testid={testid}]')?.textContent.includes({json.dumps(words)})"

    webkit.set_window_size(450, 800)
    webkit.get(serve("--stack", "6 6 5 10 10 10").url + "/?speed=instant")
    press("bet-amount", says("deal", "Deal $5"))
    webdriver.ActionChains(webkit).send_keys("40").perform()
    until(says("deal", "Deal $40"))
    press("deal", says("hand", "11"))
    webkit.refresh()
    until(says("hand", "11"))
    press("double", says("balance", "$1,080"))
    assert webkit.execute_script(f"return ({UNREADABLE})()") == []
    webkit.set_window_size(1270, 900)
    press("settings", "document.querySelector('[role=dialog]')?.textContent.includes('Coach')")
