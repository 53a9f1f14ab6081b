# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""The blocking client, with a method for each route."""

from collections.abc import Generator
from contextlib import closing
from typing import Any, Self

from warmrun_api import models
from warmrun_api.exchange import replies, requests
from warmrun_api.exchange.server import Server
from warmrun_api.exchange.session import Session

__all__ = ["Client", "Server"]


class Client:
    """Raises a `WarmrunError` for every failure, and sends again only what did not run.

    A method that yields sends its request when it is first read, and hangs up when it is closed.
    """

    def __init__(self, server: Server) -> None:
        self.session = Session(server)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.session.close()

    def invoke_function(
        self,
        namespace: str,
        name: str,
        body: Any = None,
        *,
        invocation_id: str | None = None,
        timeout: float | None = None,
        priority: int | None = None,
        traceparent: str | None = None,
        tool: str | None = None,
        collect: bool | None = None,
        stream_input: str | None = None,
        depth: int | None = None,
        time_left: float | None = None,
    ) -> models.InvokeResult:
        """Calls a Function's least busy Run. Needs `create` on `functions/invoke`."""
        request = requests.invoke_function(
            namespace,
            name,
            body,
            invocation_id=invocation_id,
            timeout=timeout,
            priority=priority,
            traceparent=traceparent,
            tool=tool,
            collect=collect,
            stream_input=stream_input,
            depth=depth,
            time_left=time_left,
        )
        documents = self.session.stream(request)
        return models.InvokeResult.from_reply(replies.call_result(documents))

    def stream_function(
        self,
        namespace: str,
        name: str,
        body: Any = None,
        *,
        invocation_id: str | None = None,
        timeout: float | None = None,
        priority: int | None = None,
        traceparent: str | None = None,
        tool: str | None = None,
        collect: bool | None = None,
        stream_input: str | None = None,
        depth: int | None = None,
        time_left: float | None = None,
    ) -> Generator[models.StreamEvent, None, None]:
        """Calls a Function's least busy Run. Needs `create` on `functions/invoke`. Yields its
        items.
        """
        request = requests.invoke_function(
            namespace,
            name,
            body,
            invocation_id=invocation_id,
            timeout=timeout,
            priority=priority,
            traceparent=traceparent,
            tool=tool,
            collect=collect,
            stream_input=stream_input,
            depth=depth,
            time_left=time_left,
        )
        with closing(self.session.stream(request)) as documents:
            for document in documents:
                for event in replies.call_events(document):
                    yield models.StreamEvent.from_reply(event)

    def invoke_run(
        self,
        namespace: str,
        runtime: str,
        uid: str,
        body: Any = None,
        *,
        invocation_id: str | None = None,
        timeout: float | None = None,
        priority: int | None = None,
        traceparent: str | None = None,
        tool: str | None = None,
        collect: bool | None = None,
        stream_input: str | None = None,
        depth: int | None = None,
        time_left: float | None = None,
    ) -> models.InvokeResult:
        """Calls one Run, and never another. Needs `get` on that Run."""
        request = requests.invoke_run(
            namespace,
            runtime,
            uid,
            body,
            invocation_id=invocation_id,
            timeout=timeout,
            priority=priority,
            traceparent=traceparent,
            tool=tool,
            collect=collect,
            stream_input=stream_input,
            depth=depth,
            time_left=time_left,
        )
        documents = self.session.stream(request)
        return models.InvokeResult.from_reply(replies.call_result(documents))

    def stream_run(
        self,
        namespace: str,
        runtime: str,
        uid: str,
        body: Any = None,
        *,
        invocation_id: str | None = None,
        timeout: float | None = None,
        priority: int | None = None,
        traceparent: str | None = None,
        tool: str | None = None,
        collect: bool | None = None,
        stream_input: str | None = None,
        depth: int | None = None,
        time_left: float | None = None,
    ) -> Generator[models.StreamEvent, None, None]:
        """Calls one Run, and never another. Needs `get` on that Run. Yields its items."""
        request = requests.invoke_run(
            namespace,
            runtime,
            uid,
            body,
            invocation_id=invocation_id,
            timeout=timeout,
            priority=priority,
            traceparent=traceparent,
            tool=tool,
            collect=collect,
            stream_input=stream_input,
            depth=depth,
            time_left=time_left,
        )
        with closing(self.session.stream(request)) as documents:
            for document in documents:
                for event in replies.call_events(document):
                    yield models.StreamEvent.from_reply(event)

    def spawn_function(
        self,
        namespace: str,
        name: str,
        body: Any = None,
        *,
        invocation_id: str | None = None,
        timeout: float | None = None,
        priority: int | None = None,
        traceparent: str | None = None,
        tool: str | None = None,
        idempotency_key: str | None = None,
        start_time: str | None = None,
        depth: int | None = None,
    ) -> models.CallRecord:
        """Queues a call, and answers once it is on disk. Needs `create` on `functions/invoke`."""
        request = requests.spawn_function(
            namespace,
            name,
            body,
            invocation_id=invocation_id,
            timeout=timeout,
            priority=priority,
            traceparent=traceparent,
            tool=tool,
            idempotency_key=idempotency_key,
            start_time=start_time,
            depth=depth,
        )
        return models.CallRecord.from_reply(self.session.fetch(request))

    def list_calls(
        self,
        namespace: str,
        name: str,
        *,
        phase: str | None = None,
        limit: int | None = None,
        continue_token: str | None = None,
    ) -> models.CallRecordList:
        """Lists the caller's own call records, or everyone's with `get` on `functions/calls`."""
        request = requests.list_calls(
            namespace, name, phase=phase, limit=limit, continue_token=continue_token
        )
        return models.CallRecordList.from_reply(self.session.fetch(request))

    def get_call(
        self,
        namespace: str,
        name: str,
        call_id: str,
        *,
        wait: float | None = None,
        with_input: bool | None = None,
    ) -> models.CallRecord:
        """Reads a call's record. Another's needs `get` on `functions/calls`."""
        request = requests.get_call(namespace, name, call_id, wait=wait, with_input=with_input)
        return models.CallRecord.from_reply(self.session.fetch(request))

    def cancel_call(self, namespace: str, name: str, call_id: str) -> models.CallRecord:
        """Cancels a call, unless it has ended. Another's needs `update` on `functions/calls`."""
        request = requests.cancel_call(namespace, name, call_id)
        return models.CallRecord.from_reply(self.session.fetch(request))

    def replay_call(
        self, namespace: str, name: str, call_id: str, *, idempotency_key: str | None = None
    ) -> models.CallRecord:
        """Spawns a new call with the input of one that has ended. Needs the rights to read that
        one and to call the Function.
        """
        request = requests.replay_call(namespace, name, call_id, idempotency_key=idempotency_key)
        return models.CallRecord.from_reply(self.session.fetch(request))

    def list_function_tools(self, namespace: str, name: str) -> models.ToolList:
        """Lists a Function's tools, and wakes no worker. Needs the right to call the Function."""
        request = requests.list_function_tools(namespace, name)
        return models.ToolList.from_reply(self.session.fetch(request))

    def list_tools(self, namespace: str) -> models.ToolList:
        """Lists the tools of every Function that the caller may call, as `FUNCTION_TOOL`."""
        request = requests.list_tools(namespace)
        return models.ToolList.from_reply(self.session.fetch(request))

    def read_history(self, namespace: str, name: str) -> models.History:
        """Lists a Function's kept revisions, what each changed, and which serve. Needs `list` on
        Revisions.
        """
        request = requests.read_history(namespace, name)
        return models.History.from_reply(self.session.fetch(request))

    def roll_back_function(
        self, namespace: str, name: str, *, to: str | None = None
    ) -> models.Function:
        """Restores the fields and the `pool` of a kept revision, and ends any canary. It does not
        wait for the rollout.
        """
        request = requests.roll_back_function(namespace, name, to=to)
        return models.Function.from_reply(self.session.fetch(request))

    def promote_function(self, namespace: str, name: str) -> models.Function:
        """Gives every call to a Function's canary, unless that was withdrawn. With no canary it
        changes nothing. It does not wait for the rollout.
        """
        request = requests.promote_function(namespace, name)
        return models.Function.from_reply(self.session.fetch(request))

    def read_run_logs(
        self,
        namespace: str,
        name: str,
        *,
        follow: bool | None = None,
        invocation_id: str | None = None,
        tail: int | None = None,
    ) -> Generator[models.LogLine, None, None]:
        """Reads what a Run printed. Needs `get` on that Run."""
        request = requests.read_run_logs(
            namespace, name, follow=follow, invocation_id=invocation_id, tail=tail
        )
        with closing(self.session.stream(request)) as documents:
            for document in documents:
                yield models.LogLine.from_reply(document)

    def read_function_logs(
        self,
        namespace: str,
        name: str,
        *,
        follow: bool | None = None,
        invocation_id: str | None = None,
        tail: int | None = None,
    ) -> Generator[models.LogLine, None, None]:
        """Reads what a Function's Runs printed. Needs `get` on those Runs."""
        request = requests.read_function_logs(
            namespace, name, follow=follow, invocation_id=invocation_id, tail=tail
        )
        with closing(self.session.stream(request)) as documents:
            for document in documents:
                yield models.LogLine.from_reply(document)

    def put_secret(
        self, namespace: str, name: str, body: models.Values | dict[str, Any]
    ) -> models.StoredValues:
        """Stores a Secret that Runs may read. No route reads it back."""
        request = requests.put_secret(namespace, name, body)
        return models.StoredValues.from_reply(self.session.fetch(request))

    def delete_secret(self, namespace: str, name: str) -> None:
        """Deletes a Secret."""
        request = requests.delete_secret(namespace, name)
        self.session.fetch(request)

    def put_config_map(
        self, namespace: str, name: str, body: models.Values | dict[str, Any]
    ) -> models.StoredValues:
        """Stores a ConfigMap that Runs may read."""
        request = requests.put_config_map(namespace, name, body)
        return models.StoredValues.from_reply(self.session.fetch(request))

    def delete_config_map(self, namespace: str, name: str) -> None:
        """Deletes a ConfigMap."""
        request = requests.delete_config_map(namespace, name)
        self.session.fetch(request)

    def read_runtime_metrics(self, *, namespace: str | None = None) -> models.RuntimeMetrics:
        """Reads the metrics of every pool in a namespace. Needs `list` on Runs there."""
        request = requests.read_runtime_metrics(namespace=namespace)
        return models.RuntimeMetrics.from_reply(self.session.fetch(request))

    def check_health(self) -> models.Health:
        """Answers while the gateway is alive."""
        request = requests.check_health()
        return models.Health.from_reply(self.session.fetch(request))

    def check_readiness(self) -> models.Health:
        """Answers 200 once the gateway knows its routes, until it starts to stop."""
        request = requests.check_readiness()
        return models.Health.from_reply(self.session.fetch(request))

    def read_open_api(self) -> dict[str, Any]:
        """This contract, as OpenAPI."""
        request = requests.read_open_api()
        return self.session.fetch(request)

    def evaluate(
        self,
        namespace: str,
        body: models.EvaluationRequest | dict[str, Any],
        *,
        timeout: float | None = None,
    ) -> models.EvaluationResult:
        """Runs a KRM function on a ResourceList. Needs `create` on `functions/evaluate`."""
        request = requests.evaluate(namespace, body, timeout=timeout)
        return models.EvaluationResult.from_reply(self.session.fetch(request))

    def create_run(self, namespace: str, body: models.Run | dict[str, Any]) -> models.Run:
        """Creates a Run."""
        request = requests.create_run(namespace, body)
        return models.Run.from_reply(self.session.fetch(request))

    def list_runs(
        self,
        namespace: str,
        *,
        label_selector: str | None = None,
        limit: int | None = None,
        continue_token: str | None = None,
        omit_source: bool | None = None,
    ) -> models.RunList:
        """Lists Runs."""
        request = requests.list_runs(
            namespace,
            label_selector=label_selector,
            limit=limit,
            continue_token=continue_token,
            omit_source=omit_source,
        )
        return models.RunList.from_reply(self.session.fetch(request))

    def watch_runs(
        self,
        namespace: str,
        *,
        label_selector: str | None = None,
        resource_version: str | None = None,
        timeout_seconds: int | None = None,
        omit_source: bool | None = None,
    ) -> Generator[models.RunEvent, None, None]:
        """Watches Runs."""
        request = requests.list_runs(
            namespace,
            watch=True,
            label_selector=label_selector,
            resource_version=resource_version,
            timeout_seconds=timeout_seconds,
            omit_source=omit_source,
        )
        with closing(self.session.stream(request)) as documents:
            for document in documents:
                yield models.RunEvent.from_reply(document)

    def get_run(self, namespace: str, name: str) -> models.Run:
        """Reads a Run."""
        request = requests.get_run(namespace, name)
        return models.Run.from_reply(self.session.fetch(request))

    def patch_run(self, namespace: str, name: str, body: dict[str, Any]) -> models.Run:
        """Changes a Run with a JSON merge patch."""
        request = requests.patch_run(namespace, name, body)
        return models.Run.from_reply(self.session.fetch(request))

    def delete_run(self, namespace: str, name: str) -> None:
        """Deletes a Run. It stays visible until its Pod has let go of it."""
        request = requests.delete_run(namespace, name)
        self.session.fetch(request)

    def create_function(
        self, namespace: str, body: models.Function | dict[str, Any]
    ) -> models.Function:
        """Creates a Function."""
        request = requests.create_function(namespace, body)
        return models.Function.from_reply(self.session.fetch(request))

    def list_functions(
        self,
        namespace: str,
        *,
        label_selector: str | None = None,
        limit: int | None = None,
        continue_token: str | None = None,
        omit_source: bool | None = None,
    ) -> models.FunctionList:
        """Lists Functions."""
        request = requests.list_functions(
            namespace,
            label_selector=label_selector,
            limit=limit,
            continue_token=continue_token,
            omit_source=omit_source,
        )
        return models.FunctionList.from_reply(self.session.fetch(request))

    def watch_functions(
        self,
        namespace: str,
        *,
        label_selector: str | None = None,
        resource_version: str | None = None,
        timeout_seconds: int | None = None,
        omit_source: bool | None = None,
    ) -> Generator[models.FunctionEvent, None, None]:
        """Watches Functions."""
        request = requests.list_functions(
            namespace,
            watch=True,
            label_selector=label_selector,
            resource_version=resource_version,
            timeout_seconds=timeout_seconds,
            omit_source=omit_source,
        )
        with closing(self.session.stream(request)) as documents:
            for document in documents:
                yield models.FunctionEvent.from_reply(document)

    def get_function(self, namespace: str, name: str) -> models.Function:
        """Reads a Function."""
        request = requests.get_function(namespace, name)
        return models.Function.from_reply(self.session.fetch(request))

    def patch_function(self, namespace: str, name: str, body: dict[str, Any]) -> models.Function:
        """Changes a Function with a JSON merge patch."""
        request = requests.patch_function(namespace, name, body)
        return models.Function.from_reply(self.session.fetch(request))

    def delete_function(self, namespace: str, name: str) -> None:
        """Deletes a Function. Its Runs go after it."""
        request = requests.delete_function(namespace, name)
        self.session.fetch(request)

    def list_revisions(
        self,
        namespace: str,
        *,
        label_selector: str | None = None,
        limit: int | None = None,
        continue_token: str | None = None,
        omit_source: bool | None = None,
    ) -> models.RevisionList:
        """Lists Revisions."""
        request = requests.list_revisions(
            namespace,
            label_selector=label_selector,
            limit=limit,
            continue_token=continue_token,
            omit_source=omit_source,
        )
        return models.RevisionList.from_reply(self.session.fetch(request))

    def watch_revisions(
        self,
        namespace: str,
        *,
        label_selector: str | None = None,
        resource_version: str | None = None,
        timeout_seconds: int | None = None,
        omit_source: bool | None = None,
    ) -> Generator[models.RevisionEvent, None, None]:
        """Watches Revisions."""
        request = requests.list_revisions(
            namespace,
            watch=True,
            label_selector=label_selector,
            resource_version=resource_version,
            timeout_seconds=timeout_seconds,
            omit_source=omit_source,
        )
        with closing(self.session.stream(request)) as documents:
            for document in documents:
                yield models.RevisionEvent.from_reply(document)

    def get_revision(self, namespace: str, name: str) -> models.Revision:
        """Reads a Revision."""
        request = requests.get_revision(namespace, name)
        return models.Revision.from_reply(self.session.fetch(request))

    def list_runtimes(
        self, namespace: str, *, label_selector: str | None = None
    ) -> models.RuntimeList:
        """Lists Runtimes."""
        request = requests.list_runtimes(namespace, label_selector=label_selector)
        return models.RuntimeList.from_reply(self.session.fetch(request))

    def get_runtime(self, namespace: str, name: str) -> models.Runtime:
        """Reads a Runtime."""
        request = requests.get_runtime(namespace, name)
        return models.Runtime.from_reply(self.session.fetch(request))

    def create_schedule(
        self, namespace: str, body: models.Schedule | dict[str, Any]
    ) -> models.Schedule:
        """Creates a Schedule."""
        request = requests.create_schedule(namespace, body)
        return models.Schedule.from_reply(self.session.fetch(request))

    def list_schedules(
        self,
        namespace: str,
        *,
        label_selector: str | None = None,
        limit: int | None = None,
        continue_token: str | None = None,
        omit_source: bool | None = None,
    ) -> models.ScheduleList:
        """Lists Schedules."""
        request = requests.list_schedules(
            namespace,
            label_selector=label_selector,
            limit=limit,
            continue_token=continue_token,
            omit_source=omit_source,
        )
        return models.ScheduleList.from_reply(self.session.fetch(request))

    def watch_schedules(
        self,
        namespace: str,
        *,
        label_selector: str | None = None,
        resource_version: str | None = None,
        timeout_seconds: int | None = None,
        omit_source: bool | None = None,
    ) -> Generator[models.ScheduleEvent, None, None]:
        """Watches Schedules."""
        request = requests.list_schedules(
            namespace,
            watch=True,
            label_selector=label_selector,
            resource_version=resource_version,
            timeout_seconds=timeout_seconds,
            omit_source=omit_source,
        )
        with closing(self.session.stream(request)) as documents:
            for document in documents:
                yield models.ScheduleEvent.from_reply(document)

    def get_schedule(self, namespace: str, name: str) -> models.Schedule:
        """Reads a Schedule."""
        request = requests.get_schedule(namespace, name)
        return models.Schedule.from_reply(self.session.fetch(request))

    def patch_schedule(self, namespace: str, name: str, body: dict[str, Any]) -> models.Schedule:
        """Changes a Schedule with a JSON merge patch."""
        request = requests.patch_schedule(namespace, name, body)
        return models.Schedule.from_reply(self.session.fetch(request))

    def delete_schedule(self, namespace: str, name: str) -> None:
        """Deletes a Schedule. Calls that it has spawned go on."""
        request = requests.delete_schedule(namespace, name)
        self.session.fetch(request)
