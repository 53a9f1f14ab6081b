"""Which file an import finds, and that each file is one module."""

import pytest

MINE = "MINE = True"
SHOP = {
    "shop/__init__.py": "",
    "shop/state.py": "seen = []",
    "shop/cart.py": "from shop import state\nadd = state.seen.append",
}
COUNT = "def handler(event):\n    cart.add(1)\n    return [state.seen, state.__name__, __name__]"


def under(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


@pytest.mark.parametrize(
    ("src", "file", "dots", "handler", "name"),
    [
        ("src", "shop/api.py", ".", "src.shop.api", "shop.api"),
        ("src", "shop/api.py", ".", "shop.api", "shop.api"),
        ("src", "shop/__init__.py", ".", "shop", "shop"),
        ("src", "shop/web/v1.py", "..", "src.shop.web.v1", "shop.web.v1"),
        ("apps/a/src", "shop/api.py", ".", "apps.a.src.shop.api", "shop.api"),
    ],
)
async def test_a_src_layout_has_the_names_of_an_install(python, src, file, dots, handler, name):
    source = under(src, SHOP | {file: f"from {dots} import cart, state\n{COUNT}"})
    function = await python.deploy(source, handler=f"{handler}.handler")
    assert await function() == [[1], "shop.state", name]


@pytest.mark.parametrize(
    ("folder", "statement"),
    [
        ("src", "from src.shop import cart, state"),
        ("src", "from ..shop import cart, state"),
        ("src", "import state\nfrom . import cart"),
        ("backend", "from . import cart, state"),
    ],
)
async def test_a_file_is_one_module_by_any_of_its_names(python, folder, statement):
    source = under(folder, SHOP | {"shop/api.py": f"{statement}\n{COUNT}"})
    function = await python.deploy(source, handler=f"{folder}.shop.api.handler")
    assert (await function())[0] == [1]


@pytest.mark.parametrize("folder", ["fn", "src", "src/lambdas/fn", "code", "app"])
async def test_the_handlers_neighbours_win_as_a_scripts_do(python, folder):
    app = "import click, queue\nhandler = lambda event: [click.MINE, queue.MINE]"
    source = under(folder, {"app.py": app, "click.py": MINE, "queue.py": MINE})
    assert await (await python.deploy(source, handler=f"{folder}/app.handler"))() == [True, True]


@pytest.mark.parametrize("library", ["email", "click"])
async def test_they_also_win_in_a_folder_that_is_named_after_its_library(python, library):
    app = f"import {library}, secrets\nhandler = lambda event: secrets.MINE"
    source = under(library, {"app.py": app, "secrets.py": MINE})
    assert await (await python.deploy(source, handler=f"{library}/app.handler"))()


@pytest.mark.parametrize("marker", [{"__init__.py": ""}, {"other.py": "from . import click"}])
async def test_the_modules_of_a_package_hide_no_library(python, marker):
    app = "import click\nhandler = lambda event: hasattr(click, 'command')"
    source = under("shop", marker | {"app.py": app, "click.py": MINE})
    assert await (await python.deploy(source, handler="shop.app.handler"))()


@pytest.mark.parametrize(
    ("file", "library"),
    [("email/app", "email"), ("click/app", "click"), ("time/app", "time"), ("fn/click", "click")],
)
async def test_a_handlers_path_may_be_named_like_a_library_that_it_uses(python, file, library):
    folder = file.partition("/")[0]
    app = f"import {library} as it\nfrom . import util\nhandler = lambda _: [dir(it), util.MINE]"
    source = {f"{file}.py": app, f"{folder}/util.py": MINE}
    members, mine = await (await python.deploy(source, handler=f"{file}.handler"))()
    assert mine
    assert {"message_from_string", "command", "sleep"} & set(members)


SPAWNS = """
    from . import util
    import concurrent.futures, multiprocessing
    def double(n):
        return util.TWO * n
    def handler(method):
        context = multiprocessing.get_context(method)
        with concurrent.futures.ProcessPoolExecutor(1, context) as pool:
            return pool.submit(double, 2).result()
"""


@pytest.mark.parametrize(
    ("file", "method"),
    [("app", "spawn"), ("csv", "forkserver"), ("code/app", "spawn"), ("my.func", "spawn")],
)
async def test_what_loads_in_a_worker_loads_in_its_children(python, file, method):
    folder = "".join(file.rpartition("/")[:2])
    source = {f"{file}.py": SPAWNS, f"{folder}util.py": "TWO = 2"}
    assert await (await python.deploy(source, handler=f"{file}.handler"))(method) == 4


async def test_the_import_path_can_be_copied(python):
    function = await python.deploy("""
        import copy, sys
        handler = lambda event: copy.deepcopy(sys.path) == sys.path
    """)
    assert await function() is True
