"""Figures that the table shows about a session's past: its last rounds, records and last run."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from bj_tui.game.hand import Outcome
from bj_tui.game.money import Cents
from bj_tui.game.seats import PlayerId
from bj_tui.services.context import Context
from bj_tui.services.history import attended_rounds
from bj_tui.services.sessions import find_session
from bj_tui.storage.grades import Grades
from bj_tui.storage.round_records import Round
from bj_tui.storage.rows import SavedSession
from bj_tui.storage.saves import Saves

_LAST_ROUNDS = 10
_MOST_READ = 2000  # rounds; reading more would hold up the table
_PAGE = 100

Ending = Literal["blackjack", "win", "push", "lose"]


class Highlights(NamedTuple):
    """How the last rounds ended, the oldest first, and the session's records."""

    last_rounds: tuple[Ending, ...] = ()
    best_win: Cents = 0
    peak: Cents = 0

    def after(
        self, net: Cents, bankroll: Cents, outcomes: Sequence[Outcome | None]
    ) -> "Highlights":
        """Return the highlights after one more round."""
        ending: Ending = "win" if net > 0 else "lose" if net < 0 else "push"
        if net > 0 and Outcome.BLACKJACK in outcomes:
            ending = "blackjack"
        last_rounds = (*self.last_rounds, ending)[-_LAST_ROUNDS:]
        return Highlights(last_rounds, max(self.best_win, net), max(self.peak, bankroll))


class BuyInRun(NamedTuple):
    """How long the last buy-in lasted, and the most that it grew to."""

    rounds: int
    peak: Cents


def load_highlights(context: Context, session: str, player_id: PlayerId) -> Highlights:
    """Return a player's highlights, from the graded rounds in the cache and the newest others."""
    saved = find_session(context.saves, session, player_id)
    tally = Grades(context.cache).tally(saved)
    wanted = min(max(saved.state.rounds - tally.newest, _LAST_ROUNDS), _MOST_READ)
    highlights = Highlights((), tally.bests.best_win, tally.bests.peak_bankroll)
    for round, owner in reversed([*islice(_newest_first(context.saves, saved), wanted)]):
        if (share := round.share(owner)).hands:
            outcomes = [hand.outcome for hand in share.hands]
            highlights = highlights.after(share.net_cents, share.bankroll_cents, outcomes)
    return highlights


def load_last_run(saves: Saves, session: str, player_id: PlayerId) -> BuyInRun | None:
    """Return the player's run since they last bought in, or None if it is too long to read now."""
    saved = find_session(saves, session, player_id)
    run = BuyInRun(0, saved.state.setup.buy_in_cents)
    for read, (round, owner) in enumerate(_newest_first(saves, saved)):
        if read == _MOST_READ:
            return None
        share = round.share(owner)
        run = BuyInRun(run.rounds + bool(share.hands), max(run.peak, share.bankroll_cents))
        if round.people[owner].rebuy_at:
            break
    return run


def _newest_first(saves: Saves, saved: SavedSession) -> Iterator[tuple[Round, int]]:
    for last in range(saved.state.rounds, 0, -_PAGE):
        page = saves.page(saved, max(last - _PAGE, 0), min(last, _PAGE))
        rounds = (each for each in reversed(page) if each.number <= last and not each.is_tournament)
        yield from attended_rounds(saved, rounds)
