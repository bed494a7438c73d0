"""config.toml: settings, keys, own tables and own indices. What is not understood is refused."""

from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Lock
from typing import Any

from bj_tui.game.rules import FIRST_TABLES, NAMED_TABLES, Rules
from bj_tui.keymap import DEFAULT_KEYS, Keys, remapped_keys
from bj_tui.parsing.fields import RULE_WORDS, fold, known_key, nearest, read_fields
from bj_tui.parsing.indices import read_indices, read_system
from bj_tui.parsing.names import checked_name
from bj_tui.refusal import Cause, Reason, Refusal
from bj_tui.settings import Settings
from bj_tui.storage.files import DecodedText, draft_of, file_errors, is_missing, text_of
from bj_tui.storage.toml_text import as_toml, load_toml
from bj_tui.training.counting import SystemName
from bj_tui.training.own_indices import OwnIndices

MAX_BYTES = 256 * 1024
MAX_TABLES = 1000

_TOP_KEYS = (*Settings.model_fields, "keys", "tables", "indices")

Section = MutableMapping[str, Any]


@dataclass(frozen=True)
class Config:
    """Everything that config.toml says, with the default for whatever it leaves out."""

    settings: Settings = field(default_factory=Settings)
    keys: Keys = field(default_factory=lambda: DEFAULT_KEYS)
    own_tables: Mapping[str, Rules] = field(default_factory=dict)
    own_indices: Mapping[SystemName, OwnIndices] = field(default_factory=dict)
    doubtful_name: str | None = None  # a table's name whose letters rest on a guessed encoding

    @property
    def tables(self) -> Mapping[str, Rules]:
        """The built-in tables and the player's own. An own table hides one of the same name."""
        taken = set(map(fold, self.own_tables))
        built_in = {name: rules for name, rules in NAMED_TABLES.items() if fold(name) not in taken}
        return {**built_in, **self.own_tables}

    def table_called(self, text: str) -> str:
        """Return the exact name of the table that was typed, or refuse."""
        for name in self.tables:
            if fold(name) == fold(text):
                return name
        names = list(self.tables)
        raise Refusal(Reason.UNKNOWN_TABLE, name=text, choices=names, nearest=nearest(text, names))


class ConfigFile:
    """Reads and edits config.toml. An edit keeps its comments, and returns the new contents."""

    def __init__(self, home: Path) -> None:
        self.path = home / "config.toml"
        self._editing = Lock()  # workers write it

    def read(self) -> Config:
        """Parse the file. A missing one gives the defaults."""
        with self._naming_the_file():
            typed, is_unicode = self._typed()
            config = _parse(as_toml(typed))
        doubtful = (name for name in config.own_tables if not (is_unicode or name.isascii()))
        return replace(config, doubtful_name=next(doubtful, None))

    def save_settings(self, **changes: object) -> Config:
        """Write these settings."""
        return self._edit(lambda document: _assign(document, changes, _TOP_KEYS))

    def save_table(self, name: str, rules: Rules, renaming: str | None = None) -> Config:
        """Add or replace one of the player's own tables. `renaming` is its old name."""
        import tomlkit  # noqa: PLC0415 - slow, and only needed for writing

        name = _own_table_name(name)

        def change(document: Section) -> None:
            tables = document.setdefault(_as_written("tables", document), tomlkit.table(True))
            if renaming and renaming != name and (old := _as_written(renaming, tables)) in tables:
                moved = tables.pop(old)  # with its comments
                moved.invalidate_display_name()
                tables.pop(_as_written(name, tables), None)
                tables[name] = moved
            _assign_rules(tables.setdefault(_as_written(name, tables), {}), rules)

        return self._edit(change)

    def remove_table(self, name: str) -> Config:
        """Delete one of the player's own tables."""

        def change(document: Section) -> None:
            tables = document.get(_as_written("tables", document), {})
            tables.pop(_as_written(name, tables), None)

        return self._edit(change)

    def _edit(self, change: Callable[[Section], None]) -> Config:
        import tomlkit  # noqa: PLC0415 - slow, and only needed for writing

        with self._editing, self._naming_the_file():
            typed = self._typed().text
            _parse(text := as_toml(typed))  # never write over what cannot be understood
            document = tomlkit.parse(text)
            change(document)
            config = _parse(text := as_toml(tomlkit.dumps(document)))
            with file_errors(self.path), draft_of(self.path.resolve()) as draft:
                draft.write_text(text, "utf-8", newline="\r\n" if "\r\n" in typed else "\n")
        return config

    def _typed(self) -> DecodedText:
        with file_errors(self.path):
            if is_missing(self.path):
                return DecodedText("", is_unicode=True)
            with self.path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise Refusal(Reason.BAD_CONFIG, Cause.CONFIG_TOO_LARGE, limit=MAX_BYTES)
        if (typed := text_of(data)) is None:
            raise Refusal(Reason.BAD_CONFIG)
        return typed

    @contextmanager
    def _naming_the_file(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            refusal.details.setdefault("path", self.path)
            raise


def _parse(text: str) -> Config:
    settings, keys, tables = [], DEFAULT_KEYS, dict[str, Rules]()
    indices: list[tuple[str, object]] = []
    for key, value in load_toml(text).items():
        with _blaming():
            meant = known_key(key, _TOP_KEYS)
        if meant == "keys":
            with _blaming(key):
                keys = remapped_keys(_without_settings(_section(key, value), DEFAULT_KEYS))
        elif meant == "tables":
            with _blaming():
                sections = _section("tables", value)
            if len(tables) + len(sections) > MAX_TABLES:
                raise Refusal(Reason.BAD_CONFIG, Cause.MANY_TABLES, limit=MAX_TABLES)
            tables |= _tables(sections)
        elif meant == "indices":
            with _blaming():
                indices += _section("indices", value).items()
        else:
            settings.append((key, value))
    own_indices = _indices(indices)
    with _blaming():
        return Config(Settings(**read_fields(Settings, settings)), keys, tables, own_indices)


def _indices(lines: Iterable[tuple[str, object]]) -> dict[SystemName, OwnIndices]:
    """Read [indices], which is for Hi-Lo, and each [indices.NAME], for the count of that name."""
    typed: dict[SystemName, list[tuple[str, object]]] = {}
    own = {}
    for key, value in lines:
        name, section = (key, value) if isinstance(value, dict) else ("hi-lo", {key: value})
        with _blaming("indices"):
            system = read_system(name, "indices")
            typed.setdefault(system, []).extend(_without_settings(section, {}).items())
    for system, pairs in typed.items():
        with _blaming("indices" if system == "hi-lo" else f"indices.{system}"):
            own[system] = read_indices(pairs)
    return own


def _tables(sections: Mapping[str, object]) -> dict[str, Rules]:
    tables, seen = {}, set()
    for name, section in sections.items():
        with _blaming(f"tables.{name}"):
            if fold(name) in seen:
                raise Refusal(Reason.REPEATED_KEY, key=name)
            seen.add(fold(name))
            typed = _without_settings(_section(f"tables.{name}", section), Rules.model_fields)
            tables[_own_table_name(name)] = Rules().but(**read_fields(Rules, typed.items()))
    return tables


@contextmanager
def _blaming(section: str | None = None) -> Iterator[None]:
    try:
        yield
    except Refusal as cause:
        where = Cause.IN_SECTION if section else Cause.AT_TOP_LEVEL
        raise Refusal(Reason.BAD_CONFIG, where, section=section, cause=cause) from None


def _section(key: str, value: object) -> Mapping[str, object]:
    if isinstance(value, dict):
        return value
    raise Refusal(Reason.BAD_VALUE, key=key, value=value, nearest=f"[{key}]")


def _without_settings(
    section: Mapping[str, object], own: Mapping[str, object]
) -> Mapping[str, object]:
    """Refuse a setting inside a section, where a line added at the end of the file lands."""
    for key, value in section.items():
        belongs = fold(key) in map(fold, own) and not (
            own is DEFAULT_KEYS and isinstance(value, bool)
        )
        if not belongs and fold(key) in map(fold, Settings.model_fields):
            raise Refusal(Reason.SETTING_IN_SECTION, key=key)
    return section


def _own_table_name(text: str) -> str:
    if fold(text) in map(fold, FIRST_TABLES):
        raise Refusal(Reason.BUILT_IN_TABLE, name=text)
    return checked_name(text)


def _as_written(key: str, section: Section) -> str:
    return next((written for written in section if fold(written) == fold(key)), key)


def _assign(section: Section, values: Mapping[str, object], keys: Iterable[str]) -> None:
    """Set each value under the spelling that the player gave its key."""
    spellings = {known_key(key, keys): key for key in section}
    for key, value in values.items():
        section[spellings.get(key, key)] = value


def _assign_rules(table: Section, rules: Rules) -> None:
    """Write the rules that differ from the classic ones. Shorthand stays while it is true."""
    said = Rules().model_dump()
    for key, value in list(table.items()):
        if known_key(key, RULE_WORDS) in Rules.model_fields:
            continue
        meant = read_fields(Rules, [(key, value)])
        if any(getattr(rules, rule) != meant[rule] for rule in meant):
            del table[key]
        else:
            said |= {"penetration": rules.penetration} if "cut" in meant else meant
    written = set(map(fold, table))
    wanted = {key: value for key, value in rules if value != said[key] or fold(key) in written}
    _assign(table, wanted, RULE_WORDS)
