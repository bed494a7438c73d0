"""config.toml: settings, keys and the player's own tables. What is not understood is refused."""

import re
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from typing import Any

from bj_tui.game.rules import NAMED_TABLES, Rules
from bj_tui.keymap import DEFAULT_KEYS, Keys, remapped_keys
from bj_tui.reading.fields import fold, known_key, nearest, read_fields
from bj_tui.reading.names import checked_name
from bj_tui.refusal import Reason, Refusal
from bj_tui.settings import Settings
from bj_tui.storage.files import draft_of, file_errors
from bj_tui.storage.toml_text import TomlText, load_toml

MAX_BYTES = 256 * 1024

Section = MutableMapping[str, Any]


@dataclass(frozen=True)
class Config:
    settings: Settings = field(default_factory=Settings)
    keys: Keys = field(default_factory=lambda: DEFAULT_KEYS)
    own_tables: Mapping[str, Rules] = field(default_factory=dict)

    @property
    def tables(self) -> Mapping[str, Rules]:
        return {**NAMED_TABLES, **self.own_tables}

    def table_called(self, text: str) -> str:
        for name in self.tables:
            if fold(name) == fold(text):
                return name
        names = list(self.tables)
        raise Refusal(Reason.UNKNOWN_TABLE, name=text, choices=names, nearest=nearest(text, names))


class ConfigFile:
    def __init__(self, home: Path) -> None:
        self.path = home / "config.toml"
        self._editing = Lock()  # workers write it

    def read(self) -> Config:
        return self._parse(self._source().text)

    def save_settings(self, **changes: object) -> Config:
        return self._edit(lambda document: _assign(document, changes, Settings.model_fields))

    def save_table(self, name: str, rules: Rules, renaming: str | None = None) -> Config:
        import tomlkit

        name = _own_table_name(name)

        def change(document: Section) -> None:
            tables = document.setdefault(_as_written("tables", document), tomlkit.table(True))
            if renaming and renaming != name and (old := _as_written(renaming, tables)) in tables:
                moved = tables.pop(old)  # with its comments
                moved.invalidate_display_name()
                tables.pop(_as_written(name, tables), None)
                tables[name] = moved
            table = tables.setdefault(_as_written(name, tables), {})
            written, classic = set(map(fold, table)), Rules().model_dump()
            wanted = {
                key: value for key, value in rules if value != classic[key] or fold(key) in written
            }
            _assign(table, wanted, Rules.model_fields)

        return self._edit(change)

    def remove_table(self, name: str) -> Config:
        def change(document: Section) -> None:
            tables = document.get(_as_written("tables", document), {})
            tables.pop(_as_written(name, tables), None)

        return self._edit(change)

    def _edit(self, change: Callable[[Section], None]) -> Config:
        import tomlkit

        with self._editing:
            source = self._source()
            self._parse(source.text)  # never write over what cannot be understood
            document = tomlkit.parse(source.text)
            change(document)
            text = tomlkit.dumps(document)
            config = self._parse(text)
            with file_errors(self.path), draft_of(self.path.resolve()) as draft:
                draft.write_bytes(source.encode(text))
        return config

    def _source(self) -> TomlText:
        with file_errors(self.path):
            if not self.path.exists():
                return TomlText()
            with self.path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise Refusal(Reason.BAD_CONFIG, path=self.path, limit=MAX_BYTES)
        try:
            return TomlText.decode(data)
        except (UnicodeDecodeError, RecursionError):
            raise Refusal(Reason.BAD_CONFIG, path=self.path) from None

    def _parse(self, text: str) -> Config:
        settings, keys, tables = [], DEFAULT_KEYS, dict[str, Rules]()
        for key, value in self._load(text).items():
            with self._blaming():
                meant = known_key(key, [*Settings.model_fields, "keys", "tables"])
            if meant == "keys":
                with self._blaming(key):
                    keys = remapped_keys(_without_settings(_section(key, value), DEFAULT_KEYS))
            elif meant == "tables":
                tables |= self._tables(value)
            else:
                settings.append((key, value))
        with self._blaming():
            return Config(Settings(**read_fields(Settings, settings)), keys, tables)

    def _tables(self, typed: object) -> dict[str, Rules]:
        tables: dict[str, Rules] = {}
        with self._blaming():
            sections = _section("tables", typed)
        for name, rules in sections.items():
            with self._blaming(f"tables.{name}"):
                if fold(name) in map(fold, tables):
                    raise Refusal(Reason.REPEATED_KEY, key=name)
                changes = read_fields(
                    Rules,
                    _without_settings(
                        _section(f"tables.{name}", rules), Rules.model_fields
                    ).items(),
                )
                tables[_own_table_name(name)] = Rules(**changes)
        return tables

    def _load(self, text: str) -> dict[str, Any]:
        try:
            return load_toml(text)
        except ValueError as error:
            lines = text.rstrip("\n").split("\n")
            found = re.search(r"line (\d+)", str(error))
            number = min(int(found[1]), len(lines)) if found else len(lines)
            raise Refusal(
                Reason.BAD_CONFIG,
                path=self.path,
                line=number,
                text=lines[number - 1].strip(),
                repeated=bool(re.search("overwrite|twice", str(error))),
            ) from None

    @contextmanager
    def _blaming(self, section: str | None = None) -> Iterator[None]:
        try:
            yield
        except Refusal as cause:
            raise Refusal(Reason.BAD_CONFIG, path=self.path, section=section, cause=cause) from None


def _section(key: str, value: object) -> Mapping[str, object]:
    if isinstance(value, dict):
        return value
    raise Refusal(Reason.BAD_VALUE, key=key, value=value, nearest=f"[{key}]")


def _without_settings(
    section: Mapping[str, object], own: Mapping[str, object]
) -> Mapping[str, object]:
    """A line added at the end of the file lands in its last section."""
    for key, value in section.items():
        belongs = fold(key) in map(fold, own) and not (
            own is DEFAULT_KEYS and isinstance(value, bool)
        )
        if not belongs and fold(key) in map(fold, Settings.model_fields):
            raise Refusal(Reason.SETTING_IN_SECTION, key=key)
    return section


def _own_table_name(text: str) -> str:
    if fold(text) in map(fold, NAMED_TABLES):
        raise Refusal(Reason.BUILT_IN_TABLE, name=text)
    return checked_name(text)


def _as_written(key: str, section: Section) -> str:
    return next((written for written in section if fold(written) == fold(key)), key)


def _assign(section: Section, values: Mapping[str, object], fields: Mapping[str, object]) -> None:
    """Set each value under the spelling that the player gave its key."""
    spellings = {known_key(key, [*fields, "keys", "tables"]): key for key in section}
    for key, value in values.items():
        section[spellings.get(key, key)] = value
