"""A tournament at the table: its start, its last round and its end, and a friend's proposal."""

from textual.message import Message

from bj_tui.game.events import Kind
from bj_tui.game.position import Phase
from bj_tui.keymap import Keys
from bj_tui.services.view import EMPTY_VIEW, TournamentState, View
from bj_tui.ui.input.keys import key_for
from bj_tui.ui.table.banter import Banter
from bj_tui.ui.table.notices import Lifetime, Topic, Urgency
from bj_tui.ui.table.part import TableChange, TablePart
from bj_tui.ui.widgets.text import Note
from bj_tui.wording import tournament as words
from bj_tui.wording.language import _

_TIME_TO_READ = 2.5  # seconds for which a round's result stays, before the last round or the end


class TournamentNews(TablePart):
    """Announces the turning points of a tournament, and lets the opponents speak."""

    class ClearFeltWanted(Message):
        """The last round's cards should give way to the betting circle."""

    class Ended(Message):
        """The tournament is over, and the player has had time to see its last hand."""

    def __init__(self, keys: Keys) -> None:
        super().__init__(classes="unseen")
        self._keys, self._banter = keys, Banter()

    def retranslate(self) -> None:
        """Put up the messages that follow from the view alone, in the language now in use."""
        self._show_proposal()
        if tournament := self.view.running_tournament:
            self._announce_round(tournament)
            self._tell_of_house_bet(tournament)
        elif finished := self.view.finished_tournament:  # perhaps while the player was away
            self._announce_result(finished)

    def watch_view(self, before: View, view: View) -> None:
        if before is EMPTY_VIEW:
            self.retranslate()
        elif before.proposal != view.proposal:
            self._show_proposal()

    async def before_showing(self, change: TableChange) -> None:
        if change.after.running_tournament and not change.before.running_tournament:
            self._banter = Banter()
            self.post_message(self.ClearFeltWanted())

    def after_showing(self, change: TableChange) -> None:
        before, after = change.before, change.after
        if tournament := after.running_tournament:
            if not before.running_tournament:
                self._announce_round(tournament)
            elif Kind.SETTLE in change.kinds:
                self._after_round(tournament, after)
            if Kind.BETS_DOWN in change.kinds or not _has_bet(before):
                self._tell_of_house_bet(tournament)
        elif before.running_tournament and after.tournament:
            self._announce_result(after.tournament)
            self._after_a_while(self.Ended())

    def _after_round(self, tournament: TournamentState, view: View) -> None:
        own, scoreboard = tournament.own, tournament.scoreboard
        if own and own.out_in_round == scoreboard.played:
            self._say(Note(body=_("You are out of chips. Stay and watch the rest.")))
        elif scoreboard.is_last_round:
            self._announce_round(tournament)
            self._after_a_while(self.ClearFeltWanted())
        elif remark := self._banter.remark_on(tournament, view.position):
            self._say(Note(f"{words.opponent_name(remark.speaker)}:", f"“{remark.words}”"))

    def _announce_round(self, tournament: TournamentState) -> None:
        scoreboard = tournament.scoreboard
        if tournament.own is None:
            self._say(Note(body=_("A tournament is on. You can play again when it is over.")))
        elif self.view.position.phase is not Phase.BETTING or tournament.own.bet:
            return
        elif scoreboard.is_last_round and tournament.own.out_in_round is None:
            key = key_for("hint", self._keys)
            tip = _("Click here, or press {key}, for your chances.").format(key=key)
            self._say(Note(_("Last round!"), tip, action="screen.hint"))
        elif not scoreboard.played:
            self._say(Note(body=words.terms(scoreboard.rounds, scoreboard.history[0][0])))

    def _announce_result(self, tournament: TournamentState) -> None:
        verdict = words.verdict(tournament)
        self._say(Note(verdict, _("Click here for the result."), action="app.open('result')"))

    def _tell_of_house_bet(self, tournament: TournamentState) -> None:
        if tournament.own and tournament.own.is_house_bet:
            self._say(Note(body=words.bet_made(tournament, tournament.own)))

    def _say(self, note: Note) -> None:
        self.tell(Topic.TOURNAMENT, note, Lifetime.ROUND)

    def _after_a_while(self, message: Message) -> None:
        """Post a message once the result has been read, unless another round is dealt first."""
        round = self.view.round

        def post_if_not_late() -> None:
            if self.view.round == round:
                self.post_message(message)

        self.set_timer(_TIME_TO_READ, post_if_not_late)

    def _show_proposal(self) -> None:
        """Show who has proposed or joined. The felt has the countdown."""
        note, proposal = Note(), self.view.proposal
        if proposal and proposal.has_accepted:
            note = Note(body=words.accepted_by(proposal))
        elif proposal:
            key = key_for("deal", self._keys)
            offer = _("Click here, or press {key}, to join.").format(key=key)
            note = Note(words.proposed(proposal), offer, action="app.open('tournament')")
        self.tell(Topic.PROPOSAL, note, Lifetime.TABLE, urgency=Urgency.CORRECTION)


def _has_bet(view: View) -> bool:
    return bool(view.tournament and view.tournament.own and view.tournament.own.bet)
