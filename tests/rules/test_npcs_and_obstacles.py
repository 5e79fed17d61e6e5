from dataclasses import replace

import pytest

from rules.adventuring.npcs import roll_kind, suggest_name
from rules.adventuring.obstacles import roll_obstacle, suggested_door_method, suggested_target
from rules.book import NpcName, Procedure
from tests.rules.cast import BOOK, rolls, row


def test_each_face_of_a_d20_is_one_kind_of_npc():
    assert [roll_kind(BOOK, rolls(face)).row for face in range(1, 21)] == list(BOOK.npc_kinds.values())


def test_a_suggested_name_is_never_taken():
    book = replace(BOOK, npc_names={1: NpcName(1, "", "Ada Reed"), 2: NpcName(2, "", "Bo Tarn")})
    taken = ["ADA REED"]
    for _ in range(5):
        taken.append(suggest_name(book, lambda sides: 1, taken))

    assert taken[1:] == ["Bo Tarn", "Ada Tarn", "Bo Reed", "Stranger 1", "Stranger 2"]


def test_no_obstacle_repeats_until_all_have_come_up():
    seen, met = {9999}, []
    for _ in range(70):
        drawn = roll_obstacle(BOOK, lambda sides: 1, seen)
        seen = drawn.seen
        met.append(drawn.obstacle.id)

    assert met == [*BOOK.obstacles, 1]
    assert seen == {1}


def test_a_real_die_counts_down_the_whole_list():
    assert roll_obstacle(BOOK, rolls(), {1, 2}, given=69).obstacle.name == "The watch post"


def test_an_empty_list_is_named():
    with pytest.raises(ValueError, match="no obstacles"):
        roll_obstacle(replace(BOOK, obstacles={}), rolls())


def test_an_obstacle_opens_ready_to_roll():
    doors = [obstacle for obstacle in BOOK.obstacles.values() if obstacle.procedure == Procedure.DOOR]

    assert {suggested_door_method(door.skill, BOOK).name for door in doors} == {"Pick the lock", "Kick"}
    assert suggested_target(row("obstacles", "twenty-locks"), BOOK) == 20
    assert suggested_target(row("obstacles", "the-winding-stair"), BOOK) == 13
