"""What a counter does in the lab, and workers for it to run on."""

import asyncio

from engine.game.rules import PRESETS
from engine.house.lab.draft import Draft
from engine.house.store.players import FIRST_PLAYER_ID
from engine.house.workers.jobs import Jobs, Unavailable

ANN, SHOE = FIRST_PLAYER_ID, PRESETS["shoe"]
SHORT, LONG = str(4 * 10**6), str(10**9)


class Warm(Jobs):
    """Workers that compile in this process, which the other tests have mostly done already."""

    broken = False

    def compile(self, module=None):
        return asyncio.create_task(asyncio.sleep(0))

    async def load(self, module=None):
        if self.broken:
            raise Unavailable


def draft(rules=SHOE, **typed):
    made = Draft(rules)
    for name, text in typed.items():
        made = made.typing(name.replace("_", "-"), text)
    return made


def type_in(editor, **typed):
    for name, text in typed.items():
        editor.edit(editor.draft.typing(name.replace("_", "-"), text))


async def until(condition):
    async with asyncio.timeout(300):
        while not condition():
            await asyncio.sleep(0.005)


async def run(editor, rounds=SHORT):
    type_in(editor, rounds=rounds)
    editor.run()
    await until(lambda: editor.view.state != "running")


async def fit(editor):
    editor.fit_ramp()
    await until(lambda: not editor.view.fit.waiting)
