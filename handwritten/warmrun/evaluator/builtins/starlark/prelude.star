# What every script finds in place. `_host` calls a member of a library that is written in Python.

def _portable(value):
    """The binding would cut a string short at a NUL, and follow a cycle for ever."""
    text = repr(value).replace("\\\\", "")
    if "\\x00" in text:
        _unsupported("pass on a string with a NUL")
    if "...]" in text or "...}" in text:
        unquoted = "".join(text.replace('\\"', "").split('"')[::2])
        if "..." in unquoted:
            fail("a list or dict holds itself")
    return value

def _function(library, member):
    return lambda *args, **kwargs: _host(library, member, *_portable(args), **kwargs)

def _metadata(item, key):
    return (item.get("metadata") or {}).get(key, "")

def _match_gvk(item, api_version, kind):
    return item.get("apiVersion") == api_version and item.get("kind") == kind

_libraries = {
    library: {name: constant or _function(library, name) for name, constant in members.items()}
    for library, members in _members.items()
}

_libraries["krmfn"] = {
    "match_gvk": _match_gvk,
    "match_name": lambda item, name: _metadata(item, "name") == name,
    "match_namespace": lambda item, namespace: _metadata(item, "namespace") == namespace,
}
