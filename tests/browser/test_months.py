import re

from playwright.sync_api import expect

from tests.browser.conftest import button, dialog, live, make_safe, panel, submit


def test_a_phone_follows_its_character_through_a_split_and_back(gm, phone):
    make_safe(gm)
    button(phone, "Marta").click()

    button(gm, "Split").click()
    dialog(gm).get_by_label("Marta").check()
    submit(gm)
    expect(panel(phone, "name")).to_have_text("Marta’s group")
    expect(panel(phone, "journal")).to_contain_text("Marta splits off")

    button(gm, "+1 hour").click()
    gm.get_by_role("link", name=re.compile("Marta’s group.*1 h behind")).click()
    button(live(gm), "+10 min").click()
    expect(phone.get_by_role("timer")).to_have_text("Day 3 · 12:10")

    button(gm, "Rejoin").click()
    submit(gm)
    for page in (gm, phone):
        expect(panel(page, "name")).to_have_text("The Lantern Company")
        expect(page.get_by_role("timer")).to_have_text("Day 3 · 13:00")
    expect(phone.locator(".own.mine")).to_contain_text("Marta")


def test_return_skip_and_restock_in_five_taps(gm):
    panel(gm, "where").get_by_role("button").click()
    button(dialog(gm), "Saltmarket").click()
    button(gm, "Skip a day").click()
    button(gm, "Outfit").click()
    submit(gm)

    expect(panel(gm, "journal")).to_contain_text("takes lodgings in Saltmarket")
    expect(panel(gm, "journal")).to_contain_text("takes on 2 rations, 6 days of torches and 6 days of oil")


def test_the_recap_copies_without_the_clipboard_api_and_the_paper_is_one_page(gm):
    gm.add_init_script("delete Navigator.prototype.clipboard")
    for link in ("Journal", "Recap"):
        gm.get_by_role("link", name=link).click()
    gm.get_by_label("Players’ version").click()
    gm.wait_for_url(re.compile("for=players"))

    button(live(gm), "Copy as Markdown").click()
    gm.get_by_role("link", name="Entries").click()
    button(live(gm), "Note").click()
    dialog(gm).get_by_role("textbox").press("ControlOrMeta+v")
    pasted = dialog(gm).get_by_role("textbox").input_value()
    assert pasted.startswith("# Into the crypt\n\n## The Lantern Company")
    assert "Wet footprints" in pasted
    assert "sexton" not in pasted

    gm.goto(gm.url.replace("journal", "paper"))
    assert len(re.findall(rb"/Type /Page\b", gm.pdf(format="Letter"))) == 1
