"""How long a tournament takes at the normal speed: `python -m benchmarks.tournament_length`.

Ten copies of the installed program each play one in a pty, at once, taking the levels in turn. The
script thinks for a fixed time, bets $50, and hits below 17 against a seven or more and below 12
against the rest.
"""

import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from typing import NamedTuple

from bj_tui.game.tournament import Level
from tests.support.terminal import Terminal

TOURNAMENTS = 10
BET_SECONDS = 5  # to read the result and the standings, and choose a bet
MOVE_SECONDS = 3
_DECISION = re.compile(
    r"(?P<end>round by round)|(?P<bet>Bet \$\d)|(?P<question>nsure against|Take a sure)"
    r"|(?P<soft>[Ss]oft )?(?P<total>\d+) against an? (?P<up>\w+)"
)
_WEAK_CARDS = ("two", "three", "four", "five", "six")


class Played(NamedTuple):
    level: Level
    seconds: float
    thinking: float
    rounds: int  # that the player took part in
    last_position: str  # before their last bet, from the top bar


def play(seed: int) -> Played:
    level = list(Level)[seed % len(Level)]
    arguments = "tournament", "--level", level, "--seed", str(seed)
    with tempfile.TemporaryDirectory() as home:
        env = {"BJ_TUI_HOME": home, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "LANGUAGE": "en"}
        with Terminal(*arguments, env=env) as terminal:
            terminal.see("Bet $").press("3", "Bet $25").press("3", "Bet $50")
            start, thinking, rounds, position = time.monotonic(), 0, 0, ""
            while not (decision := _next_decision(terminal))["end"]:
                if decision["bet"]:
                    rounds, position = rounds + 1, terminal.text.splitlines()[0][-24:].strip()
                thinking += (seconds := BET_SECONDS if decision["bet"] else MOVE_SECONDS)
                terminal.watch(seconds)
                _answer(terminal, _key_for(decision))
            return Played(level, time.monotonic() - start, thinking, rounds, position)


def _next_decision(terminal: Terminal) -> re.Match[str]:
    terminal.until(lambda: _DECISION.search(terminal.text), "a decision")
    decision = _DECISION.search(terminal.text)
    assert decision
    return decision


def _key_for(decision: re.Match[str]) -> str:
    if decision["bet"]:
        return "\r"
    if decision["question"]:
        return "n"
    stands_on = 18 if decision["soft"] else 12 if decision["up"] in _WEAK_CARDS else 17
    return "h" if int(decision["total"]) < stands_on else "s"


def _answer(terminal: Terminal, key: str) -> None:
    before = terminal.text
    terminal.send(key).until(lambda: terminal.text != before, "an answer").watch(0.1)


def main() -> None:
    with ThreadPoolExecutor(TOURNAMENTS) as pool:
        results = list(pool.map(play, range(TOURNAMENTS)))
    for level, seconds, thinking, rounds, position in results:
        print(f"{level:8}{seconds:4.0f} s, {thinking:3.0f} s thinking, {rounds} rounds: {position}")
    print(f"Median {median(each.seconds for each in results):.0f} s")


if __name__ == "__main__":
    main()
