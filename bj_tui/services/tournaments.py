"""Tournaments against the computer: starting one, resuming one, and the player's record."""

from contextlib import suppress
from typing import NamedTuple

from bj_tui.game.seats import FIRST_PLAYER
from bj_tui.game.tournament import DEFAULT_ROUNDS, Level
from bj_tui.parsing.names import checked_name, unused_name
from bj_tui.refusal import Cause, Reason, Refusal
from bj_tui.services.context import Context
from bj_tui.services.rounds import House, TableState
from bj_tui.services.sessions import NO_OPTIONS, SessionOptions, Sessions, new_state
from bj_tui.services.table import TableService
from bj_tui.services.tournament_play import start_tournament
from bj_tui.storage.rows import SavedSession
from bj_tui.storage.tournament_records import Tournament


class LevelRecord(NamedTuple):
    """The player's finished tournaments at one level."""

    played: int = 0
    cups: int = 0  # first places, shared ones included
    unaided_cups: int = 0  # those of them won without a hint or the coach


class Unfinished(NamedTuple):
    """The tournament that `Tournaments.open` would resume."""

    level: Level
    round: int
    rounds: int


class TournamentRecord(NamedTuple):
    """All that the player has done in tournaments against the computer."""

    levels: dict[Level, LevelRecord]  # has every level
    unfinished: Unfinished | None

    @property
    def next_level(self) -> Level:
        """The easiest level at which the player has no cup yet, or else the hardest."""
        return next((level for level, each in self.levels.items() if not each.cups), Level.FINAL)


class Tournaments:
    """Opens tournaments against the computer. Each is a session of its own."""

    def __init__(self, context: Context) -> None:
        self._context, self._saves, self._sessions = context, context.saves, Sessions(context)

    def open(
        self,
        level: Level | None = None,
        rounds: int | None = None,
        options: SessionOptions = NO_OPTIONS,
        name: str | None = None,
    ) -> TableService:
        """Resume the last unfinished tournament that fits what is asked, or else start one.

        With a name, resume that session or start it. Refuse if it is not what is asked.
        """
        if options.computers:
            raise Refusal(Reason.NOT_IN_TOURNAMENT, Cause.OWN_OPPONENTS)
        if name is None:
            for saved in self._unfinished():
                with suppress(Refusal):
                    self._check_fits(saved, level, rounds, options)
                    break
            else:
                return self.start(level, rounds, options)
        elif found := self._saves.find(checked_name(name)):
            self._check_fits(saved := found, level, rounds, options)
        else:
            return self.start(level, rounds, options, checked_name(name))
        return self._sessions.resume(saved.name)

    def start(
        self,
        level: Level | None = None,
        rounds: int | None = None,
        options: SessionOptions = NO_OPTIONS,
        name: str | None = None,
    ) -> TableService:
        """Start a new tournament. By default it is an Open, of 15 rounds."""
        context, now = self._context, self._context.clock.now()
        state = start_tournament(
            TableState.load(new_state(context.preferences, options)),
            [FIRST_PLAYER],
            rounds or DEFAULT_ROUNDS,
            House(now, context.strategy.chart),
            level or Level.OPEN,
        )
        name = name or unused_name(f"tournament-{now.astimezone().date()}", self._saves.names())
        return self._sessions.resume(self._saves.create(name, state.session).name)

    def record(self) -> TournamentRecord:
        """Return the cups and the record, which are worked out from the saved tournaments."""
        levels, unfinished = dict.fromkeys(Level, LevelRecord()), None
        for saved, tournament in self._saved():
            level, scoreboard = tournament.level, tournament.scoreboard(saved.state.setup.rules)
            own = tournament.entrant_of(FIRST_PLAYER)
            assert level is not None
            assert own is not None
            if scoreboard.is_over:
                played, cups, unaided = levels[level]
                has_won = scoreboard.places[own] == 1
                is_unaided = has_won and not tournament.entrants[own].is_helped
                levels[level] = LevelRecord(played + 1, cups + has_won, unaided + is_unaided)
            elif unfinished is None:
                unfinished = Unfinished(level, scoreboard.round, scoreboard.rounds)
        return TournamentRecord(levels, unfinished)

    def _saved(self) -> list[tuple[SavedSession, Tournament]]:
        """Return each tournament with its session, the one played last first."""
        sessions = self._sessions.solo_sessions()
        return [(saved, saved.state.tournament) for saved in sessions if saved.state.tournament]

    def _unfinished(self) -> list[SavedSession]:
        return [saved for saved, _tournament in self._saved() if not saved.state.is_over]

    def _check_fits(
        self, saved: SavedSession, level: Level | None, rounds: int | None, options: SessionOptions
    ) -> None:
        tournament = saved.state.tournament
        if tournament is None or saved.state.is_shared:
            raise Refusal(Reason.SESSION_EXISTS, name=saved.name)
        own_options = (
            ("--level", tournament.level, level),
            ("--rounds", tournament.rounds, rounds),
        )
        self._sessions.check_options_match(saved.name, saved.state.setup, options, own_options)
