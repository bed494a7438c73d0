import tomllib

import pytest

from bj_tui.storage.config import ConfigFile
from bj_tui.wording.refusals import explain
from tests.support.context import new_context
from tests.support.tables import change_settings, refusal_of


@pytest.fixture
def config(home):
    home.mkdir()
    return ConfigFile(home)


def read(config, data):
    config.path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return config.read()


@pytest.mark.parametrize("opening", ["more = [", "More: [  # it's [mine]"])
def test_a_line_is_mended_without_breaking_a_list(config, opening):
    items = '\n  "=",\n  "]",  # a = b\n  “#”, ":",\n]\n'
    found = read(config, f"theme = dark\n[keys]\n{opening}{items}hit = j\n")
    assert (found.settings.theme, found.keys["hit"]) == ("dark", ("j",))
    assert found.keys["more"] == ("=", "]", "#", ":")


def test_nor_a_list_in_curly_quotes(config):
    keys = read(config, "[keys]\nmore = [“#”]\nhit = j").keys
    assert (keys["more"], keys["hit"]) == (("#",), ("j",))


def test_nor_a_string_of_several_lines(config):
    assert read(config, 'theme = dark\nbet_ramp = """1\n2:4\n"""').settings.bet_ramp == "1 2:4"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("theme = dark\n[keys]\nhit = ['j',\n[tables.x]", "line 3: cannot read “hit = ['j',”"),
        ('[keys]\nhit = [\n"j"]\nthe stand = "x', 'line 4: cannot read “the stand = "x”'),
        ("coach = yes\n\ncoach = no\ncount = no", "line 3: “coach = no” repeats"),
        ("[tables.x]\n[keys]\n[tables.x]\ndecks = 2", "line 3: “[tables.x]” repeats"),
    ],
)
def test_a_refusal_quotes_the_line_as_it_was_typed(config, text, said):
    assert said in explain(refusal_of(read, config, text))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("end", ["", "\x1a"])
@pytest.mark.parametrize("name", ["Señor", "Café €5", "é", "“SÍ”", "SÃO"])
def test_a_name_is_read_rightly_before_and_after_a_write(config, encoding, end, name):
    assert list(read(config, f'[tables."{name}"]\n{end}'.encode(encoding)).own_tables) == [name]
    change_settings(new_context(), coach=True)
    assert name in config.path.read_text("utf-8")
    assert list(config.read().own_tables) == [name]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_name_garbled_by_a_stray_byte_is_not_passed_over_in_silence(cli, config, encoding):
    config.path.write_bytes('[tables."Señor"]\n'.encode(encoding) + b"# caf\xe9\ndecks = 2")
    assert "read as Windows-1252. If “SeÃ±or” is misspelt" in cli("sessions").err


@pytest.mark.parametrize(
    "data", [b"# caf\xe9\n[tables.mine]", '[tables."Señor"]'.encode(), b"", b"\xef\xbb\xbf"]
)
def test_nothing_is_said_where_no_name_is_in_doubt(cli, config, data):
    config.path.write_bytes(data)
    assert cli("sessions")[::2] == (0, "")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", [None, "赌场赌场赌场", "стол ♠♥♦♣", "Café €5"])
def test_utf_16_needs_no_mark_however_short_or_full_of_symbols(config, encoding, name):
    text = f"[tables.“{name}”]\r\n# ----" if name else "#"
    assert list(read(config, text.encode(encoding)).own_tables) == [name] * bool(name)


def test_what_is_not_text_is_named(config, caplog):
    assert "not a text file" in explain(refusal_of(read, config, b"# \x81\x8d\x90"))
    assert not caplog.records


def tables(count):
    return "".join(f"[tables.t{number}]\ndecks = 2\n" for number in range(count))


def test_the_limits_leave_room(config):
    assert len(read(config, f"# {'.' * 80}\n{tables(1000)}").own_tables) == 1000
    assert "at most 1,000" in explain(
        refusal_of(config.save_table, "more", new_context().preferences.table(None)[1])
    )
    assert len(config.read().own_tables) == 1000


MONSTROUS_FILES = [
    ("a." * 16 + "a = 1", "16 dotted parts"),
    ("a." * 20_000 + "a = 1", "16 dotted parts"),
    ("[" + '"=".' * 20_000 + "a]", "16 dotted parts"),
    (tables(3000), "1,000 tables"),
    ("a = " + "[" * 200_000, "line 1"),
    ("a" + " " * 200_000 + "b", "line 1"),
    ("[tables." + " " * 200_000, "line 1"),
    ('a = "' + '\\"' * 100_000, "line 1"),
    ("bet_ramp = 'a" + " " * 200_000 + "b'", "not a bet ramp"),
    ("a = [\n" * 40_000, "line 1"),
]


@pytest.mark.parametrize(("text", "said"), MONSTROUS_FILES, ids=lambda text: text[:12])
def test_a_monstrous_file_is_refused_after_a_few_passes(config, monkeypatch, text, said):
    parsed, loads = [], tomllib.loads

    def counting_loads(toml, **options):
        parsed.append(len(toml))
        return loads(toml, **options)

    monkeypatch.setattr(tomllib, "loads", counting_loads)
    assert said in explain(refusal_of(read, config, text))
    # The parser's own work grows with the square of a key's parts, so it must never see a deep one.
    passes = 0 if "dotted" in said else 8
    assert sum(parsed) <= passes * len(text)


def test_a_number_too_long_to_print_is_refused(config):
    assert refusal_of(read, config, "[tables.a]\ndecks = 0x" + "f" * 9000).reason == "bad_config"
