"""A shop's tools, for an agent.

krt deploy shop docs/examples/shop.py
krt invoke shop --tool refund '{"order": "A1", "cents": 500}'
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

import warmrun

ORDERS = {"A1": 1999, "B2": 450}


@dataclass
class Receipt:
    order: str
    cents: int
    reference: str


@warmrun.tool(read_only=True)
def price(order: str) -> int:
    """Gives what an order cost, in cents."""
    return ORDERS[order]


@warmrun.tool
def refund(
    order: str,
    cents: Annotated[int, Field(gt=0)],
    context: warmrun.Context,
    reason: Literal["damaged", "late", "other"] = "other",
) -> Receipt:
    """Refunds an order, in whole or in part.

    Args:
        order: The order's number, such as A1.
        cents: How much to give back.
    """
    if cents > price(order):
        raise ValueError(f"order {order} cost only {price(order)} cents")
    print("refunding", order, "because:", reason)
    return Receipt(order, cents, reference=context.invocation_id)


@warmrun.tool(read_only=True)
def audit() -> Iterator[str]:
    """Checks each order, and reports as it goes."""
    for order in ORDERS:
        yield f"{order} is paid"
