"""Adds a message to a shared table. Talk changes nothing else: no card, no bet and no clock."""

from math import ceil

from bj_tui.game.seats import PlayerId
from bj_tui.parsing.talk import Phrase, checked_message
from bj_tui.refusal import Reason, Refusal
from bj_tui.services.rounds import TableState
from bj_tui.storage.talk_records import MESSAGES_KEPT, TalkRecord

FLOOD_MESSAGES, FLOOD_SECONDS = 5, 10  # the most that one player may say, and in how long


def with_message(
    state: TableState, player_id: PlayerId, words: str | Phrase, now: float
) -> TableState:
    """Return the state with this player's message added. Refuse a bad message, or a flood."""
    session = state.session
    name, earlier = session.member(player_id).name, session.messages
    phrase = words if isinstance(words, Phrase) else None
    text = "" if phrase else checked_message(words)
    # A message from the future was sent before the system's clock went back, and does not count.
    ages = (now - each.at for each in earlier if each.name == name)
    recent = [age for age in ages if 0 <= age < FLOOD_SECONDS]
    if len(recent) >= FLOOD_MESSAGES:
        raise Refusal(Reason.TOO_MANY_MESSAGES, seconds=ceil(FLOOD_SECONDS - max(recent)))
    number = earlier[-1].number + 1 if earlier else 1
    message = TalkRecord(number=number, name=name, at=now, text=text, phrase=phrase)
    messages = (*earlier, message)[-MESSAGES_KEPT:]
    return state._replace(session=session.model_copy(update={"messages": messages}))
