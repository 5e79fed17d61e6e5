import pytest

from rules.adventurer import Adventurer
from rules.adventuring.fatigue import endurance, next_save, time_out_cold
from tests.rules.cast import ANYONE, BOOK, ill, rolls


def test_toughness_lengthens_the_first_interval_and_each_later_one():
    assert endurance(Adventurer(toughness=2), BOOK, rolls(4, 3)).minutes == 9
    assert endurance(Adventurer(toughness=2, fatigue=1), BOOK, rolls(3)).minutes == 5


def test_an_interval_is_a_minute_even_when_disease_makes_toughness_negative():
    assert endurance(ill(5, 20), BOOK, rolls(1, 1)).minutes == 1


def test_penalties_never_touch_duration_dice():
    assert endurance(ill(9, 11, fatigue=3), BOOK, rolls(3)).minutes == 3
    assert time_out_cold(BOOK, rolls(2)).minutes == 120


def test_the_first_penalty_needs_no_save():
    assert next_save(ANYONE, BOOK) is None


@pytest.mark.parametrize(("face", "stays_up"), [(14, False), (15, True)])
def test_the_second_needs_a_save_that_counts_the_new_penalty(face, stays_up):
    assert next_save(Adventurer(fatigue=1), BOOK).roll(rolls(face)).success == stays_up
