"""Input through a real pty. tests/ui has the cases that depend on timing, in virtual time."""

from random import Random

from tests.support import words
from tests.support.friends import join, stored
from tests.support.hands import mid_split, saved_totals
from tests.support.tables import perform
from tests.support.terminal import PROGRAM, REPAINT, Terminal, needs_pty

pytestmark = needs_pty
POINTER_MOVES = "\x1b[<35;1;1M"  # between two keys, it keeps them from being taken for a paste
PAGE = "she hits, doubles and splits; press q to quit\r" * 200
NOISES = [
    b"do you want lunch",
    b"\x1b[M \xe8s",  # an old mouse report
    b"\xffh",
    b"\x1b[?62;h;s",
    b"\x1b[<0;;M",
    f"\x1b[200~{PAGE}\x1b[201~".encode(),
    PAGE.encode(),
    Random(1).randbytes(3000) + b"\x1b[201~",  # which ends any sequence that was begun
]


def test_keys_are_dropped_before_the_first_frame_and_all_kept_after_it():
    start_after_a_line = ("-c", 'read line; exec "$0" --no-animation', PROGRAM)
    with Terminal(*start_after_a_line, program="sh") as terminal:
        terminal.send("\nq").await_table().repaint()

        def has_bet(dollars):
            return lambda: sum(stored("main").player.circles_cents) == 100 * dollars

        terminal.send(POINTER_MOVES.join("b25\r"))  # before the dialog for the amount is up
        terminal.until(has_bet(25), "the typed bet").send("222222222")  # nine chips in one packet
        assert terminal.until(has_bet(25 + 9 * 5), "every chip")


def test_stray_bytes_and_pastes_neither_crash_it_nor_play():
    with mid_split() as terminal:
        terminal.repaint()
        for noise in NOISES:
            wait_until_it_listens(terminal.send(noise))
        terminal.press("h", words.hand_of(20))
    assert saved_totals() == [20, 8]


def test_talk_that_is_typed_before_its_line_is_up_plays_nothing():
    perform(join("Ben", "T 6 2 T", clock=0), "deal").close()
    with Terminal("join", "friday", "--as", "Ben") as terminal:
        terminal.see("Your turn").repaint().send(POINTER_MOVES.join("/dish\r"))
        terminal.see("Ben: dish").until(lambda: "Send" not in terminal.text, "the table")
        terminal.send("/sh").see("Send").send("e\r").see("Ben: she")
    assert stored().round.moves == ()


def wait_until_it_listens(terminal):
    """Ask for a repaint until one comes. What follows a paste closely is dropped with it."""
    length = len(terminal.output)

    def has_answered():
        if terminal.has_repainted_since(length):
            return True
        terminal.send(REPAINT).watch(0.12)
        return False

    terminal.until(has_answered, "a repaint")
