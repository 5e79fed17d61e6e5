from playwright.sync_api import expect

from tests.browser.conftest import button, dialog, panel, submit


def test_a_blow_among_thirty_foes_is_three_taps_and_reaches_the_phone(gm, phone):
    gm.keyboard.press("f")
    dialog(gm).get_by_label("Or type the foes").fill("30 orcs, hits 777, defense 1")
    submit(gm)
    card = gm.locator(".fight")

    button(card, "Marta").click()
    button(card, "Orc 30").click()
    expect(button(card, "Typical: hit 100%")).to_have_attribute("aria-pressed", "true")
    expect(button(card, "Orc 30")).to_be_in_viewport(ratio=1)
    assert gm.evaluate("document.documentElement.scrollHeight <= innerHeight")
    button(card, "Roll").click()

    expect(panel(phone, "cards")).to_contain_text("Marta hits Orc 30 for")
    expect(phone.locator("main")).not_to_contain_text("777")
    button(gm, "Undo").click()
    expect(button(card, "Orc 30 777/777")).to_be_visible()


def test_derived_values_show_as_they_are_typed(gm):
    button(panel(gm, "party"), "Pip").click()
    button(dialog(gm), "Fighting").click()
    dialog(gm).get_by_label("STR", exact=True).fill("41")
    expect(dialog(gm)).to_contain_text("Damage bonus 3")
