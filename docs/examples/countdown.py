"""A generator's items reach the caller as they are yielded.

krt deploy countdown countdown.py
krt invoke countdown '{"from": 3}'
"""

import asyncio


async def handler(event):
    for number in range(event["from"], 0, -1):
        yield {"left": number}
        await asyncio.sleep(event.get("pause", 1))
    yield "liftoff"
