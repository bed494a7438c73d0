"""Plays the installed program in a pty and draws what it shows. Needs the DejaVu Sans Mono font."""

import os
import tempfile
import time
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bj_tui.services.daily import Daily
from tests.support.clock import CLOCK
from tests.support.context import new_context
from tests.support.daily import play_daily
from tests.support.terminal import Terminal

FOLDER = Path(__file__).parent
WIDE, TALL = 10, 20  # a cell, in pixels
FONTS = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 16) for weight in ("", "-Bold")]
# Fonts leave gaps between blocks, so these are drawn as (left, top, right, bottom) of a cell.
BLOCKS = {"█": (0, 0, 1, 1), "▀": (0, 0, 1, 0.5), "▏": (0, 0, 0.1, 1)}
BLOCKS |= {"━": (0, 0.4, 1, 0.6), "│": (0.4, 0, 0.5, 1)}
BLOCKS |= {"▌": (0, 0, 0.5, 1), "▐": (0.5, 0, 1, 1), "▘": (0, 0, 0.5, 0.5), "▝": (0.5, 0, 1, 0.5)}
BLOCKS |= {block: (0, 1 - eighths / 8, 1, 1) for eighths, block in enumerate("▁▂▃▄▅▆▇", start=1)}
DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


def cells_of(terminal):
    screen = terminal.screen
    return [(x, y, screen.buffer[y][x]) for y in range(screen.lines) for x in range(screen.columns)]


def picture(cells):
    last_column, last_row, _ = cells[-1]
    image = Image.new("RGB", ((last_column + 1) * WIDE, (last_row + 1) * TALL))
    draw = ImageDraw.Draw(image)

    def box(x, y, left, top, right, bottom):
        return (x + left) * WIDE, (y + top) * TALL, (x + right) * WIDE - 1, (y + bottom) * TALL - 1

    for x, y, cell in cells:
        draw.rectangle(box(x, y, 0, 0, 1, 1), f"#{cell.bg}")
    for x, y, cell in cells:
        if cell.data in BLOCKS:
            draw.rectangle(box(x, y, *BLOCKS[cell.data]), f"#{cell.fg}")
        elif "\u2800" <= cell.data <= "\u28ff":  # Braille, which the font lacks
            for bit, (across, down) in enumerate(DOTS):
                if ord(cell.data) >> bit & 1:
                    dot = across / 2, down / 4, across / 2 + 0.3, down / 4 + 0.15
                    draw.rectangle(box(x, y, *dot), f"#{cell.fg}")
        elif cell.data.strip():
            draw.text((x * WIDE, y * TALL), cell.data, f"#{cell.fg}", FONTS[cell.bold])
    return image


def demo():
    cards = "8s 6h 8d Tc 3h Kd Qc 9s   As 9d Kh 7c   Th Qs 6c 9h"
    script = [("", 1), ("3", 0.8), ("\r", 1.8), ("p", 1.4), ("d", 1.6), ("s", 2.8)]
    script += [("\r", 2.8), ("c", 0.6), ("\r", 3), ("s", 5)]
    frames = []
    with Terminal("--session", "main", "--cards", cards) as terminal:
        terminal.see("M Menu").watch(0.2)
        for key, seconds in script:
            end = time.monotonic() + seconds
            terminal.send(key)
            while (now := time.monotonic()) < end:
                if terminal.read(end - now) or not frames:
                    terminal.watch(0.02)
                    frames.append((time.monotonic(), cells_of(terminal)))
    ends = [start for start, _ in frames[1:]] + [end]
    durations = [1000 * (end - start) for (start, _), end in zip(frames, ends, strict=True)]
    images = [picture(cells) for _, cells in frames]
    images[0].save(
        FOLDER / "demo.gif", save_all=True, append_images=images[1:], duration=durations, loop=0
    )


def full_table():
    """The demo has left the coach on."""
    cards = "T 9 9h 5 A Qh 4 8 7d 6 6 T 2"
    options = ("--session", "practice", "--no-animation", "--computers", "4", "--cards", cards)
    with Terminal(*options, size=(150, 36)) as terminal:
        terminal.see("M Menu").press("3", "Deal $25").press("k", "Hi-Lo")
        terminal.press("\r", "Dealer ends on").watch(0.3)
        picture(cells_of(terminal)).save(FOLDER / "table.png", optimize=True)


def lobby():
    with Terminal("--session", "main", "--no-animation") as terminal:
        terminal.see("M Menu").press("m", "Ready to play").watch(0.3)
        picture(cells_of(terminal)).save(FOLDER / "lobby.png", optimize=True)


def phone():
    cards = "9h Ks 8s 6h 7c Qd 8d Tc"
    options = ("--session", "train", "--no-animation", "--computers", "2", "--cards", cards)
    with Terminal(*options, size=(44, 22)) as terminal:
        terminal.see("M Menu").press("3", "$25").press("\r", "against").watch(0.5)
        picture(cells_of(terminal)).save(FOLDER / "phone.png", optimize=True)


def friends():
    """Seat three people, let them talk, and draw the table as the second sees it on her turn."""
    cards = "Kh 8s As 6h 9c 3d Qd Tc"
    with ExitStack() as stack:
        terminals = []
        for name, chip in (("Ben", "3"), ("Ana", "3"), ("Luis", "4")):
            options = ("join", "friday", "--as", name, "--clock", "60", "--cards", cards)
            terminal = stack.enter_context(Terminal(*options, "--no-animation", size=(150, 36)))
            terminal.see("M Menu").repaint().send(chip).watch(0.3)
            terminals.append(terminal)
        ben, ana, luis = terminals
        for terminal in terminals:
            terminal.repaint().send("\r").watch(0.3)
        ben.see("Your turn").press("s", "Waiting for Ana")
        for terminal, message in ((ben, "Nice hand, Luis"), (luis, "Double it, Ana!")):
            terminal.press("/", "Say something").send(message).see(message).watch(0.3)
            terminal.send("\r")
            ana.see(message)
        ana.see("Your turn").watch(0.5)
        picture(cells_of(ana)).save(FOLDER / "friends.png", optimize=True)


def daily():
    """Play most of the last three weeks' challenges, with a few mistakes, and then today's."""
    CLOCK.zone, now = None, datetime.now(UTC)
    for days_ago in (20, 19, 18, 16, 15, 14, 13, 12, 11, 10, 7, 6, 3, 2, 1, 0):
        CLOCK.set(now - timedelta(days_ago))
        table = play_daily(wrong=(3, 10, 16, 7, 12)[: (3 + 5 * days_ago) % 6])
        Daily(new_context()).score(table.view.session)
        table.close()
    with Terminal("daily") as terminal:
        terminal.see("to remember").watch(0.5)
        picture(cells_of(terminal)).save(FOLDER / "daily.png", optimize=True)


def tournament():
    """The player stands on every hand until the last bet. The demo has left the coach on."""
    options = (
        "tournament",
        "--level",
        "masters",
        "--rounds",
        "4",
        "--seed",
        "25",
        "--no-animation",
    )
    with Terminal(*options) as terminal:
        terminal.see("Bet $").press("4", "Bet $100")
        for next_round in ("Round 2", "Round 3", "LAST ROUND"):
            terminal.repaint().send("\r").watch(1)
            while next_round not in terminal.text:
                terminal.repaint().send("n" if "No insurance" in terminal.text else "s").watch(1)
        terminal.see("The most chips wins").see("Estimated").watch(0.3)
        picture(cells_of(terminal)).save(FOLDER / "tournament.png", optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("NO_COLOR", None)
        os.environ |= {
            "BJ_TUI_HOME": home,
            "TERM": "xterm-256color",
            "LC_ALL": "C.UTF-8",
            "LANGUAGE": "en",
        }
        friends()  # before the demo turns the coach on
        demo()
        lobby()
        tournament()
        phone()
        full_table()
        daily()
