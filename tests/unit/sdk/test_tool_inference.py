"""What a deploy makes of tools, and of handlers that look like them."""

import pytest

from warmrun.sdk.deployments import Deployment
from warmrun_api.errors import InvalidRequest

PAY = "import warmrun\n@warmrun.tool\ndef pay(order): ...\n"
SHIP = "from warmrun import tool as t\n@t(read_only=True)\nasync def ship(): ...\n"
PLAIN = "def handler(event): ...\n"
MODEL = "class Base(pydantic.BaseModel): ...\nclass Order(Base): ...\n"


@pytest.fixture
def deploy(tmp_path):
    def pack(files, name="shop", handler=None):
        for path, text in files.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_text(text)
        made = Deployment.of(name, tmp_path, handler=handler)
        return made.manifest["spec"]["handler"], "\n".join(made.code.warnings)

    return pack


@pytest.mark.parametrize(
    ("files", "given", "handler"),
    [
        ({"a.py": PAY + "def helper(): ...\ndef main(): ..."}, None, "a.*"),
        ({"a.py": SHIP, "main.py": "def main(): ...", "test_a.py": PAY}, None, "a.*"),
        ({"a.py": PAY, "main.py": "from a import pay"}, None, "a.*"),
        ({"a.py": PAY, "b.py": SHIP, "c.py": "from a import *\nfrom .b import ship"}, None, "c.*"),
        ({"a.py": PAY, "b.py": SHIP}, "b", "b.*"),
        ({"a.py": PAY, "b.py": SHIP}, "b.py", "b.*"),
        ({"a.py": PAY, "b.py": SHIP}, "b.*", "b.*"),
        ({"a.py": PAY, "b.py": SHIP}, "pay", "a.pay"),
        ({"a.py": "from langchain import tool\n@tool\ndef pay(order): ..."}, None, "a.pay"),
    ],
)
def test_the_module_of_tools_is_found(deploy, files, given, handler):
    assert deploy(files, handler=given) == (handler, "")


def test_no_tool_is_left_out_in_silence(deploy):
    with pytest.raises(InvalidRequest, match=r"any of a\.py, b\.py"):
        deploy({"a.py": PAY, "b.py": SHIP})
    handler, warning = deploy({"main.py": PLAIN})
    assert handler == "main.handler"
    assert "the tools of a.py are not served" in warning


@pytest.mark.parametrize(("length", "warned"), [(60, False), (61, True)])
def test_a_long_name_is_warned_of(deploy, length, warned):
    assert ("_pay has 65 characters" in deploy({"a.py": PAY}, name="s" * length)[1]) is warned


@pytest.mark.parametrize(
    ("source", "hinted"),
    [
        ("def weather(city, unit='c'): ...", True),
        ("def add(a, b): ...", True),
        (MODEL + "def handler(event: Order, context): ...", True),
        ("@dataclass\nclass Order: ...\ndef handler(event: 'Order'): ...", True),
        ("class Order(TypedDict): ...\ndef handler(event: Order): ...", False),
        ("def handler(event, retries=3): ...", False),
        ("def handler(order, ctx): ...", False),
        ("def handler(order, _): ...", False),
        ("def handler(order: dict): ...", False),
    ],
)
def test_a_handler_that_looks_like_a_tool_gets_a_hint(deploy, source, hinted):
    assert ("@warmrun.tool" in deploy({"app.py": source})[1]) is hinted
