import pytest

from rules.simple.characteristics import (
    Characteristics,
    Derived,
    base_defense,
    derive,
    maximum_hit_points,
    read_skill,
)
from tests.rules.cast import BOOK, house


def test_halves_round_up_even_to_an_odd_number():
    assert derive(Characteristics(35, 15, 10, 12, 9, 11), BOOK) == Derived(3, 3, 9, 20, 11)


def test_less_than_a_half_rounds_down_but_leaves_a_hit_point():
    assert derive(Characteristics(7, 2, 2, 10, 0, 0), BOOK) == Derived(0, 1, 14, 0, 0)


def test_a_blank_score_leaves_blank_only_what_needs_it():
    assert derive(Characteristics(size=10, constitution=11), BOOK) == Derived(None, 2, None, None, None)


def test_the_gm_may_change_the_divisor_or_the_maximum():
    derived = derive(Characteristics(size=10, constitution=11), house(hit_point_divisor=3))

    assert (maximum_hit_points(derived, BOOK), maximum_hit_points(derived, BOOK, own=12)) == (7, 12)


def test_a_character_without_scores_can_still_fight():
    blank = derive(Characteristics(), BOOK)

    assert (maximum_hit_points(blank, BOOK), base_defense(blank, BOOK)) == (8, 7)


@pytest.mark.parametrize(("text", "points"), [("7", 7), ("+7", 7), ("−1", -1), ("37%", 7), (" 38 % ", 8)])
def test_a_skill_is_points_or_a_percentage(text, points):
    assert read_skill(text, BOOK) == points


@pytest.mark.parametrize("text", ["", "%", "seven", "7.5", "9" * 5000])
def test_other_text_is_no_skill(text):
    with pytest.raises(ValueError, match="such as 35%"):
        read_skill(text, BOOK)


def test_a_negative_score_is_refused_by_name():
    with pytest.raises(ValueError, match="SIZ must be"):
        derive(Characteristics(size=-1), BOOK)
