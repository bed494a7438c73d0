"""A tournament's standings, as rows for the list of players."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from bj_tui.game.money import Cents
from bj_tui.game.position import Phase
from bj_tui.services.view import Standing, TournamentState, View
from bj_tui.ui.art.canvas import Span, money_ink, width_of
from bj_tui.ui.art.hands import Label
from bj_tui.ui.art.plots import bar
from bj_tui.ui.entrant_colours import entrant_ink
from bj_tui.ui.steady_text import shortened, steady
from bj_tui.ui.widgets.hand_rows import Row, RowWriter
from bj_tui.wording import tournament as words
from bj_tui.wording.language import _, pgettext
from bj_tui.wording.numbers import money, percent, unspaced

_GAP: Span = (" ", "foreground")
_INDENT: Label = (("   ", "foreground"),)  # under a name
_FIRST = "●"  # marks who bets first
_LEAST_NAME, _LONGEST_NAME_ON_FELT = 6, 8


class Chance(NamedTuple):
    """A move or a bet of the last round, and how often it would finish first."""

    name: str
    share: float
    figure: str  # the share, as it is written


class Standings(NamedTuple):
    """Writes the standings of one view. `with_cards` is false once the felt has been cleared."""

    view: View
    tournament: TournamentState
    with_cards: bool
    chances: Sequence[Chance] = ()

    def panel_rows(self, writer: RowWriter, height: float) -> list[Row]:
        """Return the rows beside the felt: three for each entrant, and more only for a split.

        Between rounds, the last round's cards give way if the rows would not fit.
        """
        rows = list(self._panel_rows(writer))
        is_between_rounds = self.view.position.phase is Phase.BETTING and not self.view.event
        if is_between_rounds and len(rows) - rows.count(Row()) > height:
            return list(self._replace(with_cards=False)._panel_rows(writer))
        return rows

    def _panel_rows(self, writer: RowWriter) -> Iterator[Row]:
        indented = writer._replace(width=writer.width - width_of(_INDENT), repeats_bet=False)
        for standing in self.tournament.by_place:
            yield self._heading(standing, writer)
            rows = [row.after(_INDENT) for row in indented.seat(self._seat(standing))]
            if standing.entrant == self.tournament.own_entrant and len(rows) == 1:
                rows = []  # the felt shows all that it would
            if note := self._note(standing, writer.width, writer.muted):
                rows.append(Row(right=note))
            yield from (*rows, *[Row()] * (2 - len(rows)))
        if self.chances:
            yield from chance_rows(self.chances, writer.width)

    def felt_rows(self, writer: RowWriter) -> Iterator[Row]:
        """Yield the rows on a phone's felt: one for each entrant, and more only for a split."""
        standings = self.tournament.by_place
        names = max(cell_len(steady(self._name(each))) for each in standings)
        names = min(names, _LONGEST_NAME_ON_FELT)
        amounts = max(len(unspaced(money(each.chips))) for each in standings)
        for standing in standings:
            mark: Span = (_FIRST if self._is_first(standing) else " ", "foreground")
            title = (*self._title(standing, names, writer.muted), mark)
            chips = unspaced(money(standing.chips)).rjust(amounts + names + 5 - width_of(title))
            start: Label = (*title, (f"{chips} ", "bold foreground"))
            rest = writer._replace(width=writer.width - width_of(start), repeats_bet=False)
            for row in self._beside_name(standing, rest):
                yield row.after(start)
                start = ((" " * width_of(start), "foreground"),)

    def _beside_name(self, standing: Standing, writer: RowWriter) -> list[Row]:
        position, seat = self.view.position, self._seat(standing)
        note = self._note(standing, writer.width, writer.muted)
        if seat is None or standing.entrant == self.tournament.own_entrant:
            return [Row(right=note)]  # the player's own cards are on the felt
        if position.phase is not Phase.BETTING or self.view.event or not note:
            return [row for index in writer.hands_at(seat) for row in writer.hand(index)]
        net = sum(position.hands[index].whole_net for index in writer.hands_at(seat))
        row = Row(((unspaced(money(net, signed=True)), money_ink(net)),), note)
        return [row if net and row.fits(writer.width) else Row(right=note)]

    def _heading(self, standing: Standing, writer: RowWriter) -> Row:
        chips: Label = ((money(standing.chips), "bold foreground"),)
        room = writer.width - width_of((*_INDENT, _GAP, *chips))
        name = min(cell_len(self._name(standing)), _LEAST_NAME)
        fitting = (each for each in self._statuses(standing) if name + len(each) <= room)
        status = next(fitting, "")
        title = self._title(standing, room - len(status), writer.muted)
        return Row((*title, (status, writer.muted)), chips)

    def _title(self, standing: Standing, width: int, muted: str) -> Label:
        """Return a mark for whose turn it is, the place and the name."""
        tournament, position = self.tournament, self.view.position
        playing = None if position.active is None else position.hand.owner
        has_turn = standing.entrant in (playing, None if self.view.event else tournament.to_bet)
        return (
            ("▶" if has_turn else " ", "bold accent"),
            (f"{standing.place} ", muted),
            (shortened(self._name(standing), width), f"bold {entrant_ink(tournament, standing)}"),
        )

    def _statuses(self, standing: Standing) -> list[str]:
        """Return the ways to say what is special about an entrant, the fullest first."""
        players = self.view.shared.players if self.view.shared else ()
        player = next((each for each in players if each.player_id == standing.player_id), None)
        mark = _FIRST * self._is_first(standing)
        if players and standing.player_id is not None and not (player and player.is_present):
            return [f"{mark} {_('away')}", mark]  # also one who has left, or was removed
        if player and player.is_idle:
            return [f"{mark} {_('idle')}", mark]
        if mark:
            is_own = standing.entrant == self.tournament.own_entrant
            verb = pgettext("you", "start") if is_own else pgettext("entrant", "starts")
            return [f"{mark} {verb}", mark]
        return []

    def _note(self, standing: Standing, width: int, muted: str) -> Label:
        """Return what there is to say besides an entrant's cards, in the fullest form that fits."""
        notes = self._notes(standing, muted)
        return next((note for note in notes if width_of(note) <= width), ())

    def _notes(self, standing: Standing, muted: str) -> list[Label]:
        view, tournament = self.view, self.tournament
        if standing.out_in_round is not None:
            when = _("out in round {number}").format(number=standing.out_in_round)
            return [((when, muted),), ((pgettext("entrant", "out"), muted),)]
        if standing.entrant == tournament.own_entrant and (stakes := words.stakes(view)):
            return _stakes(*stakes, muted)
        if view.event or view.position.phase is not Phase.BETTING or tournament.scoreboard.is_over:
            return [] if self._seat(standing) is not None else self._bet(standing, muted)
        if standing.entrant == tournament.to_bet:
            return [((_("is betting…"), "accent"),)]
        return self._bet(standing, muted) or [((_("yet to bet"), muted),)]

    def _bet(self, standing: Standing, muted: str) -> list[Label]:
        if not standing.bet or self.tournament.scoreboard.is_over:
            return []
        amount: Span = (money(standing.bet), "bold foreground")
        return [((f"{pgettext('entrant', 'bets')} ", muted), amount), (amount,)]

    def _name(self, standing: Standing) -> str:
        return words.entrant_name(self.tournament, standing)

    def _is_first(self, standing: Standing) -> bool:
        scoreboard = self.tournament.scoreboard
        return not scoreboard.is_over and scoreboard.order[0] == standing.entrant

    def _seat(self, standing: Standing) -> int | None:
        own, scoreboard = self.tournament.own, self.tournament.scoreboard
        # Once a player who is alone is out, the rest is played unseen, and the cards are old.
        last_seen = own and own.out_in_round if self.tournament.level else None
        are_cards_fresh = self.with_cards and last_seen in (None, scoreboard.played)
        hands = self.view.position.hands if are_cards_fresh else ()
        return next((hand.seat for hand in hands if hand.owner == standing.entrant), None)


def _stakes(won: Cents, lost: Cents, muted: str) -> list[Label]:
    """Return the ways to show what a win and a loss would leave, the fullest first."""
    up, down = unspaced(money(won)), unspaced(money(lost))
    label = _("You'd have")
    forms = (f"{label} ", up, down), ("", up, down), ("", up.strip("$"), down.strip("$"))
    return [
        ((f"{start}▲", muted), (high, "success"), (" ▼", muted), (low, "error"))
        for start, high, low in forms
    ]


def chance_rows(chances: Sequence[Chance], width: int) -> Iterator[Row]:
    """Yield a title, and a bar for each move or bet. The first is the best."""
    yield Row(((_("Estimated chance to win"), "bold accent"),))
    names = max(cell_len(each.name) for each in chances) + 1
    longest = max(each.share for each in chances) or 1
    for index, (name, share, figure) in enumerate(chances):
        is_best = index == 0
        ink = "bold foreground" if is_best else "muted"
        length = bar(share / longest, width - names - len(percent(1)) - 2)
        left = ("▶" if is_best else " ", "bold accent"), (name.ljust(names), ink), (length, "info")
        yield Row(left, ((figure, ink),))
