"""The tools that the tests deploy."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import warmrun


@dataclass
class Node:
    label: str | None
    children: list["Node"]


@dataclass
class Chart:
    caption: str
    picture: warmrun.Image


@warmrun.tool(title="Add up", read_only=True, idempotent=True)
def add(a: int, b: int = 1) -> int:
    """Adds two numbers."""
    return a + b


@warmrun.tool
def forest() -> list[Node]:
    return [Node("root", [Node(None, [])])]


@warmrun.tool
def tree() -> Node:
    return Node(None, [])


@warmrun.tool
def nothing() -> None:
    return None


@warmrun.tool
def echo(value: Any):
    return value


@warmrun.tool
def chart() -> Chart:
    return Chart("sales", warmrun.Image(b"pixels"))


@warmrun.tool
def fail() -> int:
    raise ValueError("out of stock")


@warmrun.tool
async def count(to: int) -> AsyncIterator[str]:
    for number in range(to):
        yield f"step {number}"


@warmrun.tool
async def linger(diary: Path) -> None:
    with diary.open("a", buffering=1) as file:
        file.write("began\n")
        try:
            await asyncio.Future()
        finally:
            file.write("ended\n")
