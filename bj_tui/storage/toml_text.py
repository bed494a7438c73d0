"""Turns a file as people really type it into valid TOML. The caller adds its path to a refusal."""

import json
import re
import tomllib
from bisect import bisect_left
from itertools import accumulate
from typing import Any

from bj_tui.parsing.fields import RULE_WORDS, fold
from bj_tui.parsing.shorthand import is_shorthand, rule_pairs
from bj_tui.refusal import Cause, Reason, Refusal

MAX_KEY_PARTS = 16  # the parser's memory grows with their square

_END_OF_FILE = "\x1a"  # DOS tools add it

# What is left open runs to its end and is not tried again, so these take linear time.
_STRING_OR_COMMENT = (
    r'''"""(?:\\[\s\S]|[^"]|"(?!""))*+"{0,5}|"(?:\\.|[^"\n])*+"?|'''
    r"""'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|[“‘].[”’]|#.*+"""
)
_LIST = rf"[=:][^\S\n]*+\[(?:{_STRING_OR_COMMENT}|[^\[\]])*+"
_STATEMENT = re.compile(rf"^(?:{_LIST}|{_STRING_OR_COMMENT}|.)*+", re.MULTILINE)
_DEEP_KEY = re.compile(rf"(?:\.[^.=,\n]*+){{{MAX_KEY_PARTS}}}")
_PAIR = re.compile(r"([^#=:\[\s][^#=:]*+)[=:](\s*+)([^#]*+)(.*)", re.DOTALL)
_HEADER = re.compile(r"(\[\s*+tables\s*+\.\s*+)([^\]\"'][^\]\"]*+)(\].*)", re.IGNORECASE)


def as_toml(typed: str) -> str:
    """Return valid TOML with the same keys and comments, or refuse and name the line at fault."""
    text = re.sub(r"\r\n?", "\n", typed).rstrip(_END_OF_FILE)
    if _DEEP_KEY.search(re.sub(_STRING_OR_COMMENT, "", text)):
        raise Refusal(Reason.BAD_CONFIG, Cause.DEEP_KEY, limit=MAX_KEY_PARTS)
    if _is_toml(text):
        return text
    statements = list(_STATEMENT.finditer(text))  # lines, but a list or a string is kept whole
    mended = []
    for statement in statements:
        if not _is_toml(line := statement[0]) and not _is_toml(line := _mended(line)):
            raise _refusal_at(statement, Cause.BAD_LINE)
        mended.append(line)
    try:
        load_toml(text := "\n".join(mended))
    except tomllib.TOMLDecodeError as error:  # each statement is valid alone, so one is repeated
        raise _refusal_at(statements[_statement_of(error, mended)], Cause.REPEATED_LINE) from None
    return text


def load_toml(text: str) -> dict[str, Any]:
    """Parse valid TOML. A float stays text, since 5.000 may mean five thousand."""
    return tomllib.loads(text, parse_float=str)


def _statement_of(error: tomllib.TOMLDecodeError, statements: list[str]) -> int:
    """Return the index of the statement in which the parser met an error."""
    # Before Python 3.14 only the message has the line, and it has none at the end of the text.
    if not (found := re.search(r"\(at line (\d+), column \d+\)$", str(error))):
        return len(statements) - 1
    last_lines = accumulate(statement.count("\n") + 1 for statement in statements)
    return bisect_left(list(last_lines), int(found[1]))


def _is_toml(text: str) -> bool:
    try:
        str(load_toml(text))  # a number may be too long to print
    except (ValueError, RecursionError):
        return False
    return True


def _mended(statement: str) -> str:
    """Add what TOML wants in `surrender = no`, `[tables.my table]` or `h17`.

    Several rules on one line, such as `6d, h17, cut=1.5`, get a line each.
    """
    plain = statement.translate(str.maketrans("“”‘’\xa0", "\"\"'' "))
    indent, words = plain.removesuffix(plain.lstrip()), plain.lstrip()
    if header := _HEADER.fullmatch(words):
        return indent + header[1] + _quoted(header[2]) + header[3]
    typed = words.partition("#")[0].rstrip()
    if is_shorthand(typed):
        return plain.replace(typed, f"{_as_key(typed)} = true", 1)
    rules = rule_pairs(typed)
    if rules and fold(rules[0][0]) in map(fold, RULE_WORDS) and (rules[1:] or "=" not in typed):
        lines = (
            _mended(key if is_shorthand(key) and value == "yes" else f"{key} = {value}")
            for key, value in rules
        )
        return plain.replace(typed, f"\n{indent}".join(lines), 1)
    if not (pair := _PAIR.fullmatch(words)):
        return plain
    key, gap, value, comment = pair.groups()
    if value and value[0] not in "\"'[{" and not _is_toml(f"key = {value}"):
        value = _quoted(value)
    return f"{indent}{_as_key(key)}={gap}{value}{comment}"


def _as_key(text: str) -> str:
    return text if _is_toml(f"{text} = 0") else _quoted(text)


def _quoted(text: str) -> str:
    """Put text in quotes, leaving any space after it outside them."""
    return json.dumps(text.rstrip(), ensure_ascii=False) + text[len(text.rstrip()) :]


def _refusal_at(statement: re.Match[str], cause: Cause) -> Refusal:
    line = statement.string.count("\n", 0, statement.start()) + 1
    typed = statement[0].partition("\n")[0].strip()
    return Refusal(Reason.BAD_CONFIG, cause, line=line, text=typed)
