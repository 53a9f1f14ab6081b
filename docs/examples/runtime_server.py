"""A Runtime Server whose handlers are text templates: `greeting.txt` may hold `Hello, $name`.

Usage: python runtime_server.py [ADDRESS]
"""

import asyncio
import json
import sys
import time
import uuid
from dataclasses import dataclass, field
from pathlib import Path
from string import Template
from typing import Any

import grpc

from warmrun_api.grpc import executor_v1_pb2 as messages
from warmrun_api.grpc import executor_v1_pb2_grpc as services

Context = grpc.aio.ServicerContext[Any, Any]
READY = messages.FUNCTION_REGISTRATION_STATE_READY


@dataclass
class Loaded:
    request: messages.RegisterFunctionRequest
    template: Template
    id: str = field(default_factory=lambda: f"reg_{uuid.uuid4().hex}")
    last_activity: int = field(default_factory=time.time_ns)


class Templates(services.FunctionRuntimeServicer):
    def __init__(self) -> None:
        self._loaded: dict[str, Loaded] = {}

    async def RegisterFunction(
        self, request: messages.RegisterFunctionRequest, context: Context
    ) -> messages.RegisterFunctionResponse:
        known = self._loaded.get(request.run_uid)
        if known is None or request.registration_attempt > known.request.registration_attempt:
            try:
                template = Template(Path(request.working_dir, request.handler).read_text())
            except OSError as error:
                await context.abort(grpc.StatusCode.INVALID_ARGUMENT, str(error))
            known = self._loaded[request.run_uid] = Loaded(request, template)
        elif request.registration_attempt < known.request.registration_attempt:
            await context.abort(grpc.StatusCode.FAILED_PRECONDITION, "a later attempt exists")
        elif request.registration_digest != known.request.registration_digest:
            await context.abort(grpc.StatusCode.ALREADY_EXISTS, "this attempt has another digest")
        registration = messages.FunctionRegistration(
            run_uid=request.run_uid, registration_id=known.id
        )
        return messages.RegisterFunctionResponse(registration=registration, state=READY)

    async def FunctionStatus(
        self, request: messages.FunctionStatusRequest, context: Context
    ) -> messages.FunctionStatusResponse:
        loaded = await self._find(request.registration, context)
        return messages.FunctionStatusResponse(
            registration=request.registration,
            state=READY,
            last_activity_unix_nano=loaded.last_activity,
        )

    async def InvokeFunction(
        self, request: messages.InvokeFunctionRequest, context: Context
    ) -> messages.InvokeFunctionResponse:
        loaded = await self._find(request.registration, context)
        loaded.last_activity = time.time_ns()
        text = loaded.template.safe_substitute(json.loads(request.input) or {})
        return messages.InvokeFunctionResponse(
            registration=request.registration,
            invocation_id=request.invocation_id,
            output=json.dumps(text).encode(),
            content_type="application/json",
        )

    async def UnregisterFunction(
        self, request: messages.UnregisterFunctionRequest, context: Context
    ) -> messages.UnregisterFunctionResponse:
        if request.registration.run_uid in self._loaded:
            await self._find(request.registration, context)
            del self._loaded[request.registration.run_uid]
        return messages.UnregisterFunctionResponse(registration=request.registration)

    async def _find(self, registration: messages.FunctionRegistration, context: Context) -> Loaded:
        loaded = self._loaded.get(registration.run_uid)
        if loaded is None:
            await context.abort(grpc.StatusCode.NOT_FOUND, "no such Run")
        if loaded.id != registration.registration_id:
            await context.abort(grpc.StatusCode.FAILED_PRECONDITION, "that ID is void")
        return loaded


async def serve(address: str = "[::]:9091") -> None:
    server = grpc.aio.server()
    services.add_FunctionRuntimeServicer_to_server(Templates(), server)
    server.add_insecure_port(address)
    await server.start()
    await server.wait_for_termination()


if __name__ == "__main__":
    asyncio.run(serve(*sys.argv[1:]))
