"""The guided game, on the real table."""

from dataclasses import replace

from bj_tui.services.tutorial import Step, lesson_table, moves_for
from bj_tui.services.view import View
from bj_tui.ui.art.controls import Control
from bj_tui.ui.keys import key_label
from bj_tui.ui.scene import Note, Scene
from bj_tui.ui.screens.playing import PlayingPage
from bj_tui.wording.language import _
from bj_tui.wording.lesson import STEPS


class LearnScreen(PlayingPage):
    def __init__(self) -> None:
        super().__init__(lesson_table(self.app.casino, _("Lesson")))
        self._step = Step.WELCOME

    def footer(self) -> list[Control]:
        keys = self.app.casino.config.keys
        return [
            Control("back", "escape", _("Leave the lesson")),
            Control("help", keys["help"][0], _("Help")),
            Control("quit", keys["quit"][0], _("Quit")),
        ]

    def command_for(self, key: str) -> str | None:
        return "back" if key == "escape" else super().command_for(key)

    def current_scene(self) -> Scene:
        scene = super().current_scene()
        keys = {name: key_label(bound[0]).capitalize() for name, bound in scene.keys.items()}
        note = Note(*(_(line).format_map(keys) for line in STEPS[self._step]))
        return replace(
            scene,
            settings=scene.settings.model_copy(
                update={"coach": False, "count": False, "show_totals": True}
            ),
            note=None if scene.dealing else note,
            marked=moves_for(self._step),
            deal_label=_("To my table") if self._step is Step.DONE else "",
        )

    def perform(self, command: str) -> None:
        if (self._step, command) == (Step.DONE, "deal"):
            self.app.back_to_table()
        elif command in (*moves_for(self._step), "back", "help", "quit"):
            super().perform(command)
        else:
            key = key_label(self.app.casino.config.keys[moves_for(self._step)[0]][0]).capitalize()
            self.refuse(
                _("That can wait for your own table. For now, press {key}.").format(key=key)
            )
            self.redraw()

    def play_out(self, views: list[View]) -> None:
        self._step = Step(self._step.value + 1)
        super().play_out(views)
