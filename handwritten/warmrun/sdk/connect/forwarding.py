"""Forwards a loopback port to a Service's Pods through the Kubernetes API, as kubectl does."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

import aiohttp

from warmrun.sdk.connect.kubernetes import KubeContext, Tunnel
from warmrun_api.errors import Unreachable, WarmrunError

logger = logging.getLogger(__name__)

_PROTOCOL = "v4.channel.k8s.io"
# Each message starts with its channel, and each channel starts with the port in two bytes.
_DATA = b"\0"
_PORT_BYTES = 2
_CHUNK_BYTES = 65536


@dataclass(slots=True)
class Forwarder:
    kube: KubeContext
    namespace: str
    service: str
    _spare: list[Tunnel] = field(default_factory=list)

    async def listen(self) -> asyncio.Server:
        """Opens the first tunnel at once, so that a lack of rights is reported as such."""
        self._spare.append(await self._open())
        return await asyncio.start_server(self._forward, "127.0.0.1", 0)

    async def _open(self) -> Tunnel:
        """Picks a Pod each time, so that a client outlives the gateway's Pods."""
        base = f"/api/v1/namespaces/{self.namespace}"
        service = await self.kube.request(f"{base}/services/{self.service}")
        selector = ",".join(map("=".join, service["spec"]["selector"].items()))
        pods = await self.kube.request(f"{base}/pods?{urlencode({'labelSelector': selector})}")
        pod = next(filter(_is_ready, pods["items"]), None)
        if pod is None:
            raise Unreachable(f"the Service {self.namespace}/{self.service} has no ready Pod")
        port = _number_of(service["spec"]["ports"][0]["targetPort"], pod)
        path = f"{base}/pods/{pod['metadata']['name']}/portforward?ports={port}"
        return await self.kube.websocket(path, _PROTOCOL)

    async def _forward(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            tunnel = self._spare.pop() if self._spare else await self._open()
            async with tunnel, asyncio.TaskGroup() as group:
                sending = group.create_task(_send(reader, tunnel))
                await _receive(tunnel, writer)
                sending.cancel()
        except WarmrunError as error:
            logger.warning("cannot forward to the gateway: %s", error.detail)
        finally:
            writer.close()


async def _send(reader: asyncio.StreamReader, tunnel: Tunnel) -> None:
    with suppress(OSError):
        while chunk := await reader.read(_CHUNK_BYTES):
            await tunnel.send_bytes(_DATA + chunk)
    await tunnel.close()


async def _receive(tunnel: Tunnel, writer: asyncio.StreamWriter) -> None:
    start = len(_DATA) + _PORT_BYTES
    with suppress(OSError):
        async for message in tunnel:
            if message.type is aiohttp.WSMsgType.BINARY and message.data.startswith(_DATA):
                writer.write(message.data[start:])
                start = len(_DATA)
                await writer.drain()


def _is_ready(pod: Any) -> bool:
    conditions = pod["status"].get("conditions", [])
    ready = any((each["type"], each["status"]) == ("Ready", "True") for each in conditions)
    return ready and "deletionTimestamp" not in pod["metadata"]


def _number_of(port: int | str, pod: Any) -> int | str:
    ports = (each for container in pod["spec"]["containers"] for each in container.get("ports", []))
    return next((each["containerPort"] for each in ports if each.get("name") == port), port)
