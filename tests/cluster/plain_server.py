"""A Runtime Server that speaks only upstream's `executor.v1`. It reverses each call's input."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import grpc

from warmrun_api.grpc import executor_v1_pb2 as messages
from warmrun_api.grpc import executor_v1_pb2_grpc as services

READY = messages.FUNCTION_REGISTRATION_STATE_READY


def register(request, context):
    registration = messages.FunctionRegistration(run_uid=request.run_uid, registration_id="only")
    return messages.RegisterFunctionResponse(registration=registration, state=READY)


def status(request, context):
    return messages.FunctionStatusResponse(
        registration=request.registration, state=READY, last_activity_unix_nano=time.time_ns()
    )


def invoke(request, context):
    return messages.InvokeFunctionResponse(
        invocation_id=request.invocation_id,
        output=json.dumps(json.loads(request.input)[::-1]).encode() + b"\n",
        content_type="application/json",
    )


class Functions(services.FunctionRuntimeServicer):
    RegisterFunction = staticmethod(register)
    FunctionStatus = staticmethod(status)
    InvokeFunction = staticmethod(invoke)
    UnregisterFunction = staticmethod(lambda *_: messages.UnregisterFunctionResponse())


class Tasks(services.RuntimeServicer):
    Health = staticmethod(lambda *_: messages.HealthResponse(healthy=True))
    List = staticmethod(lambda *_: messages.ListResponse())


server = grpc.server(ThreadPoolExecutor(4))
services.add_FunctionRuntimeServicer_to_server(Functions(), server)
services.add_RuntimeServicer_to_server(Tasks(), server)
server.add_insecure_port("[::]:9200")
server.start()
server.wait_for_termination()
