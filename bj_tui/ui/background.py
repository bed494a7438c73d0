"""Work off the app's thread. Its results, and its refusals, come back on that thread."""

from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import takewhile
from threading import Event
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from bj_tui.ui.app import BlackjackApp

T = TypeVar("T")


class Background:
    def __init__(self, app: "BlackjackApp") -> None:
        self._app = app
        self.odds = ThreadPoolExecutor(max_workers=1)  # so that answers keep their order
        self.long_work = ThreadPoolExecutor(max_workers=2)  # review, drills, simulation
        self._following: dict[object, Event] = {}

    def work_out(self, work: Callable[[], T], then: Callable[[T], object]) -> Future[T]:
        return self._deliver(self.odds.submit(work), then)

    def follow(
        self, owner: object, work: Generator[T, None, None], show: Callable[[T], None]
    ) -> None:
        """Show each thing that `work` yields, until it ends or its owner stops following."""
        self.stop_following(owner)
        stop = self._following[owner] = Event()

        def tell(result: T) -> None:
            if not stop.is_set():
                show(result)

        def run() -> None:
            with closing(work):
                for result in takewhile(lambda _result: not stop.is_set(), work):
                    self._app.call_later(tell, result)

        self._deliver(self.long_work.submit(run), lambda _nothing: None)

    def stop_following(self, owner: object) -> None:
        if stop := self._following.pop(owner, None):
            stop.set()

    def close(self) -> None:
        for owner in list(self._following):
            self.stop_following(owner)
        for pool in (self.odds, self.long_work):
            pool.shutdown(wait=False, cancel_futures=True)

    def _deliver(self, future: Future[T], then: Callable[[T], Any]) -> Future[T]:
        def deliver() -> None:
            with self._app.refusals():
                then(future.result())

        future.add_done_callback(lambda _: future.cancelled() or self._app.call_later(deliver))
        return future
