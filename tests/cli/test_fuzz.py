"""Our own parsers take anything: they understand it, or refuse it in words."""

import json
import tempfile
from base64 import b64encode
from contextlib import contextmanager
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bj_tui.cli.line.commands import parse_command
from bj_tui.game.cards import format_cards, parse_cards
from bj_tui.game.rules import Rules
from bj_tui.parsing.amounts import read_money
from bj_tui.parsing.fields import read_fields
from bj_tui.parsing.indices import read_indices
from bj_tui.parsing.names import is_control
from bj_tui.parsing.plans import read_hours, read_risk, read_whole_count, split_off_spread
from bj_tui.parsing.public_key import read_public_keys
from bj_tui.parsing.shorthand import SHORTHAND, rule_pairs
from bj_tui.refusal import Refusal
from bj_tui.services.sessions import Sessions
from bj_tui.services.transfer import import_file
from bj_tui.settings import Settings
from bj_tui.training.ramp import Ramp, ramp_or_spread
from bj_tui.wording.numbers import read_count
from bj_tui.wording.refusals import explain
from tests.support.context import new_context
from tests.support.tables import change_settings

WORDS = [*Rules.model_fields, *Settings.model_fields, "[tables.x]", "[keys]", "hit", "bet", "yes"]
PIECES = [
    *"AKT0159shd$%/:=,.-+e#[]{}\"' \n",
    "10",
    " v ",
    "stand ",
    "below ",
    "21+3",
    " to ",
    " = ",
    "nan",
    *WORDS,
]


def made_of(pieces, most=12):
    return st.lists(st.sampled_from(pieces), max_size=most).map("".join)


TEXT = st.text() | made_of(PIECES)
PLAYS = made_of(["hit ", "stand ", "p ", "r", "below ", "<=", "off", " or less", *"-+013.;,"], 5)
RULE_WORDS = made_of([*SHORTHAND, "cut=1.5", "max bet = 1,000", "=no", "spread=", "1-8", *" ,;/=$"])
KEY = b64encode(b"\0\0\0\x0bssh-ed25519\0\0\0\x20" + bytes(32)).decode()
KEY_FILE = made_of(
    [
        *(f"ssh-ed25519 {KEY}\n", "ssh-ed25519 ", "ssh-rsa ", KEY, KEY[:24], "Comment: "),
        *("---- BEGIN SSH2 PUBLIC KEY ----\n", "\n---- END SSH2 PUBLIC KEY ----\n"),
        *'\n\r\\#= "\ufeffñ\0',
    ]
)
COMMANDS = [
    "deal",
    "h",
    "s",
    "d",
    "p",
    "r",
    "i",
    "n",
    "bet max",
    "bet 7 9",
    "side 21+3 5",
    "watch",
    "wait",
    "rebuy",
    "hint",
    "scores",
    "tournament 2",
    "count",
    "invite",
]
WITH_WORDS = st.builds(
    "{} {}".format, st.sampled_from(["side", "bet", "say", "/", "tournament", "clock"]), TEXT
)
RULES = ("--rule", "es", "charlie=5", "side_bets=all", "--bankroll", 60)
SAMPLE = Path(__file__).parents[1] / "formats/1/export.json"


@contextmanager
def refused_in_words():
    try:
        yield
    except Refusal as refusal:
        message = explain(refusal)
        assert message
        assert not any(map(is_control, message))


@given(TEXT)
def test_typed_values(text):
    with refused_in_words():
        assert parse_cards(format_cards(parse_cards(text))) == parse_cards(text)
    with refused_in_words():
        assert read_money(text) > 0
    with refused_in_words():
        assert abs(read_count(text)) < 10_000
    with refused_in_words():
        assert Ramp.parse(str(Ramp.parse(text))) == Ramp.parse(text)
    with refused_in_words():
        assert parse_command(text).name
    with refused_in_words():
        assert str(ramp_or_spread(text))
    with refused_in_words():
        assert 0 < read_risk("risk", text) < 1
    with refused_in_words():
        assert read_hours("hours", text) > 0
    with refused_in_words():
        assert abs(read_whole_count("enter", text)) < 1000


@given(st.sampled_from(["16 v T", "A8 vs 6", "9,9 v 7", "insurance"]) | TEXT, TEXT | PLAYS)
def test_indices(key, value):
    with refused_in_words():
        assert read_indices([(key, value)])


@settings(max_examples=25, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(COMMANDS) | WITH_WORDS, max_size=30))
def test_line_mode_answers_every_line(cli, commands):
    lines = [each for each in commands if len(f"{each}.".splitlines()) == 1]
    for table in (["--session", "alone"], ["join", "friday"], ["tournament", "--rounds", 2]):
        played = cli(*table, "--json", *RULES, "--seed", 1, input="\n".join(lines))
        assert (played.status, len(played.lines)) == (0, len(lines) + 1)


@given(KEY_FILE | TEXT)
def test_key_files(text):
    with refused_in_words():
        assert read_public_keys(text, "key.pub") == [f"ssh-ed25519 {KEY}"]


@given(RULE_WORDS)
def test_rule_words(text):
    with refused_in_words():
        rules, _spread = split_off_spread(text)
        assert Rules().but(**read_fields(Rules, rule_pairs(rules))).decks


@given(st.sampled_from(WORDS) | TEXT, TEXT)
def test_rules(key, value):
    with refused_in_words():
        assert Rules().but(**read_fields(Rules, [(key, value)])).decks


@given(st.binary() | st.lists(TEXT, max_size=4).map(lambda lines: "\n".join(lines).encode()))
def test_config(data):
    with tempfile.TemporaryDirectory() as folder, refused_in_words():
        (Path(folder) / "config.toml").write_bytes(data)
        change_settings(new_context(Path(folder)), coach=True)
        assert new_context(Path(folder)).preferences.settings.coach


@settings(suppress_health_check=list(HealthCheck))
@given(st.randoms(), st.none() | st.booleans() | st.integers() | st.floats() | TEXT | st.just([]))
def test_imports(chance, value):
    node = archive = json.loads(SAMPLE.read_text())
    while True:
        key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (node[key] and isinstance(node[key], dict | list)) or chance.random() < 0.1:
            break
        node = node[key]
    node[key] = value
    with tempfile.TemporaryDirectory() as folder:
        path, context = Path(folder) / "in.json", new_context(Path(folder))
        path.write_text(json.dumps(archive))
        with refused_in_words():
            name = import_file(context, path, None, lambda rounds, _: iter(rounds))
            Sessions(context).open(name).act(
                context.saves.find(name).state.game().position.actions[0]
            )
        assert len(context.saves.sessions()) <= 1
        assert not context.take_repairs()
