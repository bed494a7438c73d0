"""Everywhere that the lobby and the command palette lead to."""

from typing import Literal, NamedTuple, get_args

from bj_tui.services.guest_access import guest_may_use
from bj_tui.wording.language import N_

Page = Literal[
    "sessions", "tables", "settings", "chart", "review", "train", "simulate", "learn", "help",
    "menu", "score", "friends", "palette", "host", "tournament", "result",
]  # fmt: skip
"""A screen that opens over the table. "menu" is the lobby, named as its key is in config.toml."""

CountersMove = Literal["watch", "watch_on", "leave"]
"""Something that a card counter does at the table instead of betting."""

Destination = Page | CountersMove | Literal["daily", "give_up_seat", "say"]


class Signpost(NamedTuple):
    """The words for a destination, not yet translated."""

    title: str
    purpose: str
    search_words: str  # others by which people would look for it in the palette
    short_title: str = ""  # for a button of twelve columns, if the title may be longer


DESTINATIONS: dict[Destination, Signpost] = {
    "daily": Signpost(
        N_("Daily challenge"),
        N_("Twenty rounds, the same for everyone today"),
        N_("daily challenge puzzle streak"),
    ),
    "tournament": Signpost(
        N_("Tournament"),
        N_("Five minutes, and the most chips wins"),
        N_("cup contest compete opponents open masters final propose"),
    ),
    "friends": Signpost(
        N_("Play with friends"),
        N_("One table for up to five, here or over SSH"),
        N_("join shared multiplayer invite together"),
    ),
    "say": Signpost(
        N_("Say something"),
        N_("Talk to the others at this table"),
        N_("chat message talk"),
        N_("Say"),
    ),
    "host": Signpost(
        N_("Run the table"),
        N_("The clock, the players, inviting"),
        N_("host clock timer remove kick invite"),
        N_("Host"),
    ),
    "tables": Signpost(
        N_("Other tables"),
        N_("Start a new game, at any table"),
        N_("choose new game start restart reset bankroll computers casino rules edge"),
    ),
    "learn": Signpost(
        N_("Learn to play"),
        N_("A five-minute guided game"),
        N_("lesson tutorial beginner"),
        N_("Lesson"),
    ),
    "train": Signpost(
        N_("Train"),
        N_("Drills for strategy and counting"),
        N_("practice practise drills flash cards quiz"),
    ),
    "review": Signpost(
        N_("Review"),
        N_("Your results, luck and mistakes"),
        N_("stats statistics history replay mistakes leaks results records"),
    ),
    "chart": Signpost(
        N_("Strategy chart"),
        N_("The right move for every hand"),
        N_("basic indices deviations odds"),
        N_("Strategy"),
    ),
    "sessions": Signpost(
        N_("Saved games"),
        N_("Resume, rename or delete a game"),
        N_("sessions saves load open resume switch rename delete"),
        N_("Games"),
    ),
    "settings": Signpost(
        N_("Settings"),
        N_("Language, theme, speed and more"),
        N_("options preferences configuration"),
    ),
    "help": Signpost(
        N_("Help"),
        N_("The game, the keys and the rules"),
        N_("keys shortcuts manual how rules"),
    ),
    "simulate": Signpost(
        N_("Simulate"),
        N_("What a way of betting really earns"),
        N_("simulator simulation risk ruin spread planner trip"),
    ),
    "watch": Signpost(
        N_("Sit out a round"),
        N_("Watch one round without betting"),
        N_("sit out wong back-count"),
        N_("Sit out"),
    ),
    "watch_on": Signpost(
        N_("Watch several"),
        N_("Sit out until the count rises"),
        N_("sit out wong back-count"),
        N_("Watch"),
    ),
    "leave": Signpost(
        N_("Get a fresh shoe"),
        N_("Keep your money, restart the count"),
        N_("leave shuffle change table wong out"),
        N_("New shoe"),
    ),
    "give_up_seat": Signpost(
        N_("Leave the table"),
        N_("Free your seat, and quit"),
        N_("stand up exit"),
        N_("Leave table"),
    ),
    "menu": Signpost(N_("Lobby"), N_("Go to any other screen"), N_("menu home")),
}
"""The destinations, in the order in which they are listed."""

QUIT = Signpost(N_("Quit"), N_("Everything is saved already"), N_("exit leave close"))


def offered(
    *, is_counting: bool, is_shared: bool, is_guest: bool, is_in_tournament: bool = False
) -> list[Destination]:
    """Return the destinations that are of use to this player at this kind of table."""
    if is_shared:  # where anyone may sit a round out, but the shoe is everyone's
        hidden = {"watch_on", "leave"}
    else:
        hidden = {"give_up_seat", "say", "host", *(() if is_counting else get_args(CountersMove))}
    if is_in_tournament:  # where everyone plays every round, and a table has one at a time
        hidden |= {*get_args(CountersMove), *(["tournament"] if is_shared else [])}
    if is_guest:
        hidden |= {each for each in DESTINATIONS if not guest_may_use("destination", each)}
    return [each for each in DESTINATIONS if each not in hidden]
