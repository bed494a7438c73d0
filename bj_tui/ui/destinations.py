"""What the menu and the command palette lead to."""

from typing import Literal, get_args

from bj_tui.wording.language import N_

Page = Literal[
    "new_game", "sessions", "tables", "settings", "chart", "review", "train", "simulate", "learn",
    "help", "menu", "score", "friends", "palette",
]  # fmt: skip
"""A screen that opens over the table."""

CountersMove = Literal["watch", "watch_on", "leave"]
"""One of the table's own actions."""

Destination = Page | CountersMove | Literal["daily", "give_up_seat"]

DESTINATIONS: dict[Destination, tuple[str, str, str]] = {
    "new_game": (
        N_("New game"),
        N_("A fresh bankroll, at any table"),
        N_("start session restart reset bankroll computers players"),
    ),
    "daily": (
        N_("The day's shoe"),
        N_("Twenty rounds, the same for everyone today"),
        N_("daily challenge puzzle streak"),
    ),
    "friends": (
        N_("Play with friends"),
        N_("One table for up to five, here or over SSH"),
        N_("join shared multiplayer invite together"),
    ),
    "give_up_seat": (
        N_("Leave the table"),
        N_("Free your seat, and quit"),
        N_("stand up exit"),
    ),
    "watch": (
        N_("Watch a round"),
        N_("Count it without betting"),
        N_("sit out wong back-count"),
    ),
    "watch_on": (
        N_("Watch several"),
        N_("Until your ramp rises, or the shoe ends"),
        N_("sit out wong back-count"),
    ),
    "leave": (
        N_("Leave for a fresh shoe"),
        N_("Keep your bankroll, and start a new count"),
        N_("shuffle change table wong out"),
    ),
    "sessions": (
        N_("Sessions"),
        N_("Switch to another game, rename or delete it"),
        N_("saves saved games load open resume switch rename delete"),
    ),
    "tables": (
        N_("Tables"),
        N_("House rules and their edge, or make your own"),
        N_("casino rules decks limits edge"),
    ),
    "settings": (
        N_("Settings"),
        N_("Language, theme, speed, coach and count"),
        N_("options preferences configuration"),
    ),
    "chart": (
        N_("Strategy chart"),
        N_("The right move for every hand at this table"),
        N_("basic indices deviations odds"),
    ),
    "review": (
        N_("Review"),
        N_("How you did, and whether it was luck"),
        N_("stats statistics history replay mistakes leaks results records"),
    ),
    "train": (
        N_("Train"),
        N_("Drills for strategy and counting"),
        N_("practice practise drills flash cards quiz"),
    ),
    "simulate": (
        N_("Simulate"),
        N_("What a table and a way of betting really earn"),
        N_("simulator simulation risk ruin spread planner trip"),
    ),
    "learn": (N_("Learn to play"), N_("A five-minute guided game"), N_("lesson tutorial beginner")),
    "help": (
        N_("Help"),
        N_("The keys, the game and this table's rules"),
        N_("keys shortcuts manual how rules"),
    ),
    "menu": (N_("Menu"), N_("The way to every other screen"), N_("home")),
}
"""Each one's title, what it is for, and other words that people would look for it by."""


_FOR_GUESTS = {"watch", "give_up_seat", "settings", "chart", "review", "help", "menu", "palette"}


def is_open(destination: Destination, *, is_guest: bool) -> bool:
    """A guest gets the table, and nothing that leads to the host's own games."""
    return not is_guest or destination in _FOR_GUESTS


def offered(*, is_counting: bool, is_shared: bool, is_guest: bool) -> list[Destination]:
    hidden = {"watch_on", "leave"} if is_shared else {"give_up_seat"}
    if not is_counting:
        hidden |= set(get_args(CountersMove))
    return [
        each for each in DESTINATIONS if each not in hidden and is_open(each, is_guest=is_guest)
    ]
