import tomllib
from unittest.mock import Mock

import pytest

from bj_tui.game.rules import Rules
from bj_tui.wording.refusals import explain
from tests.support.context import new_context
from tests.support.tables import change_settings, refusal_of

TIDY = """# Mi configuración
theme = "dark"  # easy on the eyes
mouse = false

[tables.mine]
blackjack_pays = "6:5"
decks = 2  # pitch game
penetration = 0.6
surrender = "none"
"""
MINE = Rules(blackjack_pays="6:5", decks=2, penetration=0.6, surrender="none")


@pytest.fixture
def config(home):
    home.mkdir()
    return home / "config.toml"


def assert_reads_as_tidy():
    context = new_context()
    assert (context.preferences.settings.theme, context.preferences.settings.mouse) == (
        "dark",
        False,
    )
    assert context.preferences.table("mine")[1] == MINE


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_any_encoding_is_read_and_written_as_utf_8_with_its_comments(config, encoding, newline):
    config.write_bytes(TIDY.replace("\n", newline).encode(encoding))
    assert_reads_as_tidy()
    change_settings(new_context(), theme="light")
    assert config.read_bytes().decode() == TIDY.replace("dark", "light").replace("\n", newline)


@pytest.mark.parametrize(
    ("tidy", "hurried"),
    [
        *[
            ('"6:5"', text)
            for text in ('"6 to 5"', '"6/5"', "6:5", "6 TO 5", "“6 a 5”", '" 6 : 5 "')
        ],
        *[("0.6", text) for text in ('"60%"', "60 %", '"0.6"', "0,6", ".6", "3/5")],
        *[("false", text) for text in ("no", '"No"', "False", "OFF", "0")],
        *[("= 2", text) for text in ('= "2"', "= 2.0", ": 2", "='2'")],
        *[
            ("blackjack_pays", text)
            for text in ("Blackjack-Pays", "blackjack pays", "blackjackPays")
        ],
        ('"none"', "no"),
        ('"dark"', "Dark"),
        ("[tables.mine]", "[ Tables.Mine ]"),
        ("\n", "\r"),
    ],
)
def test_a_hurried_hand(config, tidy, hurried):
    config.write_bytes(TIDY.replace(tidy, hurried).encode())
    assert_reads_as_tidy()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("them = 'dark'", ["“them”", "“theme”"]),
        ("theme = 'drak'", ["theme", "“drak”", "“dark”"]),
        ("mouse = maybe", ["mouse", "true, false"]),
        ("[tables.x]\ndecks = 9", ["[tables.x]", "decks", "from 1 to 8"]),
        ("[tables.x]\ndecks = true", ["decks", "from 1 to 8"]),
        ("[tables.x]\npenetration = 75", ["penetration", "“75%”"]),
        ("[tables.x]\npenetration = nan", ["penetration"]),
        ("[tables.x]\nhole_card = no", ["[tables.x]", "surrender"]),
        ("[tables.x]\nmin_bet = 600", ["$600", "$500"]),
        ("[tables.x]\nmax_bet = 5.50", ["“5.50”", "whole number"]),
        ("[tables.x]\ntheme = 'dark'", ["“theme” is a setting"]),
        ("[keys]\ncoach = true", ["“coach” is a setting"]),
        ("[tables.classic]", ["built-in"]),
        ("[table.x]", ["“tables”"]),
        ("tables = 3", ["“[tables]”"]),
        ("theme = 'dark'\nTheme = 'light'", ["twice"]),
        ("theme = 'dark'\ntheme = 'light'", ["line 2", "repeats"]),
        ("\n\nwhat is this", ["line 3", "what is this"]),
        ("bet_ramp = 'steep'", ["“steep”"]),
        ("[keys]\nhit = 's'", ["[keys]", "“s”", "hit and stand"]),
        ("[keys]\nhit = 'ctrl+c'", ["quit and hit"]),
        ("[keys]\nhit = 'entr'", ["“enter”"]),
        ("[keys]\nhit = 'enter'\ndeal = 'x'", ["never play a hand"]),
        ("[keys]\nhitt = 'x'", ["“hit”"]),
        ("#" * 300_000, ["limit"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_not_understood_is_named_and_left_alone(config, text, said):
    context = new_context()
    config.write_text(text)
    message = explain(refusal_of(new_context))
    assert all(part in message for part in [str(config), *said]), message
    assert refusal_of(change_settings, context, coach=True).reason == "bad_config"
    assert config.read_text() == text


@pytest.mark.parametrize("ending", ["", "\nlast = 1"])
def test_a_repeated_key_in_a_long_file_is_found_in_two_passes(config, monkeypatch, ending):
    text = "list = [\n1]\n" + "".join(f"k{n} = 1\n" for n in range(300)) + f"k5 = 2{ending}"
    config.write_text(text)
    monkeypatch.setattr(tomllib, "loads", loads := Mock(wraps=tomllib.loads))
    assert "line 303: “k5 = 2” repeats" in explain(refusal_of(new_context))
    assert sum(len(call.args[0]) > 100 for call in loads.call_args_list) == 2


def test_writes_keep_the_players_spelling_and_tables(config):
    config.write_text("Dealing-Speed = slow # mine\n" + TIDY)
    context = new_context()
    change_settings(context, dealing_speed="fast", coach=True)
    context.preferences.save_table("mine", MINE.but(decks=6))
    context.preferences.save_table("My [/] table.2", Rules(decks=1))
    text = config.read_text()
    assert 'Dealing-Speed = "fast" # mine' in text
    assert "decks = 6  # pitch game" in text
    assert new_context().preferences.settings.coach
    assert new_context().preferences.config.own_tables == {
        "mine": MINE.but(decks=6),
        "My [/] table.2": Rules(decks=1),
    }
    context.preferences.remove_table("mine")
    assert list(new_context().preferences.config.own_tables) == ["My [/] table.2"]


def test_a_table_with_no_changes_is_kept_too():
    new_context().preferences.save_table("same", Rules())
    assert new_context().preferences.config.own_tables == {"same": Rules()}


def test_a_flag_holds_for_one_run_and_is_not_saved():
    change_settings(new_context(flags={"theme": "light"}), coach=True)
    assert new_context().preferences.settings.theme == "felt"


def test_keys_can_be_remapped(config):
    config.write_text("[keys]\nHit = ['J', 'Ctrl-K']\nstand = f2")
    keys = new_context().preferences.config.keys
    assert (keys["hit"], keys["stand"], keys["double"]) == (("j", "ctrl+k"), ("f2",), ("d",))
