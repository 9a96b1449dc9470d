"""A network link to a test server, on loopback, that can be slow, stall, lose traffic or hang WebSockets."""

import asyncio
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Link:
    def __init__(self, server, *, delay=0.0, hangs_websockets=False):
        self.delay, self.hangs_websockets = delay, hangs_websockets  # the delay is in seconds, each way
        self.losing = False  # all traffic, without a word to either end
        self._port, self._writers = urlsplit(server.url).port, []
        self._loop, self._flowing = asyncio.new_event_loop(), asyncio.Event()
        self._flowing.set()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        listening = asyncio.start_server(self._accept, "127.0.0.1")
        self._listener = asyncio.run_coroutine_threadsafe(listening, self._loop).result()
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"

    def stall(self):
        self._do(self._flowing.clear)

    def recover(self):
        self.losing = False
        self._do(self._flowing.set)

    def cut(self):
        """End every connection."""
        self._do(lambda: [self._writers.pop().close() for _ in range(len(self._writers))])

    def close(self):
        async def finish():
            self._listener.close()
            tasks = asyncio.all_tasks() - {asyncio.current_task()}
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

        self.cut()
        asyncio.run_coroutine_threadsafe(finish(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _do(self, action):
        async def act():
            action()

        asyncio.run_coroutine_threadsafe(act(), self._loop).result()

    async def _accept(self, from_browser, to_browser):
        self._writers.append(to_browser)
        with suppress(OSError, asyncio.CancelledError):
            request = await from_browser.read(2**16)
            if self.losing:
                to_browser.close()
            elif not (self.hangs_websockets and b"upgrade: websocket" in request.lower()):
                from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
                self._writers.append(to_server)
                await self._flowing.wait()
                to_server.write(request)
                await asyncio.gather(self._carry(from_browser, to_server), self._carry(from_server, to_browser))

    async def _carry(self, reader, writer):
        on_the_way = asyncio.Queue()

        async def deliver():
            while True:
                due, data = await on_the_way.get()
                await asyncio.sleep(due - self._loop.time())
                await self._flowing.wait()
                if not data:
                    return writer.close()
                if not (self.losing or writer.is_closing()):
                    writer.write(data)

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(2**16):
                on_the_way.put_nowait((self._loop.time() + self.delay, data))
        on_the_way.put_nowait((self._loop.time() + self.delay, b""))
        await delivering
