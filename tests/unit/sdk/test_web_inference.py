import pytest

from tests.support.projects import write_files
from warmrun.sdk.deployments import Deployment
from warmrun_api.errors import InvalidRequest

FASTAPI = "from fastapi import FastAPI\napp = FastAPI()\n"
FACTORY = "import flask\ndef create_app():\n    app = flask.Flask('a')\n    return app\n"
DJANGO = {
    "manage.py": "def main(): ...\nif __name__ == '__main__':\n    main()",
    **{
        f"shop/{kind}.py": f"from django.core.{kind} import get_{kind}_application\n"
        f"application = get_{kind}_application()"
        for kind in ("asgi", "wsgi")
    },
}
ASGI = ("a.app", "asgi")


def deployment(folder, files, **options):
    files = {"a.py": files} if isinstance(files, str) else files
    return Deployment.of("a", write_files(folder, files), **options)


def served(folder, files, **options):
    spec = deployment(folder, files, **options).manifest["spec"]
    return spec["handler"], spec.get("interface")


@pytest.mark.parametrize(
    ("files", "options", "expected"),
    [
        (FASTAPI, {}, ASGI),
        (FASTAPI + "@app.get('/')\ndef root(): ...", {}, ASGI),
        (FASTAPI + "@app.post('/')\ndef hook(event: Event): ...", {}, ASGI),
        (FASTAPI + "@app.post('/')\ndef handler(request: Request): ...", {}, ASGI),
        (FASTAPI + "def main():\n    uvicorn.run(app)", {}, ASGI),
        (FASTAPI + "def page(request): ...\napp.add_route('/', page)", {}, ASGI),
        (FASTAPI + "admin = FastAPI()", {}, ASGI),
        (FASTAPI + "admin = FastAPI()", {"handler": "a:admin"}, ("a.admin", "asgi")),
        ("import fastapi as f\napi: f.FastAPI = Cors(f.FastAPI())", {}, ("a.api", "asgi")),
        (
            {"src/shop/main.py": FASTAPI, "tests/test_a.py": FASTAPI},
            {},
            ("src.shop.main.app", "asgi"),
        ),
        (FACTORY, {}, ("a.create_app", "wsgi")),
        (FACTORY, {"handler": "a:create_app()"}, ("a.create_app", "wsgi")),
        (
            FACTORY + "if __name__ == '__main__':\n    app = create_app()",
            {},
            ("a.create_app", "wsgi"),
        ),
        (
            {
                "shop/__init__.py": FACTORY,
                "wsgi.py": "from shop import create_app\napp = create_app()",
            },
            {},
            ("wsgi.app", "wsgi"),
        ),
        (DJANGO, {}, ("shop.wsgi.application", "wsgi")),
        (DJANGO, {"interface": "asgi"}, ("shop.asgi.application", "asgi")),
        ("async def app(scope, receive, send): ...", {"interface": "asgi"}, ASGI),
        (FASTAPI + "def handler(event): ...", {"public": True}, ASGI),
        (FASTAPI + "def handler(event): ...", {"handler": "a.app"}, ASGI),
    ],
)
def test_an_app_is_found(tmp_path, files, options, expected):
    assert served(tmp_path, files, **options) == expected


@pytest.mark.parametrize(
    ("files", "handler"),
    [
        (FASTAPI + "def handler(event): ...", "a.handler"),
        (FASTAPI + "handler = Mangum(app)", "a.handler"),
        (FASTAPI + "@app.post('/')\ndef handler(data: dict): ...", "a.handler"),
        (FASTAPI + "@app.post('/')\ndef predict(event): ...", "a.predict"),
        (FASTAPI + "def predict(row): ...", "a.predict"),
        ({"web.py": FASTAPI, "a.py": "def handler(): ..."}, "a.handler"),
        (DJANGO | {"a.py": "def handler(event): ..."}, "a.handler"),
    ],
)
def test_a_handler_beside_an_app_stays_a_handler_and_the_app_is_named(tmp_path, files, handler):
    assert served(tmp_path, files) == (handler, None)
    [warning] = deployment(tmp_path, files).code.warnings
    assert "is not served. Deploy it with --handler" in warning


@pytest.mark.parametrize(
    ("files", "options", "cause"),
    [
        ({"a.py": FASTAPI, "b.py": FASTAPI}, {}, "any of a.app, b.app"),
        ("def handler(event): ...", {"public": True}, "only a web app can be public"),
        ("def handler(event): ...", {"interface": "wsgi"}, "cannot find the app"),
        (FASTAPI, {"interface": "cgi"}, "interface"),
    ],
)
def test_a_doubt_is_named(tmp_path, files, options, cause):
    with pytest.raises(InvalidRequest, match=cause):
        served(tmp_path, files, **options)
