import os
import re
from string import Formatter

import pytest
from babel.messages.mofile import read_mo

from bj_tui.parsing.amounts import read_money
from bj_tui.refusal import Cause, Reason, Refusal
from bj_tui.wording.language import language, use_language
from bj_tui.wording.numbers import money, percent
from bj_tui.wording.plain_text import to_ascii
from bj_tui.wording.refusals import explain
from bj_tui.wording.sessions import rounds
from tests.support import catalogue


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name} | {
        *re.findall(r"%\(\w+\)", text)
    }


def forms(value):
    return [value] if isinstance(value, str) else list(value)


def test_every_sentence_is_translated_with_the_same_fields():
    spanish = catalogue.spanish()
    for message in filter(lambda message: message.id, catalogue.in_the_source()):
        found = spanish.get(message.id, message.context)
        assert found, f"run `make translations` for {message.id!r}"
        assert not found.fuzzy
        for english, translated in zip(forms(message.id), forms(found.string), strict=True):
            assert translated, f"{english!r} is not translated"
            assert fields(translated) == fields(english)


def test_the_compiled_catalogue_is_current():
    def translations(messages):
        # An older Babel reads a context as bytes.
        return {
            (os.fsdecode(m.context or ""), *forms(m.id)): forms(m.string) for m in messages if m.id
        }

    with catalogue.MO.open("rb") as file:
        assert translations(read_mo(file)) == translations(catalogue.spanish())


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({"LANG": "es_MX.UTF-8"}, "es"),
        ({"LANG": "es_ES", "LC_ALL": "en_GB"}, "en"),
        ({"LANG": "en_US", "LANGUAGE": "ca:es:en"}, "es"),
        ({"LANG": "de_DE"}, "en"),
    ],
)
def test_the_locale_chooses_the_language(monkeypatch, environment, expected):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    use_language("auto")
    assert language() == expected


@pytest.mark.parametrize(
    ("code", "typed", "expected"),
    [
        ("en", "1,000", ["$1,012.50", "-$0.05", "+$25", "0.3%", "1 round", "1,000 rounds"]),
        ("es", "1.000", ["1.012,50 $", "-0,05 $", "+25 $", "0,3 %", "1 ronda", "1.000 rondas"]),
    ],
)
def test_numbers_and_plurals(code, typed, expected):
    use_language(code)
    shown = [money(101_250), money(-5), money(2500, signed=True), percent(0.0033, 1)]
    assert [*shown, rounds(1), rounds(1000)] == expected
    assert read_money(typed) == 100_000


@pytest.mark.parametrize("reason", Reason)
def test_every_refusal_has_words(reason):
    names = "text card key value example name path command first second double_on max_hands cause"
    facts = dict.fromkeys(
        [*names.split(), "option", "started", "asked", "table", "taken", "file"], "x"
    )
    cents = (f"{name}_cents" for name in ("minimum", "maximum", "bankroll", "side", "bet"))
    amounts = dict.fromkeys(["limit", "seconds", *cents], 5)
    cause = Cause.BUST if reason is Reason.IMPOSSIBLE_HAND else None  # it always has one
    assert explain(Refusal(reason, cause, **facts, **amounts))


def test_ascii_keeps_the_columns():
    assert to_ascii("╭─ ¿Sí? 10♠ 牌 e\u0301") == "+-  Si? 10s ?? e"
