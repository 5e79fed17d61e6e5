import csv
import io
import json
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import dice
from rules.exchange import FORMATS, read_tables
from rules.tables import Row, Table, TableError, row_odds

WORDS = [
    "Rats",
    "é",
    "5",
    "1-4",
    "=A1",
    "'",
    "-",
    "--",
    "|",
    "*",
    "_",
    "`",
    "\\",
    '"',
    ",",
    ";",
    "& ",
    "<",
    "#",
    "^x",
]
texts = st.lists(st.sampled_from([*WORDS, " ", "[[2d6]]", "@{x}", "[a]"]), min_size=1, max_size=5)


@st.composite
def tables(draw):
    formula = draw(
        st.sampled_from(["1d20", "2d6", "d66", "1d66", "1d100", "1d6-3", "3d6*10", "4d6kh3", "1d10-1"])
    )
    totals = dice.totals(formula)
    cuts = sorted({0, len(totals)} | draw(st.sets(st.integers(0, len(totals)), max_size=6)))
    rows = [
        Row(totals[a], totals[b - 1], " ".join("".join(draw(texts)).split()) or "x")
        for a, b in pairwise(cuts)
    ]
    loose = len(rows) > 1 and draw(st.booleans())
    if loose:
        del rows[draw(st.integers(0, len(rows) - 1))]
    return Table(
        draw(st.sampled_from(["Cellar", "d6 Omens", "1-4", "=Loot", "Total", "Roll"])),
        formula,
        tuple(rows),
        loose,
    )


def again(key, *written):
    format = FORMATS[key]
    return [reading.table for reading in read_tables(format.write(written), f"tables.{format.extension}")]


@pytest.mark.parametrize("key", FORMATS)
@settings(derandomize=True, deadline=None, max_examples=80)
@given(table=tables())
def test_export_then_import_keeps_every_row_and_its_odds(key, table):
    (back,) = again(key, table)

    assert [row.text for row in back.rows] == [row.text for row in table.rows]
    assert row_odds(back) == row_odds(table)
    if key != "roll20":
        assert back == table


@pytest.mark.parametrize("key", FORMATS)
def test_links_between_exported_tables_still_lead_somewhere(key):
    loot = Table("Loot", "1d2", (Row(1, 1, "[[Rare gems]] in a box"), Row(2, 2, "")))

    first, second = again(key, loot, Table("Rare gems", "1d1", (Row(1, 1, "Opal"),)))

    assert [row.text for row in first.rows] == [f"[[{second.name}]] in a box", ""]


def test_roll20_gets_the_ways_to_roll_a_row_and_one_item_for_an_overlap():
    table = Table("Big cellar", "2d6", (Row(2, 7, "Rats"), Row(7, 12, "@{Bob|hp}")), loose=True)

    assert FORMATS["roll20"].write([table]).decode().splitlines()[1:] == [
        "!import-table-item --Big-cellar --Rats --15 --",
        "!import-table-item --Big-cellar --Rats; @&#123;Bob|hp} --6 --",
        "!import-table-item --Big-cellar --@&#123;Bob|hp} --15 --",
    ]


def test_roll20_refuses_odds_that_it_could_not_give_back():
    with pytest.raises(TableError, match="another format"):
        FORMATS["roll20"].write([Table("Rare", "4d20", (Row(4, 4, "Crown"), Row(5, 80, "Dust")))])


def test_foundry_gets_the_v12_shape_and_a_d66_that_it_can_roll():
    document = json.loads(FORMATS["foundry"].write([Table("Sky", "d66", (Row(11, 66, "<b>Fog"),))]))

    assert document["formula"] == "1d6*10+1d6"
    assert document["results"] == [
        {"type": "text", "text": "&lt;b&gt;Fog", "weight": 56, "range": [11, 66], "drawn": False}
    ]


@pytest.mark.parametrize("text", ["=1+1", "+1 sword", "-2", "@SUM(A1)", "\t=1", " =1", "a;=1+1"])
@pytest.mark.parametrize("delimiter", ",;")
def test_no_exported_cell_can_act_as_a_formula(text, delimiter):
    written = FORMATS["csv"].write([Table(text, "1d1", (Row(1, 1, text),))]).decode("utf-8-sig")

    cells = [cell for row in csv.reader(io.StringIO(written), delimiter=delimiter) for cell in row]

    assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))] == []
