"""The one list of what a guest may reach, in the full-screen game and in line mode.

A guest runs as the host's account, so they may use only what concerns their own seat: nothing that
opens another game, runs the table, writes a file, or keeps the processor busy. Whatever is not
listed is refused, and tests/test_guest_access.py fails until it is listed.
"""

from typing import Literal, NamedTuple

Feature = Literal["destination", "screen", "action", "setting", "command"]


class _Access(NamedTuple):
    """The names of one kind of feature, with spaces between them."""

    everyone: str
    host_only: str = ""


ACCESS: dict[Feature, _Access] = {
    # Where a key, the lobby or the palette leads (ui/destinations.py).
    "destination": _Access(
        everyone="""
            menu palette help settings chart review
            watch give_up_seat say
            tournament result
        """,
        host_only="""
            sessions tables friends host
            daily score
            train learn simulate
            watch_on leave
        """,
    ),
    # Each class of screen or dialog.
    "screen": _Access(
        everyone="""
            TableScreen SideBetsDialog TalkDialog
            LobbyScreen Palette HelpScreen SettingsScreen
            ChartScreen ReviewScreen ReplayScreen
            ProposalScreen ResultScreen
            InfoDialog Confirm Prompt TooSmall
        """,
        host_only="""
            SessionsScreen TablesScreen HouseRulesScreen
            FriendsScreen HostScreen
            ScoreScreen
            LevelsScreen SoloResultScreen
            TrainScreen HandsDrill TrayDrill BetDrill CountdownDrill LessonScreen
            SimulateScreen
        """,
    ),
    # The `action_` methods of the app, and of the screens that are for everyone.
    "action": _Access(
        everyone="""
            open table command_palette back quit repaint switch_language
            focus focus_next focus_previous focus_row scroll
            deal move bet undo step type_bet side_bets add clear choose
            watch give_up_seat say
            hint explain coach toggle_coach count
            toggle_pane show_every_index
            tab filter go_to
        """,
        host_only="""
            suspend_process
            resume_own review_all
            watch_on leave
        """,
    ),
    # A guest's settings are saved with their seat, and never in config.toml.
    "setting": _Access(
        everyone="""
            language theme four_colour_suits dealing_speed ascii mouse hover key_repeat show_totals
            coach coach_mode standard count count_system index_set count_checks bet_ramp
            show_talk
        """,
    ),
    # The commands of line mode. At a shared table, `leave` gives up the seat.
    "command": _Access(
        everyone="""
            bet side deal watch rebuy wait leave quit
            hit stand double split surrender insure decline
            hint count look scores help english spanish
            say
            tournament
        """,
        host_only="clock remove invite",
    ),
}


def guest_may_use(feature: Feature, name: str) -> bool:
    """Return whether a guest may use the feature of this kind and name."""
    return name in ACCESS[feature].everyone.split()
