"""Tables link to each other by name, as [[Name]] in a row's text."""

import re
from collections.abc import Iterable, Mapping

from django.db.models import QuerySet

from rules.models import Table, TableRow
from rules.store import name_key
from rules.tables import INLINE, Row, is_dice, links


def _linking_rows(rulebook_id: int) -> QuerySet[TableRow]:
    return TableRow.objects.filter(table__rulebook_id=rulebook_id, text__contains="[[")


def linkers(doomed: list[Table]) -> dict[str, set[str]]:
    """For each linked name, the tables outside `doomed` that link to it."""
    found: dict[str, set[str]] = {}
    rows = _linking_rows(doomed[0].rulebook_id).exclude(table__in=doomed)
    for table_name, text in rows.values_list("table__name", "text"):
        for name in links(text):
            found.setdefault(name_key(name), set()).add(table_name)
    return found


def relinked(text: str, renames: Mapping[str, str]) -> str:
    """`renames` maps the `name_key` of each old name to the new name."""

    def follow(link: re.Match[str]) -> str:
        old = name_key(link[1])
        return f"[[{renames[old]}]]" if old in renames and not is_dice(old) else link[0]

    return INLINE.sub(follow, text)


def follow_rename(rulebook_id: int, old: str, new: str) -> None:
    for row in _linking_rows(rulebook_id):
        if (text := relinked(row.text, {name_key(old): new})) != row.text:
            TableRow.objects.filter(pk=row.pk).update(text=text)


def dead_links(rows: Iterable[Row], names: Iterable[str]) -> list[str]:
    known = set(map(name_key, names))
    linked = dict.fromkeys(name for row in rows for name in links(row.text))
    return [name for name in linked if name_key(name) not in known]


def name_fault(name: str) -> str:
    """Why a link could not reach a table of this name, if it could not."""
    if "[" in name or "]" in name:
        return "A name cannot hold square brackets, which mark links."
    return f"A link to “{name}” would read as dice. Add a word to the name." if is_dice(name) else ""
