"""Finding and launching a browser. `python -m tests.chromium` fails if none starts."""

import os
import shutil

from playwright.sync_api import sync_playwright

NAMES = (
    "chromium-headless-shell",  # the same browser with no window around it, and much quicker to start
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic")


def system_chromium():
    """The one named by UPCARD_CHROMIUM, or else the first one installed; None leaves it to Playwright's own."""
    return os.environ.get("UPCARD_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright, *arguments):
    return playwright.chromium.launch(executable_path=system_chromium(), args=[*QUIET, *arguments])


if __name__ == "__main__":
    with sync_playwright() as playwright:
        print(launch(playwright).version)
