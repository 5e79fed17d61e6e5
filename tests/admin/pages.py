"""Reading and submitting admin pages as a browser would."""

from bs4 import BeautifulSoup
from django.urls import reverse

from rules.models import Rulebook
from rules.store import load_book


def url(name, *args):
    return reverse(f"admin:rules_{name}", args=args)


def book_of(rulebook):
    return load_book(rulebook.pk, Rulebook.objects.get(pk=rulebook.pk).revision)


def soup(response):
    return BeautifulSoup(response.content, "html.parser")


def words(response):
    return " ".join(soup(response).get_text(" ").split())


def values(response):
    """What the page's form would send if it were submitted untouched."""
    page = soup(response)
    for template in page.select("template"):
        template.decompose()
    sent = {}
    for control in page.select("main form[method=post] [name]"):
        if control.name == "textarea":
            sent[control["name"]] = control.text.removeprefix("\n")
        elif control.name == "select":
            sent[control["name"]] = (control.select_one("[selected]") or control.option)["value"]
        elif control.get("type") == "checkbox":
            sent |= {control["name"]: "on"} if control.has_attr("checked") else {}
        elif control.get("type") not in ("submit", "file"):
            sent[control["name"]] = control.get("value", "")
    return sent


def submit(client, address, **changes):
    return client.post(address, values(client.get(address)) | changes, follow=True)


def edit_grid(client, address, changes=None, new=(), **others):
    """`changes` maps a row's name to the cells to type in it."""
    sent = values(client.get(address)) | others
    prefixes = {name: key.removesuffix("name") for key, name in sent.items() if key.endswith("-name")}
    for name, cells in (changes or {}).items():
        sent |= {prefixes[name] + column: value for column, value in cells.items()}
    for index, cells in enumerate(new, len(prefixes)):
        sent |= {f"form-{index}-{column}": value for column, value in cells.items()}
    return client.post(address, sent | {"form-TOTAL_FORMS": len(prefixes) + len(new)}, follow=True)
