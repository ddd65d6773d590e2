"""Finds a Chromium: the one named by CORECLUE_CHROMIUM, the system's, or Playwright's own."""

import os
import shutil

from playwright.sync_api import sync_playwright

# Phones reach the table by plain HTTP at a LAN address, which is not a secure context. Nor is this.
INSECURE_HOST = "table.test"
OTHER_HOST = "moved.test"


def launch(playwright):
    # The headless shell comes first because it does not draw a browser's own window, which is slow.
    found = map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"))
    return playwright.chromium.launch(
        executable_path=os.environ.get("CORECLUE_CHROMIUM") or next(filter(None, found), None),
        args=[
            f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1,MAP {OTHER_HOST} 127.0.0.1,MAP * ~NOTFOUND",
            "--no-proxy-server",
            "--disable-gpu",
            "--disable-quic",
        ],
    )


if __name__ == "__main__":
    with sync_playwright() as playwright:
        launch(playwright).close()
