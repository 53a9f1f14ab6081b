"""The local way from a handler to other Functions: plain calls to the router and the spawner."""

import asyncio

import orjson

from warmrun.apps.local.runtimes import NAMESPACE
from warmrun.common.collecting import collected
from warmrun.common.invocation_ids import new_invocation_id
from warmrun.contracts.functions import NestedCall
from warmrun.contracts.invoker import Envelope, Form, Reply
from warmrun.gateway.app import Gateway
from warmrun.security.authorizer import Authorizer


class LocalFunctions:
    """It exists before the gateway does, so a call waits for `open`.

    It needs no listener, so calls in flight can still make calls while the server stops.
    """

    def __init__(self, authorizer: Authorizer, token: str) -> None:
        self._authorizer, self._token = authorizer, token
        self._opened = asyncio.Event()

    def open(self, gateway: Gateway) -> None:
        self._router, self._spawner = gateway.router, gateway.spawner
        self._opened.set()

    async def call(self, call: NestedCall) -> Reply:
        await self._opened.wait()
        envelope = Envelope(
            call.body,
            new_invocation_id(),
            timeout=call.timeout,
            traceparent=call.traceparent,
            form=Form.TOOL if call.tool else Form.EVENT,
            tool=call.tool,
            depth=call.depth,
            time_left=call.time_left,
        )
        if call.spawn:
            submitter = await self._authorizer.identify(self._token)
            record = await self._spawner.spawn(
                NAMESPACE, call.function, envelope, submitter, key=call.key or None
            )
            return Reply(orjson.dumps(record.id))
        callee = await self._router.function(NAMESPACE, call.function)
        with self._router.admit(callee, len(call.body)) as admission:
            result = await admission.send(envelope, self._token)
            if isinstance(result, Reply):
                return result
            return await collected(result, "A handler gets them as one list")
