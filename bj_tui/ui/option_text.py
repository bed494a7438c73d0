"""The names of settings and rules, their values, and a line on each, for forms."""

from bj_tui.training.counting import SYSTEMS
from bj_tui.wording.language import N_, _

_OPTIONS = {
    "language": (N_("Language"), N_("Automatic uses your system's language.")),
    "theme": (N_("Theme"), N_("A terminal with 16 colours always uses its own.")),
    "four_colour_suits": (N_("Four-colour suits"), N_("Blue diamonds and green clubs.")),
    "dealing_speed": (N_("Dealing speed"), N_("Any key finishes the dealing at once.")),
    "ascii": (N_("ASCII only"), N_("For terminals that cannot show suits and lines.")),
    "mouse": (N_("Mouse"), N_("Turn it off to select text as usual.")),
    "hover": (
        N_("Light up on hover"),
        N_("Buttons light up under the pointer. Automatic turns it off over SSH."),
    ),
    "key_repeat": (
        N_("Keyboard repeats"),
        N_("Choose Slow if holding a key down plays more than one move."),
    ),
    "show_totals": (N_("Show totals"), N_("Turn them off to add up as you would in a casino.")),
    "show_talk": (N_("Show talk"), N_("What your friends say at a shared table.")),
    "coach": (N_("Coach"), N_("Names the best move, and gives the reason.")),
    "coach_mode": (
        N_("When the coach speaks"),
        N_("Get advice before each move, or only hear about mistakes."),
    ),
    "standard": (
        N_("Judge me by"),
        N_("What counts as the right move: the chart, the cards left, or a count."),
    ),
    "count": (N_("Show the count"), N_("The running count, true count and decks left.")),
    "count_system": (N_("Counting system"), N_("Hi-Lo is the one to learn first.")),
    "index_set": (N_("Index plays"), N_("The twenty or so that gain most, or all of them.")),
    "count_checks": (N_("Count checks"), N_("Now and then you are asked for the count.")),
    "bet_ramp": (
        N_("Bet ramp"),
        N_("Your bet at each count. “1 2:4” bets 1 minimum, and 4 from a count of +2."),
    ),
    "decks": (N_("Decks"), N_("Fewer decks favour the player.")),
    "dealer_hits_soft_17": (N_("Dealer hits soft 17"), N_("Hitting it favours the house.")),
    "blackjack_pays": (
        N_("Blackjack pays"),
        N_("Anything less than 3:2 costs you more than any other rule."),
    ),
    "hole_card": (
        N_("Hole card and peek"),
        N_("If off, the dealer takes a second card only after you play."),
    ),
    "double_on": (N_("Double on"), N_("The totals on which you may double.")),
    "double_after_split": (N_("Double after a split"), N_("It makes more pairs worth splitting.")),
    "max_hands": (
        N_("Hands after splitting"),
        N_("The most hands that one bet can be split into."),
    ),
    "resplit_aces": (N_("Resplit aces"), N_("Whether split aces may be split again.")),
    "hit_split_aces": (N_("Play on split aces"), N_("If not, each gets one card.")),
    "surrender": (
        N_("Surrender rule"),
        N_("Surrender saves half your bet. Early surrender works against a blackjack too."),
    ),
    "original_bets_only": (
        N_("Original bets only"),
        N_("With no hole card, a blackjack returns doubles and splits."),
    ),
    "charlie": (N_("Charlie"), N_("Take this many cards without busting, and you win.")),
    "side_bets": (
        N_("Side bets"),
        N_("They pay a lot, but rarely, and cost far more than the main bet."),
    ),
    "penetration": (N_("Dealt before a shuffle"), N_("Up to 90%. 0 shuffles after every round.")),
    "min_bet": (N_("Minimum bet"), N_("Whole dollars, on each spot.")),
    "max_bet": (N_("Maximum bet"), N_("Whole dollars, on each spot.")),
}

_VALUES: dict[object, str] = {
    "auto": N_("Automatic"),
    "felt": N_("Casino felt"),
    "dark": N_("Dark"),
    "light": N_("Light"),
    "high-contrast": N_("High contrast"),
    "terminal": N_("Terminal's own"),
    "slow": N_("Slow"),
    "normal": N_("Normal"),
    "fast": N_("Fast"),
    "advice": N_("Before the move"),
    "correction": N_("After a mistake"),
    "basic": N_("Basic strategy"),
    "perfect": N_("Perfect play"),
    "count": N_("My count"),
    "short": N_("Those worth most"),
    "full": N_("The full set"),
    "early": N_("Early"),
    "early-vs-ten": N_("Early, but not against an ace"),
    "late": N_("Late"),
    "any": N_("Any two cards"),
}
_VALUE_HINTS: dict[object, str] = {
    "felt": N_("A casino table, in each table's own colour."),
    "dark": N_("Greys and blue, for a dim room."),
    "light": N_("Dark text on a light background."),
    "high-contrast": N_("White and yellow on black."),
    "terminal": N_("The 16 colours that your terminal is set to."),
}
# Other words that people would look for them by, in the command palette.
_OPTION_WORDS = {
    "theme": N_("colours colors look appearance mode"),
    "four_colour_suits": N_("color deck cards"),
    "dealing_speed": N_("animation pace"),
    "hover": N_("mouse hover"),
    "coach": N_("advice hints"),
    "standard": N_("standard strategy"),
    "index_set": N_("indices deviations"),
    "bet_ramp": N_("spread"),
}
_VALUE_WORDS: dict[object, str] = {
    "en": N_("English"),
    "es": N_("Spanish"),
    True: N_("on enable show"),
    False: N_("off disable hide"),
    "none": N_("off disable hide"),
}
_NAMES: dict[object, str] = {"en": "English", "es": "Español"}
_NAMES |= {name: system.title for name, system in SYSTEMS.items()}


def option_name(key: str) -> str:
    """Return the label of a setting or a rule."""
    return _(_OPTIONS[key][0])


def option_hint(key: str, value: object = None) -> str:
    """Return a line that explains this value, if it has its own, or else the option."""
    return _(_VALUE_HINTS.get(value, _OPTIONS[key][1]))


def option_words(key: str) -> str:
    """Return other words by which people would search for an option."""
    return _(_OPTION_WORDS[key]) if key in _OPTION_WORDS else ""


def value_words(value: object) -> str:
    """Return other words by which people would search for a value."""
    return _(_VALUE_WORDS[value]) if value in _VALUE_WORDS else ""


def value_name(value: object, key: str = "") -> str:
    """Return the label of a value of the option `key`."""
    if (key, value) == ("dealing_speed", "none"):
        return _("Instant")
    if key == "charlie":
        return _("{count} cards").format(count=value) if value else _("No")
    if value is True or value == "on":
        return _("Yes")
    if value is False or value in ("off", "none"):
        return _("No")
    return _(_VALUES[value]) if value in _VALUES else _NAMES.get(value, str(value))
