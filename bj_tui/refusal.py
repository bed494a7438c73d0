"""The exception with which every layer refuses a request. `wording.refusals` explains it."""

from enum import Enum, StrEnum, auto


class Reason(StrEnum):
    """Why a request was refused. Scripts see these codes (docs/scripting.md): never rename one."""

    # Bets
    BAD_AMOUNT = auto()
    AMOUNT_TOO_LARGE = auto()
    NO_BET = auto()
    TOO_MANY_SPOTS = auto()
    BET_BELOW_MINIMUM = auto()
    BET_ABOVE_MAXIMUM = auto()
    BET_ABOVE_BANKROLL = auto()
    SIDE_BET_NOT_OFFERED = auto()
    SIDE_BET_ABOVE_BET = auto()
    REBUY_NEEDED = auto()
    REBUY_NOT_NEEDED = auto()
    # Moves
    ROUND_IN_PLAY = auto()
    NO_HAND_IN_PLAY = auto()
    INSURANCE_PENDING = auto()
    INSURANCE_NOT_OFFERED = auto()
    SPLIT_ACES_TAKE_ONE_CARD = auto()
    DOUBLE_NEEDS_TWO_CARDS = auto()
    DOUBLE_TOTAL_NOT_ALLOWED = auto()
    NO_DOUBLE_AFTER_SPLIT = auto()
    NOT_A_PAIR = auto()
    TOO_MANY_HANDS = auto()
    NO_RESPLIT_OF_ACES = auto()
    NO_SURRENDER = auto()
    NO_SURRENDER_AGAINST_ACE = auto()
    SURRENDER_PENDING = auto()
    SURRENDER_WAS_DECLINED = auto()
    SURRENDER_TOO_LATE = auto()
    CANNOT_AFFORD = auto()
    # The day's shoe
    NOT_IN_DAILY = auto()
    DAILY_OVER = auto()
    # Tournaments
    NOT_IN_TOURNAMENT = auto()
    BET_IS_FINAL = auto()
    TOURNAMENT_IN_PLAY = auto()
    TOURNAMENT_OVER = auto()
    # Typed input
    UNKNOWN_COMMAND = auto()
    UNEXPECTED_WORDS = auto()
    LINE_TOO_LONG = auto()
    UNKNOWN_CARD = auto()
    CARD_NOT_IN_SHOE = auto()
    IMPOSSIBLE_HAND = auto()
    NOT_A_NUMBER = auto()
    BAD_NAME = auto()
    BAD_VALUE = auto()
    BAD_RAMP = auto()
    UNKNOWN_KEY = auto()
    REPEATED_KEY = auto()
    # Tables and settings
    UNKNOWN_TABLE = auto()
    BUILT_IN_TABLE = auto()
    SURRENDER_NEEDS_HOLE_CARD = auto()
    ORIGINAL_BETS_NEED_NO_HOLE_CARD = auto()
    MINIMUM_ABOVE_MAXIMUM = auto()
    BANKROLL_BELOW_MINIMUM = auto()
    KEY_CLASH = auto()
    KEY_MAY_NOT_PLAY = auto()
    SETTING_IN_SECTION = auto()
    BAD_CONFIG = auto()
    # Sessions
    UNKNOWN_SESSION = auto()
    SESSION_EXISTS = auto()
    SESSION_DIFFERS = auto()
    BAD_IMPORT = auto()
    FILE_EXISTS = auto()
    # Shared tables
    NOT_YOUR_TURN = auto()
    CLOCK_RAN_OUT = auto()
    TABLE_FULL = auto()
    NAME_TAKEN = auto()
    NOT_SHARED = auto()
    TABLE_NOT_OPEN = auto()
    UNKNOWN_PLAYER = auto()
    EMPTY_MESSAGE = auto()
    MESSAGE_TOO_LONG = auto()
    TOO_MANY_MESSAGES = auto()
    BAD_PUBLIC_KEY = auto()
    HOST_ONLY = auto()
    # Failures that are not the player's doing
    SESSION_TAKEN = auto()
    SESSION_DELETED = auto()
    FILE_ERROR = auto()
    SAVE_FAILED = auto()
    SAVES_LOCKED = auto()
    SAVES_TOO_NEW = auto()
    UNREADABLE_SAVE = auto()
    WORKER_LOST = auto()


class Cause(Enum):
    """A more exact cause within a reason. It only chooses the message: scripts never see it."""

    # Bets
    SIDE_BETS = auto()
    SIDE_BET_FORM = auto()
    ONE_SPOT = auto()

    # Tournaments
    ONLY_WATCHING = auto()
    OWN_OPPONENTS = auto()
    NOBODY_TO_CHALLENGE = auto()
    PROPOSED_IN_ROUND = auto()
    NO_ADVICE_ON_BET = auto()
    ONE_SPOT_IN_TOURNAMENT = auto()

    # Typed values
    AMBIGUOUS_MARK = auto()
    NOT_WHOLE = auto()
    IN_DECKS = auto()
    ALSO_AS_CUT = auto()
    SPREAD_GIVEN = auto()
    NO_SPREAD = auto()
    LEAVES_AT_ONCE = auto()
    CONFLICTING_FLAGS = auto()
    INDEX_HAND = auto()
    INDEX_HIT = auto()
    INDEX_MOVE = auto()
    INDEX_TENTHS = auto()

    # Hands that have no decision
    TOO_FEW_CARDS = auto()
    NO_SUCH_TOTAL = auto()
    BUST = auto()
    TWENTY_ONE = auto()
    CHARLIE = auto()
    NO_CARDS_LEFT = auto()
    DEALER_HAS_BLACKJACK = auto()

    # config.toml
    AT_TOP_LEVEL = auto()
    IN_SECTION = auto()
    BAD_LINE = auto()
    REPEATED_LINE = auto()
    DEEP_KEY = auto()
    MANY_TABLES = auto()
    CONFIG_TOO_LARGE = auto()

    # Saves and imports
    NO_LOCKS = auto()
    DEAD_LINK = auto()
    HAND_CHANGED = auto()
    IMPORT_NAME_TAKEN = auto()
    IMPORT_TOO_LARGE = auto()
    DAMAGED_IMPORT = auto()

    # Shared tables
    RESERVED_NAME = auto()
    JOINED_ELSEWHERE = auto()
    SEAT_LOST = auto()  # an older save was restored, and the player cannot be seated again
    REMOVED = auto()
    OTHERS_PLAYING = auto()
    WATCH_ONE_ROUND = auto()
    TABLE_STOPPED = auto()
    TABLE_CLOSED = auto()

    # Public keys
    PRIVATE_KEY = auto()
    NOT_A_KEY = auto()
    CERTIFICATE = auto()
    WEAK_KEY = auto()
    KEYS_TOO_LARGE = auto()
    SEVERAL_KEYS = auto()
    BROKEN_KEY = auto()


class Refusal(Exception):
    """A request was turned down, and nothing changed. `details` fill in the message."""

    def __init__(self, reason: Reason, cause: Cause | None = None, /, **details: object) -> None:
        super().__init__(reason, cause, details)
        self.reason, self.cause, self.details = reason, cause, details

    @property
    def ends_the_game(self) -> bool:
        """Whether this login can never write to its session again."""
        return self.reason in (Reason.SESSION_TAKEN, Reason.SESSION_DELETED)
