import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import dice
from rules.tables import Row, Table, TableError, coverage_faults, links, roll_table, row_odds
from tests.rules.test_dice import scripted


def table(formula, *rows, name="Loot", loose=False):
    return Table(name, formula, tuple(Row(*row) for row in rows), loose)


def among(*tables):
    return {table.name: table for table in tables}.get


@pytest.mark.parametrize(
    ("formula", "ranges", "faults"),
    [
        ("1d10", [(6, 10), (1, 4)], ["No row covers 5."]),
        ("1d10", [(1, 4), (4, 7)], ["More than one row covers 4.", "No row covers 8-10."]),
        ("2d6", [(1, 1), (2, 99)], ["The row 1 can never come up on 2d6."]),
        ("1d6", [(1, 6), (5, 2)], ["The row 5-2 runs backward."]),
        ("1d6-3", [(1, 3)], ["No row covers -2 to 0."]),
        ("d66", [(11, 16), (21, 66)], []),
        (
            "d66",
            [(11, 16), (17, 20), (31, 66)],
            ["The row 17-20 can never come up on d66.", "No row covers 21-26."],
        ),
        ("100d10000", [(100, 999_999)], ["No row covers 1000000."]),
    ],
)
def test_coverage_names_each_fault(formula, ranges, faults):
    assert coverage_faults(formula, ranges) == faults


def test_odds_follow_the_dice_and_not_the_width_of_a_row():
    assert row_odds(table("2d6", (2, 4, ""), (5, 7, ""), (8, 12, ""))) == [
        Fraction(n, 36) for n in (6, 15, 15)
    ]


@settings(derandomize=True, deadline=None)
@given(
    st.sampled_from(["1d6", "2d4", "1d6-3", "d3x2"]),
    st.lists(st.tuples(*[st.integers(-3, 9)] * 2), max_size=5),
)
def test_coverage_and_loose_odds_agree_with_trying_every_total(formula, ranges):
    chances = dice.distribution(formula)
    hits = [{total for total in chances if low <= total <= high} for low, high in ranges]
    any_row = sum(chances[total] for total in set().union(*hits)) or 1

    odds = row_odds(table(formula, *[(*pair, "") for pair in ranges], loose=True))

    assert odds == [Fraction(sum(chances[total] for total in hit)) / any_row for hit in hits]
    sound = all(hits) and sorted(total for hit in hits for total in hit) == list(chances)
    assert (coverage_faults(formula, ranges) == []) == sound


def test_dice_and_links_in_the_text_are_rolled_and_shown():
    gems = table("1d2", (1, 1, "opal"), (2, 2, "jade"), name="Gems")

    result = roll_table(table("1d4", (1, 4, "[[2d6]] gp and [[ Gems ]]")), scripted(3, 4, 5, 2), among(gems))

    assert result.text == "9 gp and jade"
    assert [(roll.formula, roll.faces) for roll in result.rolls] == [
        ("1d4", (3,)),
        ("2d6", (4, 5)),
        ("1d2", (2,)),
    ]


def test_links_are_whatever_is_not_dice():
    assert links("[[1d6]] [[Gems]], [[ Gems ]], [[ ]] and [[d6 curses]]") == ["Gems", "d6 curses"]


def test_a_link_to_no_table_keeps_its_name():
    result = roll_table(table("1", (1, 1, "Some [[Gems]]")), scripted(), among())

    assert (result.text, result.missing) == ("Some Gems", ("Gems",))


def test_a_loose_table_rolls_a_gap_again_and_gives_every_matching_row():
    result = roll_table(table("1d6", (1, 3, "rats"), (3, 3, "fleas"), loose=True), scripted(6, 3), among())

    assert (result.text, result.roll.total, len(result.rolls)) == ("rats; fleas", 3, 2)


def test_a_real_die_chooses_the_row():
    loot = table("1d6", (1, 3, "rats"), (4, 5, "gold"), loose=True)

    assert roll_table(loot, scripted(), among(), given=4).text == "gold"
    with pytest.raises(TableError, match="no row for 6"):
        roll_table(loot, scripted(), among(), given=6)
    with pytest.raises(TableError, match="1 to 6"):
        roll_table(loot, scripted(), among(), given=7)


@pytest.mark.parametrize(
    ("loot", "cause"),
    [
        (table("1", (1, 1, "[[Loot]]")), "10 tables deep"),
        (table("1", (1, 1, "[[1d6]]" * 1000)), "1,000 rolls"),
        (table("1d6", (7, 7, "never"), loose=True), "1,000 rolls"),
        (table("1d6", (2, 6, "gold")), "no row for 1"),
        (table("1", (1, 1, "[[Loot]]" + "x" * 60_000)), "100,000 characters"),
    ],
)
def test_a_roll_that_cannot_end_well_is_refused(loot, cause):
    with pytest.raises(TableError, match=cause):
        roll_table(loot, lambda sides: 1, among(loot))


def test_links_may_go_ten_deep():
    chain = [table("1", (1, 1, f"[[T{n + 1}]]" if n < 10 else "end"), name=f"T{n}") for n in range(11)]

    assert roll_table(chain[0], scripted(), among(*chain)).text == "end"


texts = st.lists(st.sampled_from(["[[A]]", "[[B]]", "[[C]]", "[[2d6]]", "[[", "]]", "x"]), max_size=5).map(
    "".join
)


@settings(derandomize=True, deadline=None)
@given(texts, texts, texts, st.integers())
def test_tables_that_link_to_each_other_end_within_the_limits(first, second, third, seed):
    a, b = table("1d2", (1, 1, first), (2, 2, second), name="A"), table("1", (1, 1, third), name="B")
    chance = random.Random(seed)
    try:
        result = roll_table(a, lambda sides: chance.randint(1, sides), among(a, b))
    except TableError:
        return
    assert len(result.rolls) <= 1000
    assert "[[A]]" not in result.text
