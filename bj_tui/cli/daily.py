"""`bj-tui daily`: the day's shoe."""

from typing import Any

from bj_tui.cli.play import play
from bj_tui.services.casino import Casino
from bj_tui.services.daily import Daily


def run(casino: Casino, arguments: Any) -> int:
    return play(casino, Daily(casino).open, arguments)
