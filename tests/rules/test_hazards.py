from fractions import Fraction

import pytest

from rules.adventurer import Adventurer
from rules.adventuring.climbing import climb, climbing_move
from rules.adventuring.falling import damage_bonus, fall
from rules.adventuring.jumping import Way, jump, reach
from rules.adventuring.swimming import drowning_save, survival_odds, swimming_move
from rules.adventuring.wounds import condition_of, land
from tests.rules.cast import ANYONE, BOOK, ill, named, of_race, rolls, row

SWIMMER = Adventurer(skills={"Swim": 1}, toughness=2)


def surfaces(*keys):
    return [row("climb_surfaces", key) for key in keys]


@pytest.mark.parametrize(("feet", "bonus"), [(0, 0), (1, 0), (10, 0), (11, 1), (20, 1), (21, 2), (30, 2)])
def test_a_fall_adds_one_for_each_ten_feet_after_the_first(feet, bonus):
    assert damage_bonus(feet) == bonus


def test_a_save_cancels_the_bonus_and_leaves_the_base():
    drop = fall(ANYONE, 30, BOOK)

    assert drop.roll(rolls(13, 3)).damage == 3
    assert drop.roll(rolls(), given=12, given_damage=3).damage == 5
    assert drop.mean_damage == Fraction(5, 2) + 2 * Fraction(3, 5)
    assert fall(ANYONE, 10, BOOK).roll(rolls(4)).save is None


def test_slow_fall_needs_something_to_grab_and_the_means_to_grab_it():
    skills = {"Slow Fall": 3}

    assert fall(Adventurer(skills=skills), 20, BOOK, can_grab=True).save.bonus == 3
    assert fall(Adventurer(skills=skills), 20, BOOK).save.bonus == 0
    assert fall(ill(12, skills=skills), 20, BOOK, can_grab=True).save.bonus == 0


@pytest.mark.parametrize(("feet", "stretches"), [(1, 1), (20, 1), (21, 2), (40, 2), (41, 3)])
def test_a_climb_takes_a_check_for_each_twenty_feet_or_part(feet, stretches):
    assert climb(ANYONE, feet, BOOK).odds == Fraction(11, 20) ** stretches


@pytest.mark.parametrize(
    ("faces", "up", "down"), [([9], 20, 50), ([10, 9], 40, 30), ([10, 10, 9], 50, 10), ([10] * 3, None, None)]
)
def test_a_climber_falls_from_the_top_of_the_failed_stretch(faces, up, down):
    assert climb(ANYONE, 50, BOOK).roll(rolls(*faces)).fell_from == up
    assert climb(ANYONE, 50, BOOK, down=True).roll(rolls(), faces).fell_from == down


def test_aids_and_surfaces_add_up_but_a_hook_replaces_the_rope():
    wall = climb(ANYONE, 20, BOOK, BOOK.climb_aids.values(), surfaces("straight", "ice", "ledges"))

    assert dict(named(wall.check.modifiers)) == {
        "Rope and hook": 2,
        "Spikes": 1,
        "Straight wall": -2,
        "Ice": -1,
        "Ledges": 1,
    }


@pytest.mark.parametrize(("move", "half"), [(0, 0), (1, 1), (5, 2), (6, 3)])
def test_climbers_and_poor_swimmers_go_at_half_move(move, half):
    assert climbing_move(move, BOOK) == swimming_move(ANYONE, move, BOOK) == half


def test_a_dive_counts_before_halving():
    assert swimming_move(ANYONE, 6, BOOK, diving=True) == 4
    assert swimming_move(SWIMMER, 6, BOOK, diving=True) == 8
    assert swimming_move(SWIMMER, 0, BOOK, diving=True) == 0


def test_reach_follows_level_and_height():
    assert reach(ANYONE, Way.ACROSS, BOOK) == 11
    assert reach(Adventurer(height=72), Way.UP, BOOK) == 9
    assert reach(of_race("halfling"), Way.UP, BOOK) == Fraction(9, 2)


@pytest.mark.parametrize(("race", "bonus"), [("human", 1), ("halfling", 0), ("dwarf", -1), ("gnome", -1)])
def test_a_jump_is_a_swift_check_that_the_short_find_harder(race, bonus):
    assert jump(of_race(race, swift=1), Way.ACROSS, 11, BOOK).odds == Fraction(11 + bonus, 20)


def test_a_missed_jump_falls_the_right_height():
    assert jump(ANYONE, Way.ACROSS, 8, BOOK, drop=30).roll(rolls(9)).fell_from == 30
    assert jump(ANYONE, Way.ACROSS, 8, BOOK, drop=30).roll(rolls(10)).fell_from is None
    assert jump(ANYONE, Way.ACROSS, 8, BOOK).roll(rolls(9)).fell_from is None
    assert jump(ANYONE, Way.UP, 8, BOOK, drop=5).roll(rolls(9)).fell_from == 13


def test_a_leap_wounds_on_fifty_or_under():
    wound = land(BOOK, rolls(50, 2)).wound.row

    assert (wound.name, condition_of(wound).move_change) == ("Turned ankle", -1)
    assert land(BOOK, rolls(51)).wound is None
    assert condition_of(row("light_wounds", "split-brow")) is None


def test_drowning_saves_begin_as_the_breath_ends_and_grow_harder():
    def bonuses(who):
        return [save and save.bonus for save in (drowning_save(who, minute, BOOK) for minute in range(1, 5))]

    assert bonuses(ANYONE) == [None, 0, -1, -2]
    assert bonuses(SWIMMER) == [None, None, 3, 2]


def test_the_odds_of_surviving_under_water():
    assert [survival_odds(ANYONE, minutes, BOOK) for minutes in (1, 2, 3)] == [
        1,
        Fraction(2, 5),
        Fraction(7, 50),
    ]
    assert survival_odds(ANYONE, 1, BOOK, already_under=2) == Fraction(7, 20)


@pytest.mark.parametrize(
    ("nonsense", "cause"),
    [
        (lambda: damage_bonus(-1), "height"),
        (lambda: fall(ANYONE, 0, BOOK), "height"),
        (lambda: climb(ANYONE, 10_001, BOOK), "10,000"),
        (lambda: climb(ill(12), 20, BOOK), "Wren is immobilized and cannot climb"),
        (lambda: climb(ANYONE, 20, BOOK, surfaces=surfaces("smooth", "rough")), "both"),
        (lambda: climb(ANYONE, 20, BOOK, surfaces=surfaces("straight", "sloped")), "both"),
        (lambda: climb(ANYONE, 20, BOOK).roll(rolls(), [5, 5]), "only 1"),
        (lambda: climb(ANYONE, 40, BOOK).roll(rolls(), [2, 21]), "cannot give 21"),
        (lambda: jump(ANYONE, Way.ACROSS, 12, BOOK), "at most 11 feet"),
        (lambda: jump(ANYONE, Way.UP, 9, BOOK), "at most 8.5 feet"),
        (lambda: jump(ANYONE, Way.UP, 2, BOOK, drop=-1), "drop"),
        (lambda: survival_odds(ANYONE, -1, BOOK), "minutes"),
    ],
)
def test_nonsense_is_refused_with_its_cause(nonsense, cause):
    with pytest.raises(ValueError, match=cause):
        nonsense()
