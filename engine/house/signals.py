"""The one way to hear of a change: `subscribe` takes a listener, and returns the function that stops it."""

import logging
from collections.abc import Callable, Hashable
from typing import Generic, ParamSpec, TypeVar

log = logging.getLogger(__name__)

Stop = Callable[[], object]
_News = ParamSpec("_News")
_Key = TypeVar("_Key", bound=Hashable)


class Signal(Generic[_News]):
    """Calls its listeners in the order that they subscribed. It is true while it has any."""

    def __init__(self) -> None:
        self._listeners: dict[object, Callable[_News, object]] = {}

    def __bool__(self) -> bool:
        return bool(self._listeners)

    def subscribe(self, listener: Callable[_News, object]) -> Stop:
        self._listeners[ticket := object()] = listener
        return lambda: self._listeners.pop(ticket, None)

    def send(self, *args: _News.args, **kwargs: _News.kwargs) -> None:
        for listener in tuple(self._listeners.values()):
            try:
                listener(*args, **kwargs)
            except Exception:  # one broken page must not keep the news from the others
                log.exception("A listener failed")


class Signals(Generic[_Key, _News]):
    """A signal for each key, such as a table or a player, which is kept only while it has listeners."""

    def __init__(self) -> None:
        self._signals: dict[_Key, Signal[_News]] = {}

    def __contains__(self, key: _Key) -> bool:
        return key in self._signals

    def subscribe(self, key: _Key, listener: Callable[_News, object]) -> Stop:
        signal = self._signals.setdefault(key, Signal())
        unsubscribe = signal.subscribe(listener)

        def stop() -> None:
            if unsubscribe() and not signal:
                del self._signals[key]

        return stop

    def send(self, key: _Key, /, *args: _News.args, **kwargs: _News.kwargs) -> None:
        if key in self._signals:
            self._signals[key].send(*args, **kwargs)
