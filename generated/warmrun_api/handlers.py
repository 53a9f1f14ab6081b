# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""One abstract method for each route. A route or group that is left out fails mypy and start-up.

A handler gets parameters and a body that have been checked, and checks the caller's rights itself.
"""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from warmrun_api import models, resources
from warmrun_api.core.routes import WithHeaders as WithHeaders

Document = dict[str, Any]
# The request and its reply, for a handler that passes bytes through.
Exchange = TypeVar("Exchange")


class InvokeHandlers(ABC, Generic[Exchange]):
    """Calls to Functions and Runs."""

    @abstractmethod
    async def invoke_function(
        self,
        token: str,
        exchange: Exchange,
        *,
        namespace: str,
        name: str,
        invocation_id: str | None,
        timeout: float | None,
        priority: int | None,
        traceparent: str | None,
        tool: str | None,
        collect: bool | None,
        stream_input: str | None,
        depth: int | None,
        time_left: float | None,
    ) -> None:
        """Calls a Function's least busy Run. Needs `create` on `functions/invoke`."""

    @abstractmethod
    async def invoke_run(
        self,
        token: str,
        exchange: Exchange,
        *,
        namespace: str,
        runtime: str,
        uid: str,
        invocation_id: str | None,
        timeout: float | None,
        priority: int | None,
        traceparent: str | None,
        tool: str | None,
        collect: bool | None,
        stream_input: str | None,
        depth: int | None,
        time_left: float | None,
    ) -> None:
        """Calls one Run, and never another. Needs `get` on that Run."""


class CallsHandlers(ABC, Generic[Exchange]):
    """Spawned calls, and call records."""

    @abstractmethod
    async def spawn_function(
        self,
        token: str,
        exchange: Exchange,
        *,
        namespace: str,
        name: str,
        invocation_id: str | None,
        timeout: float | None,
        priority: int | None,
        traceparent: str | None,
        tool: str | None,
        idempotency_key: str | None,
        start_time: str | None,
        depth: int | None,
    ) -> None:
        """Queues a call, and answers once it is on disk. Needs `create` on `functions/invoke`."""

    @abstractmethod
    async def list_calls(
        self,
        token: str,
        *,
        namespace: str,
        name: str,
        phase: str | None,
        limit: int | None,
        continue_token: str | None,
    ) -> models.CallRecordList | Document:
        """Lists the caller's own call records, or everyone's with `get` on `functions/calls`."""

    @abstractmethod
    async def get_call(
        self,
        token: str,
        *,
        namespace: str,
        name: str,
        call_id: str,
        wait: float | None,
        with_input: bool | None,
    ) -> models.CallRecord | Document:
        """Reads a call's record. Another's needs `get` on `functions/calls`."""

    @abstractmethod
    async def cancel_call(
        self, token: str, *, namespace: str, name: str, call_id: str
    ) -> models.CallRecord | Document:
        """Cancels a call, unless it has ended. Another's needs `update` on `functions/calls`."""

    @abstractmethod
    async def replay_call(
        self, token: str, *, namespace: str, name: str, call_id: str, idempotency_key: str | None
    ) -> models.CallRecord | Document:
        """Spawns a new call with the input of one that has ended. Needs the rights to read that
        one and to call the Function.
        """


class WebHandlers(ABC, Generic[Exchange]):
    """The web apps of Functions."""

    @abstractmethod
    async def call_web_app(
        self,
        token: str,
        exchange: Exchange,
        *,
        namespace: str,
        name: str,
        invocation_id: str | None,
        timeout: float | None,
        priority: int | None,
        traceparent: str | None,
    ) -> None:
        """Passes the request to a Function's web app, less its `Authorization`. Needs `create` on
        `functions/invoke`.
        """


class ToolsHandlers(ABC):
    """The tools of Functions."""

    @abstractmethod
    async def list_function_tools(
        self, token: str, *, namespace: str, name: str
    ) -> models.ToolList | Document:
        """Lists a Function's tools, and wakes no worker. Needs the right to call the Function."""

    @abstractmethod
    async def list_tools(self, token: str, *, namespace: str) -> models.ToolList | Document:
        """Lists the tools of every Function that the caller may call, as `FUNCTION_TOOL`."""


class McpHandlers(ABC, Generic[Exchange]):
    """Tools, over the Model Context Protocol."""

    @abstractmethod
    async def serve_mcp(
        self,
        token: str,
        exchange: Exchange,
        *,
        namespace: str,
        timeout: float | None,
        traceparent: str | None,
    ) -> None:
        """Lists and calls the tools of every Function that the caller may call."""


class ReleasesHandlers(ABC):
    """The history of Functions, rollbacks and promotions."""

    @abstractmethod
    async def read_history(
        self, token: str, *, namespace: str, name: str
    ) -> models.History | Document:
        """Lists a Function's kept revisions, what each changed, and which serve. Needs `list` on
        Revisions.
        """

    @abstractmethod
    async def roll_back_function(
        self, token: str, *, namespace: str, name: str, to_revision: str | None
    ) -> models.Function | Document:
        """Restores the fields and the `pool` of a kept revision, and ends any canary. It does not
        wait for the rollout.
        """

    @abstractmethod
    async def promote_function(
        self, token: str, *, namespace: str, name: str
    ) -> models.Function | Document:
        """Gives every call to a Function's canary, unless that was withdrawn. With no canary it
        changes nothing. It does not wait for the rollout.
        """


class ObserveHandlers(ABC):
    """Logs and metrics."""

    @abstractmethod
    async def read_run_logs(
        self,
        token: str,
        *,
        namespace: str,
        name: str,
        follow: bool | None,
        invocation_filter: str | None,
        tail: int | None,
    ) -> AsyncGenerator[models.LogLine | Document, None]:
        """Reads what a Run printed. Needs `get` on that Run."""

    @abstractmethod
    async def read_function_logs(
        self,
        token: str,
        *,
        namespace: str,
        name: str,
        follow: bool | None,
        invocation_filter: str | None,
        tail: int | None,
    ) -> AsyncGenerator[models.LogLine | Document, None]:
        """Reads what a Function's Runs printed. Needs `get` on those Runs."""

    @abstractmethod
    async def read_runtime_metrics(
        self, token: str, *, metrics_namespace: str | None
    ) -> models.RuntimeMetrics | Document:
        """Reads the metrics of every pool in a namespace. Needs `list` on Runs there."""

    @abstractmethod
    async def read_prometheus_metrics(self, token: str) -> str:
        """Reads this gateway's metrics, in Prometheus' text form. Needs `list` on Runs in all
        namespaces.
        """


class ValuesHandlers(ABC):
    """Secrets and ConfigMaps."""

    @abstractmethod
    async def put_secret(
        self, token: str, *, namespace: str, name: str, body: models.Values
    ) -> models.StoredValues | Document:
        """Stores a Secret that Runs may read. No route reads it back."""

    @abstractmethod
    async def delete_secret(self, token: str, *, namespace: str, name: str) -> None:
        """Deletes a Secret."""

    @abstractmethod
    async def put_config_map(
        self, token: str, *, namespace: str, name: str, body: models.Values
    ) -> models.StoredValues | Document:
        """Stores a ConfigMap that Runs may read."""

    @abstractmethod
    async def delete_config_map(self, token: str, *, namespace: str, name: str) -> None:
        """Deletes a ConfigMap."""


class ProbesHandlers(ABC):
    """Health, and the contract."""

    @abstractmethod
    async def check_health(self) -> models.Health | Document:
        """Answers while the gateway is alive."""

    @abstractmethod
    async def check_readiness(self) -> models.Health | Document:
        """Answers 200 once the gateway knows its routes, until it starts to stop."""

    @abstractmethod
    async def read_open_api(self) -> dict[str, Any]:
        """This contract, as OpenAPI."""


class KrmHandlers(ABC):
    """KRM functions."""

    @abstractmethod
    async def evaluate(
        self, token: str, *, namespace: str, timeout: float | None, body: models.EvaluationRequest
    ) -> models.EvaluationResult | Document:
        """Runs a KRM function on a ResourceList. Needs `create` on `functions/evaluate`."""


class ObjectsHandlers(ABC):
    """Objects of every kind."""

    @abstractmethod
    async def serve_create(
        self, token: str, kind: resources.Kind, *, namespace: str, body: Document
    ) -> Document:
        """Answers `create` for every kind that serves it."""

    @abstractmethod
    async def serve_watch(
        self,
        token: str,
        kind: resources.Kind,
        *,
        namespace: str,
        label_selector: str | None,
        watch: bool | None,
        resource_version: str | None,
        timeout_seconds: int | None,
        limit: int | None,
        continue_token: str | None,
        omit_source: bool | None,
    ) -> Document | AsyncGenerator[Document, None]:
        """Answers `watch` for every kind that serves it."""

    @abstractmethod
    async def serve_get(
        self, token: str, kind: resources.Kind, *, namespace: str, name: str
    ) -> Document:
        """Answers `get` for every kind that serves it."""

    @abstractmethod
    async def serve_patch(
        self, token: str, kind: resources.Kind, *, namespace: str, name: str, body: Document
    ) -> Document:
        """Answers `patch` for every kind that serves it."""

    @abstractmethod
    async def serve_delete(
        self, token: str, kind: resources.Kind, *, namespace: str, name: str
    ) -> None:
        """Answers `delete` for every kind that serves it."""

    @abstractmethod
    async def serve_list(
        self, token: str, kind: resources.Kind, *, namespace: str, label_selector: str | None
    ) -> Document:
        """Answers `list` for every kind that serves it."""

    async def create_run(self, token: str, *, namespace: str, body: Document) -> Document:
        return await self.serve_create(token, resources.RUN, namespace=namespace, body=body)

    async def list_runs(
        self,
        token: str,
        *,
        namespace: str,
        label_selector: str | None,
        watch: bool | None,
        resource_version: str | None,
        timeout_seconds: int | None,
        limit: int | None,
        continue_token: str | None,
        omit_source: bool | None,
    ) -> Document | AsyncGenerator[Document, None]:
        return await self.serve_watch(
            token,
            resources.RUN,
            namespace=namespace,
            label_selector=label_selector,
            watch=watch,
            resource_version=resource_version,
            timeout_seconds=timeout_seconds,
            limit=limit,
            continue_token=continue_token,
            omit_source=omit_source,
        )

    async def get_run(self, token: str, *, namespace: str, name: str) -> Document:
        return await self.serve_get(token, resources.RUN, namespace=namespace, name=name)

    async def patch_run(self, token: str, *, namespace: str, name: str, body: Document) -> Document:
        return await self.serve_patch(
            token, resources.RUN, namespace=namespace, name=name, body=body
        )

    async def delete_run(self, token: str, *, namespace: str, name: str) -> None:
        return await self.serve_delete(token, resources.RUN, namespace=namespace, name=name)

    async def create_function(self, token: str, *, namespace: str, body: Document) -> Document:
        return await self.serve_create(token, resources.FUNCTION, namespace=namespace, body=body)

    async def list_functions(
        self,
        token: str,
        *,
        namespace: str,
        label_selector: str | None,
        watch: bool | None,
        resource_version: str | None,
        timeout_seconds: int | None,
        limit: int | None,
        continue_token: str | None,
        omit_source: bool | None,
    ) -> Document | AsyncGenerator[Document, None]:
        return await self.serve_watch(
            token,
            resources.FUNCTION,
            namespace=namespace,
            label_selector=label_selector,
            watch=watch,
            resource_version=resource_version,
            timeout_seconds=timeout_seconds,
            limit=limit,
            continue_token=continue_token,
            omit_source=omit_source,
        )

    async def get_function(self, token: str, *, namespace: str, name: str) -> Document:
        return await self.serve_get(token, resources.FUNCTION, namespace=namespace, name=name)

    async def patch_function(
        self, token: str, *, namespace: str, name: str, body: Document
    ) -> Document:
        return await self.serve_patch(
            token, resources.FUNCTION, namespace=namespace, name=name, body=body
        )

    async def delete_function(self, token: str, *, namespace: str, name: str) -> None:
        return await self.serve_delete(token, resources.FUNCTION, namespace=namespace, name=name)

    async def list_revisions(
        self,
        token: str,
        *,
        namespace: str,
        label_selector: str | None,
        watch: bool | None,
        resource_version: str | None,
        timeout_seconds: int | None,
        limit: int | None,
        continue_token: str | None,
        omit_source: bool | None,
    ) -> Document | AsyncGenerator[Document, None]:
        return await self.serve_watch(
            token,
            resources.REVISION,
            namespace=namespace,
            label_selector=label_selector,
            watch=watch,
            resource_version=resource_version,
            timeout_seconds=timeout_seconds,
            limit=limit,
            continue_token=continue_token,
            omit_source=omit_source,
        )

    async def get_revision(self, token: str, *, namespace: str, name: str) -> Document:
        return await self.serve_get(token, resources.REVISION, namespace=namespace, name=name)

    async def list_runtimes(
        self, token: str, *, namespace: str, label_selector: str | None
    ) -> Document:
        return await self.serve_list(
            token, resources.RUNTIME, namespace=namespace, label_selector=label_selector
        )

    async def get_runtime(self, token: str, *, namespace: str, name: str) -> Document:
        return await self.serve_get(token, resources.RUNTIME, namespace=namespace, name=name)

    async def create_schedule(self, token: str, *, namespace: str, body: Document) -> Document:
        return await self.serve_create(token, resources.SCHEDULE, namespace=namespace, body=body)

    async def list_schedules(
        self,
        token: str,
        *,
        namespace: str,
        label_selector: str | None,
        watch: bool | None,
        resource_version: str | None,
        timeout_seconds: int | None,
        limit: int | None,
        continue_token: str | None,
        omit_source: bool | None,
    ) -> Document | AsyncGenerator[Document, None]:
        return await self.serve_watch(
            token,
            resources.SCHEDULE,
            namespace=namespace,
            label_selector=label_selector,
            watch=watch,
            resource_version=resource_version,
            timeout_seconds=timeout_seconds,
            limit=limit,
            continue_token=continue_token,
            omit_source=omit_source,
        )

    async def get_schedule(self, token: str, *, namespace: str, name: str) -> Document:
        return await self.serve_get(token, resources.SCHEDULE, namespace=namespace, name=name)

    async def patch_schedule(
        self, token: str, *, namespace: str, name: str, body: Document
    ) -> Document:
        return await self.serve_patch(
            token, resources.SCHEDULE, namespace=namespace, name=name, body=body
        )

    async def delete_schedule(self, token: str, *, namespace: str, name: str) -> None:
        return await self.serve_delete(token, resources.SCHEDULE, namespace=namespace, name=name)


@dataclass(frozen=True, kw_only=True)
class Groups(Generic[Exchange]):
    """The handlers of every group."""

    invoke: InvokeHandlers[Exchange]
    calls: CallsHandlers[Exchange]
    web: WebHandlers[Exchange]
    tools: ToolsHandlers
    mcp: McpHandlers[Exchange]
    releases: ReleasesHandlers
    observe: ObserveHandlers
    values: ValuesHandlers
    probes: ProbesHandlers
    krm: KrmHandlers
    objects: ObjectsHandlers
