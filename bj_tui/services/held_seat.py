"""One login's hold on a seat at a shared table. The newest login under a name has the seat."""

from bj_tui.clock import Clock
from bj_tui.game.bets import MAX_PEOPLE
from bj_tui.game.seats import PlayerId
from bj_tui.refusal import Cause, Reason, Refusal
from bj_tui.storage.live_session import LiveSession
from bj_tui.storage.logins import Login
from bj_tui.storage.session_records import Membership, Player, Session


class HeldSeat:
    """Takes the seat of the player called `name`, and checks that this login still has it."""

    def __init__(self, name: str, login: Login) -> None:
        self.name, self.login = name, login
        self._taken_at = 0.0

    def take(self, live: LiveSession, clock: Clock) -> None:
        """Sit down, as a new player if the name is new. This may raise Overtaken.

        At a full table, take the seat of someone who is away.
        """
        session = live.state
        if len(self._others(session)) >= MAX_PEOPLE and (away := self._who_can_make_room(session)):
            session = vacated(session, away[0], clock)
        if len(self._others(session)) >= MAX_PEOPLE:
            raise Refusal(Reason.TABLE_FULL, table=live.row.name, limit=MAX_PEOPLE)
        self._taken_at = next_login_at(self._member_in(session), clock)
        live.save(self._seated(session))

    def keep(self, live: LiveSession) -> None:
        """Refuse if the player was removed, or has sat down again from another terminal.

        If the saves have gone back to before this login, take the seat again.
        """
        member = self._member_in(live.state)
        if member and member.login == self.login.token:
            return
        if member and self._is_newer(member, live.state):
            cause = Cause.REMOVED if member.has_left else Cause.JOINED_ELSEWHERE
            raise Refusal(Reason.SESSION_TAKEN, cause, name=live.row.name)
        if live.state.name_like(self.name) or len(self._others(live.state)) >= MAX_PEOPLE:
            raise Refusal(Reason.SESSION_TAKEN, Cause.SEAT_LOST, name=live.row.name)
        live.save(self._seated(live.state))

    def _member_in(self, session: Session) -> Membership | None:
        is_known = self.name in session.names
        return session.member(session.player_called(self.name)) if is_known else None

    def _is_newer(self, member: Membership, session: Session) -> bool:
        # Times can mislead if the clock has gone back as well as the saves. So a login that is
        # dead, and has not played since the saves went back, never counts as the newer one.
        went_back = session.players[session.player_called(self.name)].setbacks
        is_leftover = went_back and member.login and not self.login.sees(member.login)
        return member.login_at >= self._taken_at and not is_leftover

    def _others(self, session: Session) -> list[Membership]:
        return [each for each in map(session.member, session.seated) if each.name != self.name]

    def _who_can_make_room(self, session: Session) -> list[PlayerId]:
        """Return those who are away: any with a hand in play last, and else the earliest first."""
        playing = session.round_players if session.mid_hand else []
        away = [each for each in session.seated if not self.login.sees(session.member(each).login)]
        if tournament := session.running_tournament:  # a dropped link comes back to its chips
            still_in = tournament.scoreboard(session.setup.rules).still_in
            away = [each for each in away if tournament.entrant_of(each) not in still_in]
        return sorted(away, key=lambda each: (each in playing, session.member(each).login_at))

    def _seated(self, session: Session) -> Session:
        if self.name not in session.names:
            newcomer = Player.new(session.setup, Membership(name=self.name, has_left=True))
            session = session.model_copy(update={"players": (*session.players, newcomer)})
        me = session.player_called(self.name)
        if not any(self.login.sees(other.login) for other in self._others(session)):
            session = session.model_copy(update={"deadline": None})  # nobody was kept waiting
        return session.with_member(
            me,
            login=self.login.token,
            login_at=self._taken_at,
            ready=None,
            has_left=False,
            misses=0,
        )


def vacated(session: Session, player_id: PlayerId, clock: Clock) -> Session:
    """Free a player's seat, and end any login of theirs. Their bankroll waits."""
    now = next_login_at(session.member(player_id), clock)
    return session.with_member(player_id, login="", login_at=now, ready=None, has_left=True)


def next_login_at(member: Membership | None, clock: Clock) -> float:
    """Return the time to record for a seat's next login, which is always after its last one."""
    return max(clock.time(), (member.login_at if member else 0) + 0.001)
