"""Reads a long list a page at a time, since each object may carry a megabyte of source."""

from collections.abc import AsyncIterator

from warmrun.store.interface import Page, Store
from warmrun_api.limits import LIST_PAGE_ITEMS
from warmrun_api.resources import Kind


async def pages(
    store: Store,
    kind: Kind,
    namespace: str | None,
    selector: str = "",
    limit: int | None = None,
    token: str = "",
) -> AsyncIterator[Page]:
    """Yields at least one page. It begins at `token`, and stops after `limit` objects in all."""
    while True:
        size = min(limit or LIST_PAGE_ITEMS, LIST_PAGE_ITEMS)
        page = await store.page(kind, namespace, selector, size, token)
        yield page
        token = page.next_token
        if limit is not None:
            limit -= len(page.items)
        if not token or limit == 0:
            return
