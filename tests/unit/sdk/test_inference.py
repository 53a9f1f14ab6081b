import pytest

from tests.support.projects import write_files
from warmrun.sdk.packaging.inference import infer_entrypoint, infer_handler
from warmrun.sdk.packaging.sources import Code, load
from warmrun_api.errors import InvalidRequest

HANDLER = "def handler(event): ..."
TWO = "def a(event): ...\ndef b(event): ..."
GREET = "def greet(event): ..."
COMMAND = "def main(): ...\nif __name__ == '__main__':\n    main()"


@pytest.mark.parametrize(
    ("files", "given", "expected"),
    [
        ({"a.py": f"{TWO}\n{HANDLER}", "b.py": TWO}, None, ("python", "a.handler")),
        ({"a.py": "async def greet(event): ...\ndef _x(): ..."}, None, ("python", "a.greet")),
        ({"a.py": f"{TWO}\nhandler = a"}, None, ("python", "a.handler")),
        ({"a.py": "def handler(:"}, None, ("python", "a.handler")),
        (
            {"kit/__init__.py": "from .x import handler", "kit/deep/x.py": HANDLER},
            None,
            ("python", "kit.handler"),
        ),
        ({"main.py": HANDLER, "old.py": HANDLER, "setup.sh": ""}, None, ("python", "main.handler")),
        ({"a.py": HANDLER, "test_a.py": "from a import handler"}, None, ("python", "a.handler")),
        (
            {"src/a/b.py": HANDLER, "examples/handler.py": HANDLER},
            None,
            ("python", "src.a.b.handler"),
        ),
        ({"examples/a.py": HANDLER, "setup.py": ""}, None, ("python", "examples.a.handler")),
        ({"lib/a.sh": "function greet {\r\n:\r\n}"}, None, ("bash", "lib/a.greet")),
        ({"main.py": GREET, "send.py": COMMAND}, None, ("python", "main.greet")),
        ({"a.py": f"{GREET}\n{COMMAND}"}, None, ("python", "a.greet")),
        ({"main.py": COMMAND, "util.py": GREET}, None, ("python", "main.main")),
        ({"a.py": "def main(event): ...", "util.py": GREET}, None, ("python", "a.main")),
        (
            {"app.py": GREET, "log.py": "handler = logging.StreamHandler()"},
            None,
            ("python", "app.greet"),
        ),
        ({"src/shop/api.py": HANDLER}, "shop.api:handler", ("python", "src.shop.api.handler")),
        ({"a.py": TWO, "c.py": HANDLER}, "b", ("python", "a.b")),
        ({"a.py": TWO, "c.sh": ""}, "a.py:b", ("python", "a.b")),
        ({"a.py": TWO, "c.sh": ""}, "c.go", ("bash", "c.go")),
    ],
)
def test_the_one_sensible_handler_is_found(tmp_path, files, given, expected):
    assert infer_handler(load(write_files(tmp_path, files)), None, given) == expected


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.py": TWO}, "but has a, b"),
        ({"a.py": HANDLER, "b.py": HANDLER}, r"any of a\.py, b\.py"),
        ({"greet.py": GREET, "send.py": COMMAND}, r"any of send\.py, greet\.py"),
        ({"main.py": GREET, "send.py": "def main(argv): ..."}, r"any of send\.py, main\.py"),
        ({"app.py": "def lambda_handler(e, c): ...", "vendor/x.py": HANDLER}, r"x\.py, app\.py"),
        ({"app.py": "def lambda_handler(e, c): ...", "errors.py": HANDLER}, r"errors\.py, app\.py"),
        ({"main.py": GREET, "stop.py": "def handler(signum, frame): ..."}, r"stop\.py, main\.py"),
        ({"api.py": GREET, "scripts/seed.py": "def handler(row): ..."}, r"seed\.py, api\.py"),
        ({"notes.txt": ""}, r"no \.py or \.sh file"),
    ],
)
def test_doubt_is_not_settled_by_guessing(tmp_path, files, cause):
    with pytest.raises(InvalidRequest, match=f"(?s){cause}.*--handler"):
        infer_handler(load(write_files(tmp_path, files)), None, None)


def test_a_shebang_tells_the_language(tmp_path):
    write_files(tmp_path, {"greet": "#!/usr/bin/env bash\nhandler() { :; }"})
    assert infer_handler(load(tmp_path / "greet"), None, None) == ("bash", "greet.handler")


def test_a_task_runs_the_usual_file_unless_told_otherwise(tmp_path):
    code = load(write_files(tmp_path, {"main.py": "", "util.py": "", "jobs/clean.sh": ""}))
    assert infer_entrypoint(code, None, None) == ("python", "main.py")
    assert infer_entrypoint(code, None, "jobs/clean.sh") == ("bash", "jobs/clean.sh")
    assert infer_entrypoint(code, "gpu", None) == ("gpu", "main.py")


@pytest.mark.parametrize(
    ("infer", "given"), [(infer_handler, None), (infer_handler, "a.b"), (infer_entrypoint, None)]
)
def test_a_repository_that_cannot_be_read_is_named_as_the_cause(infer, given):
    with pytest.raises(InvalidRequest, match=r"(?s)read the repository: no ref v9.*--ref"):
        infer(Code({}, [], unread="no ref v9"), None, given)
