"""The sentences that explain each refusal and say what to do about it."""

from typing import Any

from bj_tui.refusal import Cause, Reason, Refusal
from bj_tui.wording.language import N_, _
from bj_tui.wording.numbers import money, number
from bj_tui.wording.plain_text import excerpt

_SENTENCES = {
    Reason.BAD_AMOUNT: N_("“{text}” is not an amount. Use whole dollars, such as 25."),
    Reason.AMOUNT_TOO_LARGE: N_("That is too much. The limit is {limit}."),
    Reason.NO_BET: N_("Place a bet first: at least {minimum}."),
    Reason.TOO_MANY_SPOTS: N_("You can play at most {limit} spots."),
    Reason.BET_BELOW_MINIMUM: N_("The minimum is {minimum} on each spot."),
    Reason.BET_ABOVE_MAXIMUM: N_("The maximum is {maximum} on each spot."),
    Reason.BET_ABOVE_BANKROLL: N_("That is more than your bankroll of {bankroll}."),
    Reason.SIDE_BET_NOT_OFFERED: N_("This table has no side bet “{name}”."),
    Reason.SIDE_BET_ABOVE_BET: N_("A side bet ({side}) can't be more than your main bet ({bet})."),
    Reason.REBUY_NEEDED: N_("You have less than the {minimum} minimum. Rebuy to play on."),
    Reason.REBUY_NOT_NEEDED: N_("You can rebuy only when you have less than {minimum}."),
    Reason.ROUND_IN_PLAY: N_("Finish this round first."),
    Reason.NOT_IN_DAILY: N_("The daily challenge has a fixed bet and no coach."),
    Reason.DAILY_OVER: N_("This challenge is over. A new one starts every midnight."),
    Reason.NOT_IN_TOURNAMENT: N_(
        "In a tournament you bet on every round, with no side bets and no rebuys."
    ),
    Reason.BET_IS_FINAL: N_("You have made your bet, and it is final."),
    Reason.TOURNAMENT_IN_PLAY: N_("A tournament is being played. Wait until it is over."),
    Reason.TOURNAMENT_OVER: N_("This tournament is over. Start another with bj-tui tournament."),
    Reason.NO_HAND_IN_PLAY: N_("There is no hand to play yet. Deal first."),
    Reason.INSURANCE_PENDING: N_("First decide whether to take insurance."),
    Reason.INSURANCE_NOT_OFFERED: N_(
        "Insurance is offered only right after the dealer shows an ace."
    ),
    Reason.SPLIT_ACES_TAKE_ONE_CARD: N_("At this table split aces get one card each."),
    Reason.DOUBLE_NEEDS_TWO_CARDS: N_("You can double only on your first two cards."),
    Reason.DOUBLE_TOTAL_NOT_ALLOWED: N_("At this table you can double only on {double_on}."),
    Reason.NO_DOUBLE_AFTER_SPLIT: N_("At this table you cannot double after a split."),
    Reason.NOT_A_PAIR: N_("You can split only two cards of equal value."),
    Reason.TOO_MANY_HANDS: N_("At this table you can split into {max_hands} hands at most."),
    Reason.NO_RESPLIT_OF_ACES: N_("At this table aces cannot be split again."),
    Reason.NO_SURRENDER: N_("You cannot surrender at this table."),
    Reason.NO_SURRENDER_AGAINST_ACE: N_("At this table you cannot surrender against an ace."),
    Reason.SURRENDER_PENDING: N_("First decide whether to surrender."),
    Reason.SURRENDER_WAS_DECLINED: N_(
        "Here you can surrender only before the dealer checks for blackjack."
    ),
    Reason.SURRENDER_TOO_LATE: N_(
        "You can surrender only as your first move, and not after a split."
    ),
    Reason.CANNOT_AFFORD: N_("You don't have enough for a second bet."),
    Reason.UNKNOWN_COMMAND: N_("“{text}” is not a command. Type help for the list."),
    Reason.UNEXPECTED_WORDS: N_("Type “{command}” by itself, with one command on each line."),
    Reason.LINE_TOO_LONG: N_("A line may hold at most {limit} characters."),
    Reason.UNKNOWN_CARD: N_(
        "“{text}” is not a card. Write a rank (A, 2-9, T, J, Q, K) and perhaps a suit (s, h, d, c)."
    ),
    Reason.CARD_NOT_IN_SHOE: N_("The shoe has no more {card} cards. List fewer, or add decks."),
    Reason.NOT_A_NUMBER: N_("“{text}” is not a number."),
    Reason.BAD_NAME: N_("A name needs 1 to {limit} characters, and no control characters."),
    Reason.BAD_VALUE: N_("{key} cannot be “{value}”."),
    Reason.BAD_RAMP: N_(
        "“{text}” is not a bet ramp. Give the base bet, then COUNT:BETS steps, as in “{example}”."
    ),
    Reason.UNKNOWN_KEY: N_("There is no “{key}”."),
    Reason.REPEATED_KEY: N_("“{key}” is given twice. Keep one."),
    Reason.UNKNOWN_TABLE: N_("There is no table “{name}”."),
    Reason.BUILT_IN_TABLE: N_("“{name}” is a built-in table. Give yours another name."),
    Reason.SURRENDER_NEEDS_HOLE_CARD: N_(
        "Late surrender needs a hole card. Set surrender to none, or keep the hole card."
    ),
    Reason.ORIGINAL_BETS_NEED_NO_HOLE_CARD: N_(
        "Original bets only is for tables with no hole card. Add enhc, or leave it out."
    ),
    Reason.MINIMUM_ABOVE_MAXIMUM: N_(
        "The minimum bet ({minimum}) is above the maximum ({maximum}). Change one."
    ),
    Reason.BANKROLL_BELOW_MINIMUM: N_("The bankroll must cover the table's minimum of {minimum}."),
    Reason.KEY_CLASH: N_("The key “{key}” is set for both {first} and {second}. Change one."),
    Reason.KEY_MAY_NOT_PLAY: N_("Enter and Space never play a hand. Give {command} another key."),
    Reason.SETTING_IN_SECTION: N_("“{key}” is a setting. Move it above the first [section]."),
    Reason.BAD_CONFIG: N_("{path} is not a text file that can be read. Save it as UTF-8."),
    Reason.BAD_IMPORT: N_(
        "{path} is not a complete bj-tui export, so nothing was imported. Export it again."
    ),
    Reason.UNKNOWN_SESSION: N_("There is no session “{name}”."),
    Reason.SESSION_EXISTS: N_("There is already a session “{name}”. Choose another name."),
    Reason.FILE_EXISTS: N_("{path} exists already. Choose another file name."),
    Reason.NOT_YOUR_TURN: N_("It is not your turn."),
    Reason.CLOCK_RAN_OUT: N_(
        "Time ran out, so the house played for you. Check your hand and try again."
    ),
    Reason.TABLE_FULL: N_("All {limit} seats at “{table}” are taken. Ask the host to free one."),
    Reason.NAME_TAKEN: N_(
        "“{taken}” is at this table already. Choose a name that looks different."
    ),
    Reason.EMPTY_MESSAGE: N_("Type something to say."),
    Reason.MESSAGE_TOO_LONG: N_("A message can be {limit} characters at most. Shorten it."),
    Reason.TOO_MANY_MESSAGES: N_("Too many messages at once. Wait {seconds} s."),
    Reason.NOT_SHARED: N_("“{table}” is a game of your own, not a shared table."),
    Reason.TABLE_NOT_OPEN: N_("The table “{table}” is not open. Ask its host to open it."),
    Reason.UNKNOWN_PLAYER: N_("Nobody called “{name}” has played at “{table}”."),
    Reason.HOST_ONLY: N_("Only the host can do that."),
    Reason.BAD_PUBLIC_KEY: N_(
        "There is no public key in {file}. Ask your friend for the file that ends in .pub."
    ),
    Reason.SESSION_TAKEN: N_(
        "The session “{name}” is now open in another terminal. Start bj-tui again to play it here."
    ),
    Reason.SESSION_DELETED: N_("The session “{name}” was deleted elsewhere. Start bj-tui again."),
    Reason.FILE_ERROR: N_(
        "Cannot use {path}: {cause}. Check the path, its permissions and the disk."
    ),
    Reason.SAVE_FAILED: N_(
        "Could not save to {path} ({cause}), so nothing changed."
        " Free some disk space or make the folder writable, and try again."
    ),
    Reason.SAVES_LOCKED: N_(
        "Another program keeps {path} locked, so nothing changed. Close it, and try again."
    ),
    Reason.SAVES_TOO_NEW: N_(
        "{path} is from a newer bj-tui, and was left untouched. Upgrade bj-tui to open it."
    ),
    Reason.UNREADABLE_SAVE: N_(
        "This bj-tui cannot read “{name}”, and left it untouched. Upgrade bj-tui to open it,"
        " or play another session with --session NAME."
    ),
    Reason.WORKER_LOST: N_(
        "One of the simulation's processes was stopped, perhaps for lack of memory."
        " Try again, or use fewer with bj-tui simulate --jobs 1."
    ),
}

# These take the place of the reason's own sentence.
_CAUSES = {
    Cause.NO_LOCKS: N_(
        "The file system that holds {path} does not support locks."
        " Set BJ_TUI_HOME to a local folder."
    ),
    Cause.DEAD_LINK: N_("{dead_link} is a link to a folder that does not exist. Fix or remove it."),
    Cause.ONLY_WATCHING: N_("You are watching this tournament. You can bet when it is over."),
    Cause.OWN_OPPONENTS: N_("A tournament has its own opponents. Choose them with --level."),
    Cause.NOBODY_TO_CHALLENGE: N_(
        "This is not a shared table. To play against the computer, run bj-tui tournament."
    ),
    Cause.PROPOSED_IN_ROUND: N_("Propose a tournament when this round is over."),
    Cause.NO_ADVICE_ON_BET: N_("I advise on a bet only in the last round, on your turn."),
    Cause.ONE_SPOT_IN_TOURNAMENT: N_("In a tournament each player has one spot."),
    Cause.AMBIGUOUS_MARK: N_("“{text}” could mean decimals or thousands. Write it like 1500."),
    Cause.IN_DECKS: N_(
        "{key} cannot be “{value}”. Give the share that is dealt, such as penetration=75%,"
        " or the decks behind the cut card, such as cut=1.5."
    ),
    Cause.ALSO_AS_CUT: N_("cut and penetration both place the cut card. Keep one."),
    Cause.SIDE_BETS: N_("With the side bets, that is more than your bankroll of {bankroll}."),
    Cause.SIDE_BET_FORM: N_(
        "Give the side bet's name and amount, as in “side 21+3 5”. 0 takes it off."
    ),
    Cause.ONE_SPOT: N_("At a shared table each player has one spot."),
    Cause.JOINED_ELSEWHERE: N_(
        "You joined “{name}” from another terminal, so your game continues there."
    ),
    Cause.OTHERS_PLAYING: N_("The others are in the middle of a round. You can join the next."),
    Cause.WATCH_ONE_ROUND: N_("At a shared table you sit out one round at a time. Type watch."),
    Cause.REMOVED: N_("The host has removed you from the table “{name}”."),
    Cause.TABLE_CLOSED: N_("The host has closed the table “{name}”."),
    Cause.PRIVATE_KEY: N_(
        "There is a private key in {file}, and that should never be sent."
        " Ask for the file that ends in .pub."
    ),
    Cause.NOT_A_KEY: N_(
        "Line {line} of {file} is not an OpenSSH public key, which starts with its type, such as"
        " ssh-ed25519. Ask your friend for the file that ends in .pub."
    ),
    Cause.CERTIFICATE: N_(
        "Line {line} of {file} is a certificate. Ask for the key itself: the .pub file without"
        " “-cert” in its name."
    ),
    Cause.WEAK_KEY: N_(
        "The key on line {line} of {file} is too weak for sshd: DSA, or RSA under 1024 bits."
        " Ask for a new one, from “ssh-keygen -t ed25519”."
    ),
    Cause.SEVERAL_KEYS: N_(
        "Line {line} of {file} holds more than one key. Put each on a line of its own."
    ),
    Cause.BROKEN_KEY: N_(
        "The key on line {line} of {file} is damaged, cut short or broken over lines."
        " Ask for it again."
    ),
    Cause.KEYS_TOO_LARGE: N_(
        "Public keys may take up to {limit} bytes, and {file} has more."
        " Ask your friend for the file that ends in .pub."
    ),
    Cause.RESERVED_NAME: N_("The table uses “{name}” itself. Choose another name for the player."),
    Cause.SPREAD_GIVEN: N_(
        "“{text}” is a spread, not a ramp. The planner finds the best ramp for it,"
        " as does bj-tui simulate --spread."
    ),
    Cause.NO_SPREAD: N_(
        "“{value}” is not a spread. Give the lowest bet and the highest, in minimum bets (1-12)"
        " or in dollars ('$25-$300')."
    ),
    Cause.LEAVES_AT_ONCE: N_(
        "A fresh shoe starts at {high}, so you would leave it at once. Choose {high} or less."
    ),
    Cause.CONFLICTING_FLAGS: N_("{key} and {rival} do not go together. Keep one."),
    Cause.INDEX_HAND: N_(
        "“{key}” is not a hand against an up card."
        " Write it as “16 v T”, “A8 v 6”, “9,9 v 7” or “insurance”."
    ),
    Cause.INDEX_HIT: N_(
        "{key} cannot be “{value}”, because a hand is hit at low counts. Write “hit below {index}”,"
        " or “{index}-” for that count and below."
    ),
    Cause.INDEX_MOVE: N_(
        "{key} cannot be “{value}”. Give a move that the hand can make and a whole count"
        " from {low} to {high}, such as “stand 0” or “hit below -1”, or else “off”."
    ),
    Cause.INDEX_TENTHS: N_(
        "{key} cannot be “{value}”. Give a count from {low} to {high} with one decimal at most,"
        " or else “off”."
    ),
    Cause.DEEP_KEY: N_("{path} has a key of more than {limit} dotted parts. Shorten it."),
    Cause.MANY_TABLES: N_("{path} may hold at most {limit} tables. Remove some."),
    Cause.HAND_CHANGED: N_(
        "Your game was restored, and your hand changed. Check it and try again."
    ),
    Cause.SEAT_LOST: N_(
        "An older save was restored, and your seat at “{name}” was lost. Join again."
    ),
    Cause.TABLE_STOPPED: N_("The table is paused until it can be saved. {cause}"),
    Cause.TOO_FEW_CARDS: N_(
        "A hand needs at least two cards, such as “5 3”. For a total, write “hard 8”."
    ),
    Cause.NO_SUCH_TOTAL: N_("No hand has that total. Hard totals start at 4, and soft ones at 12."),
    Cause.BUST: N_("That hand is bust, so there is nothing to decide."),
    Cause.TWENTY_ONE: N_("A hand of 21 always stands, so there is nothing to decide."),
    Cause.CHARLIE: N_("That many cards make a Charlie here, so there is nothing to decide."),
    Cause.NO_CARDS_LEFT: N_("No cards would be left in the shoe. Remove fewer."),
    Cause.DEALER_HAS_BLACKJACK: N_("With those cards gone the dealer must have a blackjack."),
    Cause.IN_SECTION: "{path}, [{section}]: {cause}",
    Cause.AT_TOP_LEVEL: "{path}: {cause}",
    Cause.REPEATED_LINE: N_("{path}, line {line}: “{text}” repeats an earlier line. Keep one."),
    Cause.BAD_LINE: N_('{path}, line {line}: cannot read “{text}”. Write it as key = "value".'),
    Cause.CONFIG_TOO_LARGE: N_("{path} is larger than the limit of {limit} bytes. Trim it."),
    Cause.IMPORT_TOO_LARGE: N_(
        "{path} is over {limit} bytes, too large to import. Copy saves.db itself instead."
    ),
    Cause.DAMAGED_IMPORT: N_(
        "{path} is damaged at “{where}”, so nothing was imported. Export it again."
    ),
}

# These follow the reason's own sentence.
_EXTRA_SENTENCES = {
    Cause.NOT_WHOLE: N_("It must be a whole number."),
    Cause.IMPORT_NAME_TAKEN: N_("Use --as NAME."),
}

# These follow it when the refusal has the detail of that name.
_SUGGESTIONS = {
    "low": N_("It must be from {low} to {high}."),
    "nearest": N_("Did you mean “{nearest}”?"),
    "choices": N_("The choices are: {choices}."),
}


def explain(refusal: Refusal, *, for_guest: bool = False) -> str:
    """Return the sentences that tell the player why a request was refused.

    A guest is told nothing about the host's files.
    """
    details: dict[str, Any] = refusal.details
    names_a_save = refusal.reason is Reason.UNREADABLE_SAVE and "name" in details
    if for_guest and ("path" in details or names_a_save):
        return _("The game cannot be saved right now, so nothing changed. Tell the host.")
    facts = {
        key.removesuffix("_cents"): _format(key, value, for_guest) for key, value in details.items()
    }
    return " ".join(_templates(refusal)).format_map(facts)


def _templates(refusal: Refusal) -> list[str]:
    details = refusal.details
    if refusal.cause in _CAUSES:
        return [_(_CAUSES[refusal.cause])]
    if refusal.reason is Reason.SESSION_DIFFERS:
        if details["started"] in (None, ""):
            began = _("The session “{name}” was started without {option}.")
        else:
            began = _("The session “{name}” was started with {option} {started}, not {asked}.")
        return [began, _("Leave the option out to resume it, or give a new name.")]
    sentences = [_SENTENCES[refusal.reason]]
    if refusal.cause:
        sentences.append(_EXTRA_SENTENCES[refusal.cause])
    sentences += [text for key, text in _SUGGESTIONS.items() if details.get(key) is not None]
    return [_(sentence) for sentence in sentences]


def _format(key: str, value: Any, for_guest: bool) -> str:
    if isinstance(value, Refusal):
        return explain(value, for_guest=for_guest)
    if key.endswith("_cents"):
        return money(value)
    if key == "choices" and value:
        return ", ".join(value)
    if key == "limit":
        return number(value)
    if isinstance(value, bool):
        return str(value).lower()
    return excerpt(value, 400 if key in ("path", "file", "cause", "dead_link") else 48)
