"""The order in which waiting screens are drawn."""

import asyncio

from ui.kit.redraw_queue import RedrawQueue


def test_urgent_screens_go_first_each_goes_once_and_a_broken_one_stops_no_other():
    drawn, failures = [], []

    async def scenario():
        asyncio.get_running_loop().set_exception_handler(lambda _, context: failures.append(context["exception"]))
        backlog, done = RedrawQueue(), asyncio.Event()
        watcher, next_up, display, closed = (lambda name=name: drawn.append(name) for name in ("W", "N", "D", "C"))
        for drawing in (watcher, next_up, closed, lambda: 1 / 0, watcher, done.set):
            backlog.add(drawing, urgent=False)
        backlog.add(display, urgent=True)
        backlog.add(next_up, urgent=True)
        backlog.add(display, urgent=False)
        assert (backlog.withdraw(closed), backlog.withdraw(closed), drawn) == (True, False, [])
        await asyncio.wait_for(done.wait(), 30)

    asyncio.run(scenario())
    assert (drawn, [type(failure) for failure in failures]) == (["D", "N", "W"], [ZeroDivisionError])
