"""News of a personal record that has fallen."""

from asyncio import to_thread

from bj_tui.refusal import Refusal
from bj_tui.services.casino import Casino
from bj_tui.services.view import View


class RecordNews:
    """Review's code loads in its thread, on first use."""

    def __init__(self, casino: Casino) -> None:
        self._casino = casino
        self._noticed: tuple[str, int] | None = None

    async def after(self, view: View) -> str:
        """Once for each round that ends, and mostly nothing."""
        round = view.session, view.round
        if view.position.net is None or view.is_resumed or view.day or round == self._noticed:
            return ""
        self._noticed = round
        try:
            return await to_thread(self._look_up, view)
        except Refusal:
            return ""

    def _look_up(self, view: View) -> str:
        from bj_tui.services.sitting import fallen_records
        from bj_tui.wording.sitting import record_news

        return record_news(fallen_records(self._casino, view.session, view.place))
