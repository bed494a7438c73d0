"""docs/scripting.md is a promise, so it lists everything that a script can use."""

import json
import re
from pathlib import Path

import pytest

from bj_tui.cli.line.commands import _SYNONYMS, parse_command
from bj_tui.refusal import Reason

PAGE = (Path(__file__).parents[1] / "docs" / "scripting.md").read_text("utf-8")
# These objects are keyed by data, such as a move or a card, and not by names of their own.
KEYED_BY_DATA = {"rules", "ev", "hard", "soft", "pair", "by_cards", "next_side_bets_cents"}


def section(heading):
    """Return the text under a heading, as far as the next heading of the same level or above."""
    level = heading.split()[0]
    return re.split(rf"\n#{{1,{len(level)}}} ", PAGE.split(f"\n{heading}\n")[1])[0]


def column(text, number):
    """Return what is set as code in one column of the text's tables."""
    rows = [line.split(" | ") for line in text.splitlines() if line.startswith("| `")]
    return [word for row in rows for word in re.findall("`([^`]+)`", row[number])]


def keys_in(value):
    """Yield every key of a JSON value, at any depth."""
    if isinstance(value, list):
        for item in value:
            yield from keys_in(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield key
            if key not in KEYED_BY_DATA:
                yield from keys_in(item)


def test_every_command_and_flag_is_listed(cli):
    def helps(*command):
        text = cli(*command, "--help")[1]
        yield command, text
        for name in re.findall(r"^    ([a-z]+)  ", text, re.MULTILINE):
            yield from helps(*command, name)

    listed, flags = section("## Commands and flags"), set()
    for command, text in helps():
        assert " ".join(("`bj-tui", *command)) in listed
        flags |= set(re.findall("--[a-z-]+", text))
    assert flags == set(re.findall("`(--[a-z-]+)", listed)) | {"--version"}


def test_every_command_of_line_mode_is_listed_with_words_that_work():
    text = section("## Line mode")
    for number in (0, 1):
        assert {parse_command(line).name for line in column(text, number)} == set(_SYNONYMS)


@pytest.mark.parametrize(
    ("heading", "arguments", "typed"),
    [
        ("## The state", "--table side-bets --seed 1", "side 21+3 5\ndeal\nhint\ncount\nhelp\nx"),
        ("## The state", "join friday --as Ann --seed 1", "say hi\nscores\ndeal\nwait"),
        ("## The state", "tournament --rounds 1 --seed 1", "hint"),
        ("### sessions", "sessions", ""),
        ("### chart", "chart --indices", ""),
        ("### simulate", "simulate --spread 1-8 --bankroll 1000000 --rounds 1000 --seed 1", ""),
    ],
)
def test_every_json_key_has_a_row(cli, heading, arguments, typed):
    cli("--json", "--seed", 1, input="deal\nstand\n")
    lines = cli(*arguments.split(), "--json", input=typed)[1].splitlines()
    printed = set(keys_in([json.loads(line) for line in lines]))
    listed = {key for path in column(section(heading), 0) for key in re.findall(r"\w+", path)}
    assert printed
    assert printed - listed == set()


def test_every_listed_error_code_exists():
    assert set(column(section("## Error codes"), 0)) <= set(Reason)
