"""Sentences about the people at a shared table: who comes and goes, and whose turn it is."""

from collections.abc import Iterator, Sequence

from bj_tui.game.money import Cents
from bj_tui.game.position import Action, Phase
from bj_tui.services.view import SeatedPlayer, SharedState, View
from bj_tui.wording.language import N_, _, ngettext
from bj_tui.wording.numbers import money
from bj_tui.wording.plain_text import shell_word
from bj_tui.wording.tournament import opponent_name, waiting_for_bet

SHOW_CLOCK_FROM = 10  # the turn clock is shown once this few seconds are left

_MOVES = {
    Action.HIT: N_("{name} hits."),
    Action.STAND: N_("{name} stands."),
    Action.DOUBLE: N_("{name} doubles."),
    Action.SPLIT: N_("{name} splits."),
    Action.SURRENDER: N_("{name} surrenders."),
    Action.INSURE: N_("{name} takes insurance."),
    Action.DECLINE: N_("{name} says no."),
}


def known_shoe_warning() -> str:
    """Warn that the host may know the order of the cards."""
    return _("This shoe was set up in advance, so the host may know the cards.")


def changes(before: SharedState, view: View) -> Iterator[str]:
    """Yield a sentence for each other player who came, left or bet, and for a new clock."""
    assert view.shared
    if view.shared.clock_seconds != before.clock_seconds:
        yield clock_rule(view.shared.clock_seconds)
    was = {each.player_id: each for each in before.players if each.player_id != view.player_id}
    for each in view.shared.players:
        if each.player_id != view.player_id and (
            sentence := _change(was.pop(each.player_id, None), each, view.position.rules.min_cents)
        ):
            yield sentence.format(name=each.name, amount=money(each.bet))
    yield from (_("{name} has left the table.").format(name=gone.name) for gone in was.values())


def _change(was: SeatedPlayer | None, now: SeatedPlayer, minimum: Cents) -> str | None:
    if was is None:
        return _("{name} sits down.")
    if was.is_present != now.is_present:
        return _("{name} is back.") if now.is_present else _("{name} is away.")
    if now.is_ready and not was.is_ready:
        return _("{name} sits this round out.") if now.sits_out else _("{name} bets {amount}.")
    is_broke = min(was.bankroll, now.bankroll) < minimum  # and so skipped, without having gone
    if was.is_idle != now.is_idle and now.is_present and not is_broke:
        return _("The table won't wait for {name}.") if now.is_idle else _("{name} is back.")
    return None


def roll_call(shared: SharedState) -> Iterator[str]:
    """Yield each player's name, bankroll and result."""
    for each in shared.players:
        sentence = _("{name}: {bankroll} ({result}).")
        if not each.is_present:
            sentence = _("{name}, away: {bankroll} ({result}).")
        elif each.is_idle:
            sentence = _("{name}, idle: {bankroll} ({result}).")
        result = money(each.result, signed=True)
        yield sentence.format(name=each.name, bankroll=money(each.bankroll), result=result)


def score_line(player: SeatedPlayer, right: int, decisions: int) -> str:
    """Give a player's result, and how many of their decisions were right."""
    sentence = _("{name}: {result}, with {right} of {decisions} decisions right.")
    if not decisions:
        sentence = _("{name}: {result}, with no decisions yet.")
    result = money(player.result, signed=True)
    return sentence.format(name=player.name, result=result, right=right, decisions=decisions)


def waiting(view: View) -> str:
    """Say whom the table is waiting for, when it is not the viewer, and what they must do."""
    position, tournament = view.position, view.running_tournament
    if tournament and tournament.to_bet is not None:
        return waiting_for_bet(tournament)
    assert view.shared
    if position.active is None and view.proposal:
        return _("A tournament is about to start.")
    if position.active is None:
        here = (each for each in view.shared.players if each.is_present and not each.is_idle)
        return _waiting_for_bets([each.name for each in here if not each.is_ready])
    sentence = {
        Phase.INSURANCE: _("Waiting for {name} to decide on insurance."),
        Phase.SURRENDER: _("Waiting for {name} to decide on surrender."),
        Phase.PLAYING: _("Waiting for {name} to play."),
    }[position.phase].format(name=position.names[position.hand.owner or 0])
    is_next = position.is_watched and not tournament
    return f"{sentence} {_('You can bet next round.')}" if is_next else sentence


def _waiting_for_bets(names: Sequence[str]) -> str:
    if not names:
        return _("Waiting for the next round.")
    if len(names) == 1:
        return _("Waiting for {name} to bet.").format(name=names[0])
    return _("Waiting for {names} and {last} to bet.").format(
        names=", ".join(names[:-1]), last=names[-1]
    )


def next_bet(view: View) -> str:
    """Confirm a bet that was made while the others are playing a round."""
    return _("Your bet for the next round is {amount}.").format(amount=money(sum(view.circles)))


def clock(seconds: int) -> str:
    """Say how many seconds are left on the turn clock."""
    sentence = ngettext("{count} second left.", "{count} seconds left.", seconds)
    return sentence.format(count=seconds)


def countdown(seconds: int) -> str:
    """Return the time left as a clock's face shows it, such as 0:08."""
    return f"{seconds // 60}:{seconds % 60:02}"


def clock_name(seconds: int) -> str:
    """Name a setting of the turn clock. 0 is no limit."""
    if not seconds:
        return _("No limit")
    return ngettext("{count} second", "{count} seconds", seconds).format(count=seconds)


def clock_rule(seconds: int) -> str:
    """Say how long each decision may take. 0 is no limit."""
    if not seconds:
        return _("The clock is off.")
    return _("Time to decide: {time}.").format(time=clock_name(seconds))


def removal_is_not_a_ban() -> str:
    """Warn the host that a guest who has been removed can still log in."""
    return _("To keep a guest out, delete their line from authorized_keys.")


def how_to_invite(table: str, *, ascii_only: bool = False) -> list[str]:
    """Return the lines that tell a host how friends can join."""
    table = shell_word(table, ascii_only=ascii_only)
    return [
        _("A friend on this computer, logged in as you, runs:"),
        _("  bj-tui join {table} --as NAME").format(table=table),
        "",
        _("To invite a friend over SSH (they install nothing), run:"),
        _("  bj-tui invite NAME KEY.pub --to {table}").format(table=table),
        _(
            "KEY.pub is their public key. Add what that prints to ~/.ssh/authorized_keys, and they"
            " can play with ssh USER@HOST if they can reach this computer's SSH server."
        ),
    ]


def last_move(views: Sequence[View]) -> str:
    """Describe the latest move that a friend or the house made, or return "" if none did."""
    for view in reversed(views):
        position, action = view.position, view.event and view.event.action
        if not action or position.hand.owner is None:
            continue
        name = opponent_name(position.names[position.hand.owner])
        if view.by_house and position.owns(position.hand):
            return _("Your time ran out, so the house played your hand.")
        if view.by_house:
            return _("The house played for {name}.").format(name=name)
        if not position.owns(position.hand) and views[-1].position.active is not None:
            return _(_MOVES[action]).format(name=name)
    return ""
