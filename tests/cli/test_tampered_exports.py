"""An export in which one value was changed is refused in words, or else plays on without a crash.

BJ_TUI_TAMPERINGS=100000 tries every change, instead of a few.
"""

import json
import os
from copy import deepcopy
from random import Random

import pytest

from bj_tui.game.tournament import Level
from bj_tui.parsing.talk import Phrase
from bj_tui.services.transfer import export_lines
from tests.support.context import new_context
from tests.support.friends import drop, join
from tests.support.tables import perform
from tests.support.tournaments import enter

TAMPERINGS = int(os.environ.get("BJ_TUI_TAMPERINGS", "3"))
BAD_INPUT = 2  # the exit status
TENS = "T J Q K " * 8  # so that every hand stands on 20
COMMANDS = "hint\ndeal\nhint\nstand\nscores\nsay hi\ntournament 1\nlook\n" * 2
WORDS = ("", "Ana", "Shark", "final", "[/]\x1b[2J\ud800")


def alone_in_the_last_round():
    return perform(enter(Level.FINAL, 2, TENS), "deal stand deal").view.session


def alone_at_a_bet():
    return perform(enter(Level.OPEN, 2, TENS, seed=3), "deal stand").view.session


def alone_at_the_end():
    return perform(enter(Level.MASTERS, 1, TENS), "deal stand").view.session


def friends_after(steps):
    ana, ben = join("Ana", TENS), join("Ben")
    perform(ana, "deal"), perform(ben, "deal"), perform(ana, "stand"), perform(ben, "stand")
    ana.say("hello"), ben.say(next(iter(Phrase)))
    ana.propose_tournament(1)
    script = [ben.propose_tournament, ana.deal, ben.deal]
    script += [lambda: perform(ana, "stand"), lambda: perform(ben, "stand")]
    for step in script[:steps]:
        step()
    drop(ana), drop(ben)
    return "friday"


SAMPLES = {
    "alone in the last round": alone_in_the_last_round,
    "alone at a bet": alone_at_a_bet,
    "alone at the end": alone_at_the_end,
    "a proposal": lambda: friends_after(0),
    "friends at a bet": lambda: friends_after(2),
    "friends at a move": lambda: friends_after(4),
    "friends at the end": lambda: friends_after(5),
}


def changes(node, path=()):
    """Yield the path of each value in some JSON, with each near miss that could replace it."""
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            if key not in ("format", "rules", "unseen"):  # which test_fuzz covers
                yield from changes(node[key], (*path, key))
    match node:
        case bool():
            others = [not node]
        case int() | float():
            others = [0, node - 1, node + 1, node + 500, 2**53 - 1]
        case str():
            others = WORDS
        case list():
            others = [node[1:], node[:-1], node[::-1], node + node[-1:]]
        case None:
            others = [0, 1, *WORDS]
        case _:
            others = []
    yield from ((path, other) for other in [*others, None] if path and other != node)


def tampered(archive, path, value):
    node = archive = deepcopy(archive)
    for key in path[:-1]:
        node = node[key]
    node[path[-1]] = value
    return json.dumps(archive)


def exported(sample):
    return json.loads("".join(export_lines(new_context(), SAMPLES[sample](), lambda r, _: r)))


@pytest.mark.parametrize(
    ("path", "value", "blamed"),
    [
        (("messages", 1, "number"), 2**53 - 1, "messages"),
        (("players", 0, "membership", "tournaments_won"), 2**53 - 1, "tournaments_won"),
        (("tournament", "entrants", 0, "usual_circles_cents", 1), 499, "usual_circles_cents"),
    ],
)
def test_what_would_only_fail_later_is_refused_at_once(cli, tmp_path, path, value, blamed):
    file = tmp_path / "export.json"
    file.write_text(tampered(exported("friends at a bet"), ("session", *path), value))
    imported = cli("sessions", "import", file, "--as", "copy")
    assert imported.status == BAD_INPUT
    assert blamed in imported.err


@pytest.mark.parametrize("sample", SAMPLES)
def test_it_is_refused_or_plays_on(cli, clock, home, tmp_path, sample):
    archive = exported(sample)
    every_change, file, faults = list(changes(archive)), tmp_path / "export.json", []
    for path, value in Random(1).sample(every_change, min(TAMPERINGS, len(every_change))):
        file.write_text(tampered(archive, path, value))
        if (imported := cli("sessions", "import", file, "--as", "copy")).status == BAD_INPUT:
            assert imported.err
            continue
        runs = [imported] if imported.status else play_on(cli, clock)
        if failed := next((each for each in runs if each.status or each.err), None):
            log = home / "crash.log"
            faults.append((path, value, failed.err, log.exists() and log.read_text()[-300:]))
        cli("sessions", "delete", "copy", "--yes")
    assert not faults, "\n".join(map(str, faults))


def play_on(cli, clock):
    """Yield the result of playing in each seat, and then of reviewing."""
    names = new_context().saves.find("copy").state.names
    seats = [["join", "copy", "--as", name] for name in names] or [["--session", "copy"]]
    for seat, front in zip(seats * 2, ["--plain", "--json", "--json", "--plain"], strict=False):
        yield cli(*seat, front, input=COMMANDS)
        clock.run(200)
    for command in ("stats", "history"):
        yield cli(command, "--session", "copy", *(["--as", names[0]] if names else []))
