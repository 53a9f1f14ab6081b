"""The cache folder that Functions share."""

import os
from pathlib import Path

from warmrun.executor.folders import Trash
from warmrun.executor.shared_caches import SharedCaches

CACHE = "import os\ndef handler(): return os.environ['XDG_CACHE_HOME']"


async def test_only_the_functions_of_a_namespace_that_ask_share_it(python):
    async def cache_of(namespace, name, **options):
        fields = {"namespace": namespace, "function_name": name, "options": options}
        return await (await python.deploy(CACHE, **fields))()

    shared = await cache_of("a", "one", sharedCache=True)
    assert Path(shared).is_dir()
    assert await cache_of("a", "two", sharedCache=True) == shared
    assert await cache_of("a", "three") != shared
    assert await cache_of("b", "one", sharedCache=True) != shared


async def test_a_full_cache_gives_way_and_goes_with_its_last_run(tmp_path):
    caches = SharedCaches(tmp_path / "caches", Trash(tmp_path / "trash"), max_bytes=10)
    with caches.using("a") as full:
        (full / "model").write_bytes(bytes(11))
        await caches.collect()
        with caches.using("a") as fresh:
            assert (full / "model").exists() and not any(fresh.iterdir())
    await caches.collect()
    assert (full.exists(), fresh.exists()) == (False, True)


async def test_a_cache_that_no_run_has_used_for_long_is_deleted(tmp_path):
    caches = SharedCaches(tmp_path / "caches", Trash(tmp_path / "trash"), max_bytes=10)
    with caches.using("a") as cache:
        os.utime(cache, (0, 0))
        await caches.collect()
        assert cache.exists()
    os.utime(cache, (0, 0))
    await caches.collect()
    assert not cache.exists()
