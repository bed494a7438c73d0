"""The coach in a tournament's last round, where it goes by the chance of finishing first."""

import asyncio
from collections.abc import Sequence

from textual import work
from textual.reactive import var

from bj_tui.game import chips
from bj_tui.game.position import Action
from bj_tui.services.coaching import Coaching, is_last_round_turn
from bj_tui.services.view import View
from bj_tui.tournament.advice import BetAdvice, LastRoundAdvice, MoveAdvice
from bj_tui.ui.dialogs import Confirm, InfoDialog
from bj_tui.ui.table.notices import Topic, Urgency
from bj_tui.ui.table.part import ChangeRequested, TablePart
from bj_tui.ui.widgets.standings import Chance
from bj_tui.ui.widgets.text import Note
from bj_tui.wording import last_round as words
from bj_tui.wording.fitting import MESSAGE_ROOM, first_that_fits
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money

_MIDDLE_CIRCLE = 1


class LastRoundCoach(TablePart):
    """Gives the best bet or move, and the chance of winning with each. It thinks in a thread."""

    FOR_THE_FELT = {"chances": "chances"}

    chances: var[Sequence[Chance]] = var((), init=False)
    suggested: var[tuple[Action, ...]] = var((), init=False)

    def __init__(self, coaching: Coaching) -> None:
        super().__init__(classes="unseen")
        self._coaching = coaching
        self._hint_wanted_at: object = None
        self._figures_wanted = False
        self._question: object = None
        self._advice: LastRoundAdvice | None = None

    def use_coaching(self, coaching: Coaching) -> None:
        """Follow a change of settings, or of language."""
        self._coaching, self._question = coaching, None
        self._update()

    def hint(self, latest: View, *, with_figures: bool = False) -> None:
        """Advise on this one bet or move. A hint on a bet stays while the amount is changed."""
        self._hint_wanted_at = latest.turn, latest.position
        # A phone has no room for the chances beside the standings.
        self._figures_wanted = with_figures or self.screen.has_class("-phone")
        self._update()
        if self._advice:
            self._show(self._advice)

    def watch_view(self) -> None:
        self._update()

    def _update(self) -> None:
        view = self.view
        is_asked = self._hint_wanted_at == (view.turn, view.position)
        is_deciding = view.event is None and is_last_round_turn(view)
        is_wanted = is_deciding and (is_asked or self._coaching.settings.advises)
        question = (view.turn, view.position, view.circles) if is_wanted else None
        if question == self._question and (question or not self._advice):
            return
        self._question = question
        self._show(None)
        if question:
            self._think(view, question)

    @work(exclusive=True, group="last round")
    async def _think(self, view: View, question: object) -> None:
        advice = await asyncio.to_thread(self._coaching.advise_last_round, view)
        if question == self._question:
            self._show(advice)
            self.post_message(ChangeRequested(lambda table: table.record_hint(view.position)))

    def _show(self, advice: LastRoundAdvice | None) -> None:
        self._advice = advice
        self.suggested = (advice.best,) if isinstance(advice, MoveAdvice) else ()
        rows = words.chance_rows(advice) if advice else []
        self.chances = [Chance(name, share, words.chance(share)) for name, share in rows]
        self.tell(Topic.LAST_ROUND, _note(advice) if advice else Note(), urgency=Urgency.ADVICE)
        if advice and self._figures_wanted and self.screen.is_active:
            self._figures_wanted = False
            self._show_figures(advice)

    @work(group="figures")
    async def _show_figures(self, advice: LastRoundAdvice) -> None:
        text = words.recommendation(advice), words.chances(advice), words.assumptions(advice)
        if not (isinstance(advice, BetAdvice) and advice.best != advice.current):
            self.app.push_screen(InfoDialog(*text))
            return
        offer = Confirm("\n\n".join(text), _("Use {amount}").format(amount=money(advice.best)))
        if await self.app.push_screen_wait(offer):
            change = chips.exactly(advice.best)
            self.post_message(ChangeRequested(lambda t: t.change_bet(change, _MIDDLE_CIRCLE)))


def _note(advice: LastRoundAdvice) -> Note:
    heading, reason = f"{words.advised(advice)}:", words.reason(advice)
    _name, share = words.chance_rows(advice)[0]
    estimate = _("About {chance} to win.").format(chance=words.chance(share))
    body = first_that_fits(f"{reason} {estimate}", reason, room=MESSAGE_ROOM - len(heading) - 1)
    return Note(heading, body, action="screen.explain")
