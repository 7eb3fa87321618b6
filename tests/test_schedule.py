"""Deadlines, reminders and advancing by itself, which the front ends share."""

from datetime import UTC, datetime, timedelta

import pytest

from rulewright import Game, InputError, SavedGame
from rulewright.schedule import (
    Schedule,
    advance_if_due,
    deadline_of,
    next_check,
    set_schedule,
    take_nudge,
)

DAWN = datetime(2027, 1, 4, 12, tzinfo=UTC)


def after(hours):
    return DAWN + timedelta(hours=hours)


@pytest.fixture
def town(tmp_path):
    game = Game.new("mafia", players=5, seed=1, options={"day_hours": 48}, at=DAWN)
    with SavedGame.create(tmp_path / "town.game", game) as saved:
        yield saved


def test_those_who_owe_a_vote_are_reminded_once_unless_they_are_away(town):
    ana, bo, *others = town.game.players
    town.act(ana, f"vote {bo}", at=after(1))
    town.act(bo, "vla", at=after(2))
    assert next_check(town, after(2)) == after(42)
    assert take_nudge(town, after(41), "chat") is None
    assert take_nudge(town, after(42), "chat") == (after(48), False, others)
    assert take_nudge(town, after(43), "chat") is None
    assert take_nudge(town, after(43), "web")
    # After a long stop, only the last reminder is still worth giving.
    assert take_nudge(town, after(50), "chat").has_passed
    assert (take_nudge(town, after(50), "chat"), next_check(town, after(50))) == (None, None)


def test_nothing_advances_unless_the_gm_has_asked(town):
    assert advance_if_due(town, after(100)) is None


def test_two_programs_advance_once_and_an_undo_stands(town):
    set_schedule(town, Schedule(advance=True))
    assert advance_if_due(town, after(47)) is None
    with SavedGame.open(town.path, write=True) as other:
        assert advance_if_due(town, after(48)).opened_round
        assert advance_if_due(other, after(48)) is None
    assert deadline_of(town) == after(48 + 24)  # The book gives a night no length.
    town.undo()
    assert advance_if_due(town, after(49)) is None


def test_a_game_with_no_deadlines_has_the_gms_hours(tmp_path):
    with SavedGame.create(tmp_path / "g", Game.new("mas-arena", players=3, at=DAWN)) as saved:
        assert deadline_of(saved) is None
        set_schedule(saved, Schedule(hours=10))
        saved.act(saved.game.players[0], "block", at=after(3))
        assert deadline_of(saved) == after(10)
        with pytest.raises(InputError, match="more than 0"):
            set_schedule(saved, Schedule(hours=-1))
