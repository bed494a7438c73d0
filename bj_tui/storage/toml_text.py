"""Turns a file as Notepad or a hurried hand left it into TOML, and writes it back alike."""

import codecs
import json
import re
from typing import Any, NamedTuple

_PAIR = re.compile(r"""(\s*)([^#=:\[\s][^#=:]*?)(\s*)[=:](\s*)([^#]*?)(\s*(?:#.*)?)""")
_HEADER = re.compile(r"(\s*\[\s*tables\s*\.\s*)([^\]\"']+?)(\s*\].*)", re.IGNORECASE)


class TomlText(NamedTuple):
    text: str = ""
    encoding: str = "utf-8"
    newline: str = "\n"

    @classmethod
    def decode(cls, data: bytes) -> "TomlText":
        encoding = _encoding(data)
        raw = data.decode(encoding)
        text = re.sub(r"\r\n?", "\n", raw).rstrip("\x1a")
        if not _is_toml(text):
            text = "\n".join(map(_mended, text.split("\n")))
        return cls(text, encoding, "\r\n" if "\r\n" in raw else "\n")

    def encode(self, text: str) -> bytes:
        text = text.replace("\n", self.newline)
        try:
            return text.encode(self.encoding)
        except UnicodeEncodeError:  # a new name that Windows-1252 cannot spell
            return text.encode("utf-8-sig")


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in data[:2]:
        return "utf-16-le" if data[0] else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"


def load_toml(text: str) -> dict[str, Any]:
    if not text:
        return {}  # most players have no file, and need not wait for the parser to load
    import tomllib

    return tomllib.loads(text, parse_float=str)  # 5.000 may mean five thousand


def _is_toml(text: str) -> bool:
    try:
        load_toml(text)
    except ValueError:
        return False
    return True


def _mended(line: str) -> str:
    """Add the quotes that TOML wants in `surrender = no` or `[tables.my table]`."""
    if _is_toml(line):
        return line
    line = line.translate(str.maketrans("“”‘’\xa0", "\"\"'' "))
    if header := _HEADER.fullmatch(line):
        return header[1] + _quoted(header[2]) + header[3]
    if not (pair := _PAIR.fullmatch(line)):
        return line
    indent, key, before, after, value, comment = pair.groups()
    key = key if _is_toml(f"{key} = 0") else _quoted(key)
    if value and value[0] not in "\"'[{" and not _is_toml(f"key = {value}"):
        value = _quoted(value)
    return f"{indent}{key}{before}={after}{value}{comment}"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
