"""The coach at the table. It asks the odds worker, and no key ever waits for the answer."""

from collections.abc import Callable
from concurrent.futures import Future
from time import monotonic
from typing import TYPE_CHECKING, Any

from bj_tui.game.bets import bets_in
from bj_tui.game.money import Cents
from bj_tui.game.position import Action, Position
from bj_tui.services.view import View
from bj_tui.training.ramp import is_off_ramp
from bj_tui.ui.scene import Note, Sitting
from bj_tui.wording import advice as words
from bj_tui.wording.language import _

if TYPE_CHECKING:
    from bj_tui.training.grading import Advice, Judge, Mistake
    from bj_tui.ui.app import BlackjackApp

_READING_SECONDS = 5
_RESULTS_KEPT = 60


class Coach:
    def __init__(self, app: "BlackjackApp", changed: Callable[[], None]) -> None:
        self._app, self._changed = app, changed
        self._asked: Future[Any] | None = None
        self._noted_at = 0.0
        self.latest: Advice | None = None  # of this decision, or of the last mistake
        self.note: Note | None = None
        self.sitting = Sitting()

    @property
    def advises(self) -> bool:
        settings = self._app.casino.settings
        return settings.coach and settings.coach_mode == "advice"

    def advice_on(self, position: Position) -> "Advice | None":
        """Advice carries its decision with it, so a late answer cannot land on another."""
        latest, standard = self.latest, self._app.casino.settings.standard
        fits = latest and (latest.position, latest.standard) == (position, standard)
        return latest if fits and self.advises else None

    def consider(self, position: Position) -> None:
        if self._asked:
            self._asked.cancel()
        if self.advises and position.active is not None:
            judge = self._judge(position)
            self._asked = self._app.background.work_out(
                lambda: judge().advise(position), self._advised
            )

    def moved(self, position: Position, action: Action) -> None:
        if self._app.casino.settings.coach:
            judge = self._judge(position)
            self._app.background.work_out(lambda: judge().mistake(position, action), self._graded)

    def dealt(self, before: View, ramp_bet: Cents | None) -> None:
        results = (*self.sitting.results, before.result)[-_RESULTS_KEPT:]
        self.sitting = self.sitting._replace(results=results)
        if ramp_bet is not None and is_off_ramp(bets_in(before.circles), ramp_bet):
            self._write(Note(_("Off your ramp"), words.ramp_correction(ramp_bet)))

    def _judge(self, position: Position) -> Callable[[], "Judge"]:
        casino = self._app.casino
        standard = casino.settings.standard
        return lambda: casino.strategy.judge(position.rules, standard)

    def _advised(self, advice: "Advice") -> None:
        self.latest = advice
        self._changed()
        if self.advises:
            self._app.table.note_hint(advice.position)

    def _graded(self, mistake: "Mistake | None") -> None:
        _results, decisions, mistakes = self.sitting
        self.sitting = self.sitting._replace(
            decisions=decisions + 1, mistakes=mistakes + bool(mistake)
        )
        if mistake:
            self._write(Note(words.correction(mistake), words.why(mistake)))
            self.latest = self.latest if self.advises else mistake.advice
        self._changed()

    def _write(self, note: Note) -> None:
        self.note, self._noted_at = note, monotonic()

    def move_on(self) -> None:
        """A correction outlives quick play, until there has been time to read it."""
        if monotonic() - self._noted_at > _READING_SECONDS:
            self.note = None
