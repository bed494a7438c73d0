"""Hands for the real program to resume, and what it has made of them."""

from tests.support import words
from tests.support.context import new_context
from tests.support.tables import perform, sit
from tests.support.terminal import Terminal

SPLIT_CARDS = "8s 6h 8d Tc 3h 9d 7c Ks"
"""Eights against a six. Split, they make 11 and then 20; the second makes 15. The dealer busts."""


def save_mid_split():
    """Save a session in which the first of two split hands has 11."""
    perform(sit(cards=SPLIT_CARDS), "deal split").close()


def mid_split(*arguments, **options):
    """Return a terminal at such a session, with no animation."""
    save_mid_split()
    return Terminal(*arguments, "--no-animation", **options).await_table(words.hand_of(11))


def saved_totals():
    """Return the totals of the player's hands, as the saves have them."""
    [session] = new_context().saves.sessions()
    return [hand.total.points for hand in session.state.game().position.hands]
