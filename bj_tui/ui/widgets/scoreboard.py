"""A line with the result and the accuracy of each player of a shared table."""

from collections.abc import Mapping

from textual.content import Content
from textual.reactive import var

from bj_tui.game.seats import PlayerId
from bj_tui.services.view import EMPTY_VIEW, SeatedPlayer, View
from bj_tui.ui.art.canvas import money_ink
from bj_tui.ui.widgets.text import Line
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money, percent, unspaced

_GAP = "   "


class Scoreboard(Line):
    view: var[View] = var(EMPTY_VIEW, init=False)
    accuracy: var[Mapping[PlayerId, float]] = var(
        dict, init=False
    )  # the share played right, by player

    def watch_view(self) -> None:
        self._show()

    def watch_accuracy(self) -> None:
        self._show()

    def on_resize(self) -> None:
        self._show()

    def _show(self) -> None:
        """Names give way to the figures."""
        players = self.view.shared.players if self.view.shared else ()
        ranked = sorted(players, key=lambda each: -each.result)
        for longest, gap, right in (
            (16, _GAP, f" {_('right')}"),
            (9, _GAP, ""),
            (6, "  ", ""),
            (3, " ", ""),
        ):
            text = Content(gap).join(self._entry(each, longest, right) for each in ranked)
            if text.cell_length <= self.size.width:
                break
        if len(players) == 1:
            text = Content.styled(_("You are alone here until a friend joins."), "$muted")
        self.text = text

    def _entry(self, player: SeatedPlayer, longest: int, right: str) -> Content:
        is_me = player.player_id == self.view.player_id
        name = Content.styled(_("You") if is_me else player.name, "bold $accent" if is_me else "")
        share, result = (
            self.accuracy.get(player.player_id),
            unspaced(money(player.result, signed=True)),
        )
        return Content.assemble(
            name.truncate(longest, ellipsis=True),
            (f" {'' if player.result else '±'}{result}", f"${money_ink(player.result)}"),
            ("" if share is None else f" {unspaced(percent(share))}{right}", "$muted"),
        )
