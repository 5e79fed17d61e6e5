"""Markdown notes, with the conventions of Obsidian's Dice Roller: pipe tables and numbered lists."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from rules.exchange.draft import Draft, Reading, quoted, some
from rules.exchange.formulas import portable, stated_die
from rules.exchange.grid import read_grid
from rules.exchange.headings import Holds, holds
from rules.exchange.lines import read_lines
from rules.exchange.passages import Kind, Passage, passages
from rules.exchange.ranges import is_range
from rules.exchange.results import Column
from rules.tables import INLINE, Table, TableError, is_dice, span

RULE = re.compile(r"^[> |:]*+-++[ :]*+\|[-:| ]*+$", re.MULTILINE)  # the line under a table's header
SIGNS = re.compile(r"\A---\n|^#{1,6} \S|^\^[\w-]+ *$", re.MULTILINE)
_NOT_ROLLS = re.compile(r"\b(levels?|lvl|tier|rank|cr|hd|dc|day|year|session|step)\b", re.IGNORECASE)
_HTML = "A table written in HTML cannot be read. Copy it from the displayed page and paste it."
_ESCAPED = re.compile(r"[\\`*_|<&~\[\]^#]")


def read_markdown(text: str, name: str) -> list[Reading]:
    found = passages(text)
    names = _names(found, name)
    linked = {passage.block_id.lower(): names[passage] for passage in found if passage.block_id}
    relink = partial(INLINE.sub, partial(_link, linked, set(names.values())))
    rolled = [passage for passage in found if _is_for_rolling(passage)]
    unsure = [passage for passage in found if not _is_for_rolling(passage)]
    rolled += [passage for passage in unsure if passage.kind is Kind.TABLE and _has_rolls(passage)]
    rolled += [passage for passage in unsure if passage.kind is Kind.NUMBERED]
    rolled = rolled or found
    readings = [reading for passage in rolled for reading in _read(passage, names[passage], relink)]
    kept = set(rolled)
    if readings and (skipped := [quoted(names[passage]) for passage in found if passage not in kept]):
        readings[0] = readings[0].noting(f"Left out, since no die is named: {some(skipped)}.")
    if "<table" in text.lower():
        if not readings:
            raise TableError(_HTML)
        readings[0] = readings[0].noting(_HTML)
    return readings


def _is_for_rolling(passage: Passage) -> bool:
    if passage.kind is not Kind.TABLE:
        return bool(passage.block_id or stated_die(passage.heading) or stated_die(passage.lead))
    header = passage.rows[0]
    if holds(header[0]) in (Holds.ROLLS, Holds.FROM, Holds.CHANCES):
        return len(passage.rows) > 1 and (len(header) > 1 or bool(passage.block_id) or len(passage.rows) > 2)
    if len(header) == 1:
        return False
    columns = _columns(passage)
    if any(column.holds is Holds.ROLLS and (column.counts_up or column.has_ranges) for column in columns):
        return True
    return columns[0].counts_up and (columns[0].holds is Holds.INDEX or not header[0] or is_range(header[0]))


def _has_rolls(passage: Passage) -> bool:
    """Under a heading that names no die, numbers that count up are rolls, unless they are levels or such."""
    first, *rest = _columns(passage)
    return bool(rest) and len(first.cells) > 1 and first.counts_up and not _NOT_ROLLS.search(first.heading)


def _columns(passage: Passage) -> list[Column]:
    return [Column(heading, cells) for heading, *cells in zip(*passage.rows, strict=True)]


def _names(found: Sequence[Passage], name: str) -> dict[Passage, str]:
    """A table is named by its heading. Where several share one, each goes by its block id or its column."""
    under = Counter(passage.heading for passage in found if _is_for_rolling(passage))
    names = {}
    for passage in found:
        column = passage.rows[0][-1] if passage.kind is Kind.TABLE and len(passage.rows[0]) == 2 else ""
        if under[passage.heading] > 1 or not passage.heading:
            column = "" if holds(column) is Holds.RESULTS else column
            names[passage] = passage.block_id or column or passage.heading or name
        else:
            names[passage] = passage.heading
    return names


def _read(passage: Passage, name: str, relink: Callable[[str], str]) -> list[Reading]:
    rows = [[relink(cell) for cell in row] for row in passage.rows]
    die = stated_die(passage.lead) if len(passage.lead) < 80 else ""
    titled = f"{name} ({die})" if die and not stated_die(name) else name
    if passage.kind is Kind.TABLE and len(rows[0]) == 1:
        readings = [Draft(name, stated_die(rows[0][0]), hint=die).listed([row[0] for row in rows[1:]])]
    elif passage.kind is Kind.TABLE:
        readings = read_grid(rows, titled)
    else:
        readings = read_lines([row[0] for row in rows], titled)
    return [replace(r, table=replace(r.table, name=r.table.name.replace(titled, name, 1))) for r in readings]


def _link(linked: dict[str, str], names: set[str], found: re.Match[str]) -> str:
    """[[Note^id]] links to a table. A link to a mere note becomes its label."""
    target, _, label = found[1].partition("|")
    note, _, block_id = target.partition("^")
    if is_dice(found[1]) or found[1] in names:
        return found[0]
    if not block_id:
        return label or target.replace("#", " ").strip()
    return f"[[{note if _block_id(note) == block_id else linked.get(block_id.lower(), block_id)}]]"


def write_markdown(tables: Sequence[Table]) -> bytes:
    lines = []
    for table in tables:
        lines += [
            f"## {_escape(table.name)}",
            "",
            f"| dice: {portable(table.formula)} | Result |",
            "|---|---|",
        ]
        lines += [f"| {span(row.low, row.high)} | {_cell(row.text)} |" for row in table.rows]
        lines += ["", f"^{_block_id(table.name)}", ""]
    return "\n".join(lines).encode()


def _block_id(name: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", name.lower())) or "table"


def _escape(text: str) -> str:
    return _ESCAPED.sub(r"\\\g<0>", re.sub(r"\s+", " ", text))


def _cell(text: str) -> str:
    parts = INLINE.split(text)
    # An empty comment keeps two code spans that touch from running together.
    joints = {at for at in range(2, len(parts) - 1, 2) if not parts[at]}
    return "".join(
        "<!---->" if at in joints else (_roller if at % 2 else _escape)(part) for at, part in enumerate(parts)
    )


def _roller(inner: str) -> str:
    name = " ".join(re.sub(r"[`|^]", "", inner).split())
    return f"`dice: {portable(inner)}`" if is_dice(inner) else f"`dice: [[{name}^{_block_id(name)}]]`"
