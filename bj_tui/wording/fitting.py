"""Choosing words that fit the table's message line, which on a phone is two rows of 38 columns."""

MESSAGE_ROOM = 76


def first_that_fits(*versions: str, room: int = MESSAGE_ROOM) -> str:
    """Return the first version of a message that has at most `room` characters, or the last."""
    return next((version for version in versions if len(version) <= room), versions[-1])
