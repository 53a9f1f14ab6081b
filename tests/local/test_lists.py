import json
from itertools import islice

import pytest

from tests.support.objects import function
from tests.support.runs import NS
from warmrun_api.errors import InvalidRequest
from warmrun_api.limits import LIST_PAGE_ITEMS


def test_lists_are_paged_and_can_leave_sources_out(server, name):
    names, selector = [f"{name}-{n:02}" for n in range(LIST_PAGE_ITEMS + 3)], f"test={name}"
    for each in names:
        document = function(each, replicas=0)
        document["metadata"]["labels"] = {"test": name}
        server.api.create_function(NS, document)

    def listed(**options):
        return server.api.list_functions(NS, label_selector=selector, **options)

    first = listed(limit=LIST_PAGE_ITEMS + 1, omit_source=True)
    rest = listed(continue_token=first.metadata.continue_)
    assert [each.metadata.name for each in first.items + rest.items] == names
    assert not any(each.spec.source for each in first.items) and rest.metadata.continue_ is None
    assert [bool(each.spec.source) for each in rest.items] == [True, True]
    changes = server.api.watch_functions(NS, label_selector=selector, omit_source=True)
    assert [change.object.spec.source for change in islice(changes, 2)] == [None, None]
    with pytest.raises(InvalidRequest, match="continue"):
        listed(continue_token="made-up")

    printed = json.loads(server.krt("get", "functions", "-l", selector, "-o", "json").stdout)
    assert [
        each["metadata"]["name"] for each in printed["items"] if each["spec"]["source"]
    ] == names
    for each in names:
        server.api.delete_function(NS, each)
