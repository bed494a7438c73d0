"""What people and file systems do to saves, short of damaging them."""

import json
import shutil
import sqlite3
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from zlib import crc32

import pytest

from bj_tui.storage import archive, database
from tests.support.context import new_context
from tests.support.tables import play_rounds, refusal_of, resume, sit


def history():
    saves = new_context().saves
    return list(saves.history(saves.find("main")))


def play(table, rounds, seed):
    play_rounds(table, rounds, seed)
    while new_context().saves.back_up():
        pass


def test_a_backup_that_was_put_back_is_not_spliced_with_the_game_it_replaced(cli, home, tmp_path):
    play(sit(buy_in=10_000_000), 5, seed=1)
    shutil.copy(home / "saves.db", tmp_path / "backup.db")
    play(resume(), 8, seed=2)
    shutil.copy(tmp_path / "backup.db", home / "saves.db")
    play(resume(), 12, seed=3)
    played = history()
    (home / "saves.db").write_bytes(b"")
    assert history() == played
    export = cli("sessions", "export", "main").out
    assert cli("sessions", "import", "-", "--as", "piped", input=export).status == 0


def test_a_sound_row_that_cannot_be_read_is_refused_and_left_alone(home):
    play(sit(), 2, seed=1)
    with closing(sqlite3.connect(home / "saves.db")) as saves, saves:
        state = json.loads(saves.execute("SELECT state FROM sessions").fetchone()[0])
        state["setup"]["rules"]["surrender"] = "whenever"
        text = json.dumps(state)
        saves.execute("UPDATE sessions SET state = ?, checksum = ?", (text, crc32(text.encode())))
    before = {file: file.read_bytes() for file in (home / "saves.db", home / "last-good.db")}
    assert refusal_of(resume).reason == "unreadable_save"
    assert {file: file.read_bytes() for file in before} == before


def test_a_move_counts_though_the_folder_cannot_be_synced(monkeypatch):
    class Unsyncable(sqlite3.Connection):
        def commit(self):
            super().commit()
            error = sqlite3.OperationalError("disk I/O error")
            error.sqlite_errorcode = sqlite3.SQLITE_IOERR_DIR_FSYNC
            raise error

    table, connect = sit(cards="2 6 3 T"), sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k, factory=Unsyncable))
    assert table.deal()[-1].round == 1


def test_an_old_journal_is_not_left_to_be_played_into_a_rebuilt_file(home):
    play(sit(), 3, seed=1)
    played = history()
    with closing(sqlite3.connect(home / "saves.db")) as saves:
        saves.executescript("PRAGMA synchronous = OFF; BEGIN; DELETE FROM rounds")
        journal = (home / "saves.db-journal").read_bytes()
    (home / "saves.db").unlink()
    (home / "saves.db-journal").write_bytes(journal)
    assert history() == played
    assert (home / "saves.db-journal-set-aside").read_bytes() == journal


def test_eight_bots_at_full_speed_see_no_refusal():
    def bot(number):
        if number >= 2:  # the rest are threads, which take the same locks and start far sooner
            return play_rounds(sit(f"bot{number}", buy_in=10_000_000), 25)
        command = [sys.executable, "-m", "bj_tui", "--json", "--seed=1", f"--session=bot{number}"]
        script = b"deal\ndecline\nstand\n" * 25
        assert b"saves_locked" not in subprocess.check_output(command, input=script)
        return None

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(bot, range(8)))
    assert [entry.state.rounds for entry in new_context().saves.sessions()] == [25] * 8


def test_an_import_of_empty_rounds_is_refused_at_the_first(cli, tmp_path):
    play(sit(), 1, seed=1)
    data = json.loads(cli("sessions", "export", "main").out) | {"history": [{}] * 300_000}
    (file := tmp_path / "empty.json").write_text(json.dumps(data))
    tracemalloc.start()
    result = cli("sessions", "import", file, "--as", "other")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "history.1." in result.err
    assert peak < 20_000_000


def test_an_oversized_import_names_the_limit(cli, tmp_path):
    with (file := tmp_path / "huge.json").open("wb") as sparse:
        sparse.truncate(archive.MAX_BYTES + 1)
    assert "too large to import" in cli("sessions", "import", file).err


def test_so_does_one_that_comes_through_a_pipe(cli, monkeypatch):
    monkeypatch.setattr(archive, "MAX_BYTES", 1000)
    assert "too large to import" in cli("sessions", "import", "-", input=" " * 1001).err


def test_a_changed_byte_in_the_cache_is_derived_again(cli, home):
    chart = cli("chart", "--json", "--rule", "decks=1").last
    cached = (home / "cache.db").read_bytes()
    assert b'"house_edge":' in cached
    (home / "cache.db").write_bytes(cached.replace(b"0.00", b"0.01"))
    assert cli("chart", "--json", "--rule", "decks=1").last == chart


def test_a_file_system_without_locks_is_named(cli, monkeypatch):
    def refuse(*_arguments):
        error = sqlite3.OperationalError("disk I/O error")
        error.sqlite_errorcode = sqlite3.SQLITE_IOERR_LOCK
        raise error

    monkeypatch.setattr(database, "_in_turn", refuse)
    assert "does not support locks" in cli("--plain").err


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_home_that_is_a_dangling_link_is_named(cli, home, tmp_path):
    home.symlink_to(tmp_path / "unmounted")
    assert "link to a folder that does not exist" in cli("--plain").err


@pytest.mark.parametrize(
    ("format", "sound", "faulty", "where"),
    [
        ("2", '"bet_cents":', '"bet_cents":-', "history.1.seats."),
        ("2", '"unseen"', '"unsen"', "history.1.unse"),
        ("2", '"shuffles":', '"shuffles":-', "shuffles"),
        ("2", '"players"', '"player"', "player"),
        ("2", '"mesa"', '""', "name”"),
        ("2", '"lost_rounds"', '"extra"', "extra"),
        ("1", '"seats_cents"', '"seats_cent"', "history.1.seats_cents"),
    ],
)
def test_a_bad_export_is_blamed_on_what_is_wrong_with_it(cli, format, sound, faulty, where):
    export = (Path(__file__).parents[1] / "formats" / format / "export.json").read_text("utf-8")
    result = cli("sessions", "import", "-", input=export.replace(sound, faulty))
    assert f"damaged at “{where}" in result.err


def test_an_import_whose_final_cards_are_not_those_dealt_is_refused(cli):
    cli("--cards", "Ts 9h 9d 8c", input="deal\nstand\nleave")
    export = cli("sessions", "export", "game").out.replace('"Ts 9d"', '"As Kd"')
    assert (
        "damaged at “history.1.hands”"
        in cli("sessions", "import", "-", "--as", "b", input=export).err
    )
