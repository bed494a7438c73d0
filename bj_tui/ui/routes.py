"""Makes each screen, and hands it its services. A screen's module loads on first use."""

from random import Random
from typing import Any, assert_never

from textual.screen import Screen

from bj_tui.services.context import Context
from bj_tui.services.lesson import lesson_table
from bj_tui.services.sessions import Sessions
from bj_tui.ui.destinations import Page
from bj_tui.ui.named_tables import felt_of
from bj_tui.ui.table.screen import TableScreen
from bj_tui.wording.language import _


def screen_for(
    page: Page, context: Context, sessions: Sessions, table_screen: TableScreen, chance: Random
) -> Screen[Any]:
    """Return a new screen for the page, set up for the table that is open."""
    table, view, preferences = table_screen.table, table_screen.playback.latest, context.preferences
    keys, tables = preferences.config.keys, preferences.config.tables
    settings, rules = table.settings, view.position.rules
    match page:
        case "menu":
            from bj_tui.services.daily import Daily
            from bj_tui.services.tournaments import Tournaments
            from bj_tui.ui.screens.lobby import LobbyScreen

            return LobbyScreen(
                table_screen,
                sessions,
                Daily(context),
                Tournaments(context),
                keys,
                is_guest=context.is_guest,
            )
        case "palette":
            from bj_tui.ui.palette import Palette

            return Palette(settings, table_screen.destinations, has_one_spot=view.has_one_spot)
        case "score":
            from bj_tui.services.daily import Daily
            from bj_tui.services.drills import Drills
            from bj_tui.ui.screens.score import ScoreScreen

            drills = Drills(context, settings, rules, chance)
            return ScoreScreen(table, Daily(context), sessions, drills, keys, context.clock)
        case "result" if view.tournament and not view.running_tournament:
            from bj_tui.services.tournaments import Tournaments
            from bj_tui.ui.screens.tournament_result import ResultScreen, SoloResultScreen

            if view.shared:
                return ResultScreen(view)
            return SoloResultScreen(view, Tournaments(context), sessions)
        case "tournament" | "result" if view.shared:
            from bj_tui.ui.screens.tournament_proposal import ProposalScreen

            return ProposalScreen(table_screen)
        case "tournament" | "result":
            from bj_tui.services.tournaments import Tournaments
            from bj_tui.ui.screens.tournament_levels import LevelsScreen

            return LevelsScreen(Tournaments(context))
        case "friends":
            from bj_tui.ui.screens.friends import FriendsScreen

            return FriendsScreen(sessions, tables)
        case "host":
            from bj_tui.ui.screens.host import HostScreen

            return HostScreen(table_screen, sessions)
        case "sessions":
            from bj_tui.ui.screens.sessions import SessionsScreen

            return SessionsScreen(sessions, view.session, context.clock)
        case "tables":
            from bj_tui.ui.screens.tables import TablesScreen

            return TablesScreen(preferences, context.strategy, sessions, settings, view.table)
        case "settings":
            from bj_tui.ui.screens.settings import SettingsScreen

            return SettingsScreen(
                lambda: table.settings, felt_of(view), has_config_file=not context.is_guest
            )
        case "chart":
            from bj_tui.ui.screens.chart import ChartScreen

            return ChartScreen(
                context.strategy,
                settings,
                view.table,
                rules,
                view.position,
                table_screen.record_hint,
            )
        case "review":
            from bj_tui.services.review import Reviews
            from bj_tui.ui.screens.review import ReviewScreen

            reviews, offers_all = Reviews(context, settings), context.allows("action", "review_all")
            return ReviewScreen(reviews, view, settings, offers_all=offers_all)
        case "train":
            from bj_tui.services.drills import Drills
            from bj_tui.ui.screens.train import TrainScreen

            return TrainScreen(Drills(context, settings, rules, chance), view, keys, context.clock)
        case "simulate":
            from bj_tui.services.simulation import Simulator
            from bj_tui.ui.screens.simulate import SimulateScreen

            return SimulateScreen(
                Simulator(context.cache, context.strategy), tables, view, settings
            )
        case "learn":
            from bj_tui.ui.screens.lesson import LessonScreen

            return LessonScreen(lesson_table(context, settings, _("Lesson")), keys, context.clock)
        case "help":
            from bj_tui.ui.screens.help import HelpScreen

            return HelpScreen(
                view, keys, table_screen.destinations, has_coach=table.coaching.gives_help
            )
    assert_never(page)
