from dataclasses import astuple

import icepool
import pytest

from rules.simple import force
from rules.simple.force import Force, award, cost_to_rise, item_bonus, spend_levels, spend_will
from tests.rules.cast import BOOK, house, rolls


def test_each_level_costs_one_more_even_past_the_table():
    assert [cost_to_rise(level, BOOK) for level in range(14)] == list(range(1, 15))


def test_an_award_buys_every_level_that_it_covers_and_each_brings_will():
    assert award(Force(will=10), 3, BOOK) == Force(level=2, points=0, will=16, will_owed=4)
    assert award(Force(will=10), 2, BOOK) == Force(level=1, points=1, will=13, will_owed=2)


def test_a_loss_leaves_a_debt_and_takes_no_level():
    assert award(Force(level=2, points=1), -2, BOOK) == Force(level=2, points=-1)


def test_force_six_less_three_needs_four_points_to_rise():
    bonded = spend_levels(Force(level=6), 3)
    nearly = award(bonded, 3, BOOK)

    assert (bonded.level, nearly.level, award(nearly, 1, BOOK).level) == (3, 3, 4)


def test_banked_points_buy_levels_only_at_the_next_award():
    bonded = spend_levels(Force(level=6, points=5), 3)

    assert bonded == Force(level=3, points=5)
    assert award(bonded, 0, BOOK).level == 4


def test_spending_will_pays_what_is_owed():
    assert spend_will(Force(will=13, will_owed=2), 1) == Force(will=12, will_owed=1)
    assert spend_will(Force(will=13, will_owed=2), 3) == Force(will=10)


@pytest.mark.parametrize(
    ("kind", "bonuses"), [("matched", [-2, -2, 2, 2]), ("capped", [0, 1, 2, 2]), ("unbounded", [0, 1, 2, 3])]
)
def test_boots_of_force_two(kind, bonuses):
    assert [item_bonus(kind, wielder, 2) for wielder in range(4)] == bonuses


def test_force_adds_to_will_in_a_contest():
    assert force.contest(Force(level=2, will=10).contest_bonus, 13, BOOK, rolls(8), other_given=7).margin == 0


@pytest.mark.parametrize("edge", [-25, -3, 0, 1, 19])
@pytest.mark.parametrize(("formula", "die"), [("1d20", icepool.d20), ("3d6", 3 @ icepool.d6)])
def test_contest_odds_agree_with_icepool(edge, formula, die):
    signs = (die + edge - die).sign()
    odds = force.contest_odds(10 + edge, 10, house(contest_dice=formula))

    assert astuple(odds) == tuple(signs.probability(sign) for sign in (1, 0, -1))


@pytest.mark.parametrize(
    ("nonsense", "cause"),
    [
        (lambda: award(Force(), 4, BOOK), "-2 to 3"),
        (lambda: award(Force(), -3, BOOK), "-2 to 3"),
        (lambda: spend_levels(Force(level=2), 3), "only 2"),
        (lambda: spend_will(Force(will=2), 0), "at least 1"),
        (lambda: item_bonus("cursed", 1, 1), "matched, capped or unbounded"),
        (lambda: item_bonus("capped", -1, 1), "negative"),
    ],
)
def test_nonsense_is_refused_with_its_cause(nonsense, cause):
    with pytest.raises(ValueError, match=cause):
        nonsense()
