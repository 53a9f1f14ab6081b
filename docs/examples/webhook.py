"""A webhook that checks its sender's signature, in the form that GitHub uses.

krt deploy hook webhook.py --public --env WEBHOOK_SECRET=...
"""

import hmac
import os

from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.responses import PlainTextResponse
from starlette.routing import Route

SECRET = os.environ["WEBHOOK_SECRET"].encode()


async def deliver(request):
    # The signature covers the exact bytes, so it is checked before they are parsed.
    expected = "sha256=" + hmac.digest(SECRET, await request.body(), "sha256").hex()
    given = request.headers.get("X-Hub-Signature-256", "")
    if not hmac.compare_digest(given.encode(), expected.encode()):
        return PlainTextResponse("wrong signature", 401)
    # Senders give up after a few seconds, so the work comes after the reply.
    return PlainTextResponse("accepted", 202, background=BackgroundTask(act, await request.json()))


def act(event):
    print("received", event.get("action"))


app = Starlette(routes=[Route("/", deliver, methods=["POST"], max_body_size=2**20)])
