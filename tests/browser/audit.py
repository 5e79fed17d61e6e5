"""What every page, dialog and card owes to anyone who uses it, by whatever means."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

SCRIPTS = (Axe().axe_script, Path(__file__).with_suffix(".js").read_text())
# The rules whose answer can differ between the themes.
BY_COLOR = ["color-contrast", "link-in-text-block"]


def faults(page, scope="html"):
    """What axe finds in either theme, and what is too small, too wide or told by color alone."""
    if not page.evaluate("'audit' in window"):
        for script in SCRIPTS:
            page.evaluate(script)
    found = page.evaluate("(scope) => audit.measure(scope)", scope)
    for theme, only in (("light", BY_COLOR), ("dark", None)):
        page.emulate_media(color_scheme=theme)
        found += page.evaluate("(both) => audit.axe(...both)", [scope, only])
    return found
