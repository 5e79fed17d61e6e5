from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.adventuring.gametime import YEAR, read_span, span, stamp


@pytest.mark.parametrize(
    "typed",
    ["90", "+90", "1h30", "1H 30M", "1:30", "1.5 hours", "1,5 h", "1 hour and 30 minutes", "1\u00a0h 30"],
)
def test_an_hour_and_a_half_as_people_type_it(typed):
    assert read_span(typed) == 90


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "not a length"),
        ("2d6", "not a length"),
        ("1 30", "not a length"),
        ("1,000", "not a length"),
        ("3 turns", "not a length"),
        ("-5", "negative"),
        ("1.5", "whole number"),
        ("53 weeks", "a year"),
        ("9" * 5000, "at most 60"),
    ],
)
def test_what_is_no_length_of_time_is_refused_with_its_cause(typed, cause):
    with pytest.raises(ValueError, match=cause):
        read_span(typed)


@given(st.integers(0, YEAR))
def test_a_written_span_reads_back(minutes):
    assert read_span(span(minutes, exact=True)) == minutes


@given(st.text("0123456789hdm:,. -²", max_size=12))
def test_any_text_gives_minutes_or_a_refusal(typed):
    with suppress(ValueError):
        assert 0 <= read_span(typed) <= YEAR


def test_the_clock_begins_on_day_one():
    assert (stamp(0), stamp(2 * 1440 + 14 * 60)) == ("Day 1 · 00:00", "Day 3 · 14:00")
