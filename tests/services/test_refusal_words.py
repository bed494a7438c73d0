"""Every reason and cause that a service can refuse with has a sentence in both languages."""

import pytest

from bj_tui.refusal import Cause, Reason, Refusal
from bj_tui.wording.language import using_language
from bj_tui.wording.refusals import explain

ONLY_A_PREFIX = {Cause.AT_TOP_LEVEL, Cause.IN_SECTION}  # a path, before another refusal's words
ALWAYS_WITH_A_CAUSE = {Reason.IMPOSSIBLE_HAND}


def words_for(refusal, language):
    """Explain the refusal, giving it whichever details its sentence turns out to need."""
    with using_language(language):
        while True:
            try:
                return explain(refusal)
            except KeyError as missing:
                [key] = missing.args
                assert type(key) is str, f"{key!r} has no sentence"
                refusal.details[key] = 7


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_cause_has_words_of_its_own(language):
    general = words_for(Refusal(Reason.BAD_VALUE), language)
    said = {cause: words_for(Refusal(Reason.BAD_VALUE, cause), language) for cause in Cause}
    assert [cause for cause, words in said.items() if words in ("", general)] == []


def test_every_reason_and_cause_is_translated():
    refusals = [Refusal(reason) for reason in Reason if reason not in ALWAYS_WITH_A_CAUSE]
    refusals += [Refusal(Reason.BAD_VALUE, cause) for cause in Cause if cause not in ONLY_A_PREFIX]
    assert [each for each in refusals if words_for(each, "en") == words_for(each, "es")] == []
