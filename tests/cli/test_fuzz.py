"""Our own parsers take anything: they understand it, or refuse it in words."""

import json
import tempfile
from contextlib import contextmanager
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bj_tui.cli.line_commands import parse_command
from bj_tui.game.cards import format_cards, parse_cards
from bj_tui.game.rules import Rules
from bj_tui.reading.amounts import read_money
from bj_tui.reading.fields import read_fields
from bj_tui.reading.names import is_control
from bj_tui.refusal import Refusal
from bj_tui.services.casino import Casino
from bj_tui.services.sessions import Sessions
from bj_tui.services.transfer import import_file
from bj_tui.settings import Settings
from bj_tui.training.ramp import Ramp
from bj_tui.wording.numbers import read_count
from bj_tui.wording.refusals import explain
from tests.support.tables import change_settings

WORDS = [*Rules.model_fields, *Settings.model_fields, "[tables.x]", "[keys]", "hit", "bet", "yes"]
PIECES = [*"AKT0159shd$%/:=,.-+e#[]{}\"' \n", "10", " to ", " = ", "nan", *WORDS]
TEXT = st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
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


@given(st.sampled_from(WORDS) | TEXT, TEXT)
def test_rules(key, value):
    with refused_in_words():
        assert Rules(**read_fields(Rules, [(key, value)])).decks


@given(st.binary() | st.lists(TEXT, max_size=4).map(lambda lines: "\n".join(lines).encode()))
def test_config(data):
    with tempfile.TemporaryDirectory() as folder, refused_in_words():
        (Path(folder) / "config.toml").write_bytes(data)
        change_settings(Casino(Path(folder)), coach=True)
        assert Casino(Path(folder)).settings.coach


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
        path, casino = Path(folder) / "in.json", Casino(Path(folder))
        path.write_text(json.dumps(archive))
        with refused_in_words():
            name = import_file(casino, path, None, lambda rounds, _: iter(rounds))
            Sessions(casino).open(name).act(
                casino.saves.find(name).state.game().position.actions[0]
            )
        assert len(casino.saves.entries()) <= 1
        assert not casino.take_repairs()
