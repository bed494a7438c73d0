"""The few words on the screen that tests and benchmarks in a real terminal wait for."""

TABLE_IS_UP = "M Menu"
TABLE_IS_UP_IN_SPANISH = "M Men"  # the rest depends on the character set
DEAL_IN_SPANISH = "Repartir"
DOUBLE_BUTTON = "Double"
SECOND_HAND = "Hand 2 of 2"
UNUSED_KEY = "`"  # the table answers with a message that quotes it
NOT_SAVED = "Could not save"
DAMAGED = "damaged"
TAKEN_OVER = "another terminal"
AWAY = "away"
FEW_COLOURS = "16 colours"
DIALOG_IS_UP = "Cancel"
CHART_IS_UP_IN_SPANISH = "duras"
PALETTE_IS_UP = "command"
PROPOSED = "proposes"
CLICK_HERE = "Click here"
TO_BET = "Your turn to bet"
LAST_ROUND = "Last round!"
LINE_MODE_IS_UP = "Type deal"


def hand_of(total):
    """Return the words that ask for a move on this total. They appear once the cards are dealt."""
    return f"{total} against"


def won(dollars):
    """Return the words that end a round which was won."""
    return f"win ${dollars}"


def you_are(name):
    """Return the words with which line mode greets a player at a shared table."""
    return f"You are {name}"
