import os

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.browser.chromium import launch
from tests.browser.screens import Screens


# Not for the session: Playwright keeps an event loop running, and other tests start their own.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        try:
            browser = launch(playwright)
        except Error as error:
            why = f"Browser tests need Chromium: {error.message.splitlines()[0]}"
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(why)
        yield browser
        browser.close()


@pytest.fixture
def screens(browser, host):
    screens = Screens(browser, host)
    yield screens
    screens.close()
