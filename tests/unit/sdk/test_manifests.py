import pytest

from warmrun.sdk.manifests import read_manifests
from warmrun_api.errors import InvalidRequest

FUNCTION = """\
apiVersion: kruntimes.io/v1alpha1
kind: Function
metadata: {name: hello, uid: old, labels: null}
spec:
  runtime: python
  handler: a.b
"""
SECRET = """\
apiVersion: v1
kind: Secret
metadata: {name: keys, labels: {runtime.kruntimes.io/python: allowed}}
"""


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "app.yaml").write_text(text)
        return read_manifests(tmp_path / "app.yaml")

    return read


def test_values_come_first_and_the_servers_fields_are_dropped(read):
    secret, function = read(
        f"{FUNCTION}status: {{}}\n---\n{SECRET}data: {{A: b25l}}\nstringData: {{B: two}}"
    )
    assert secret.body == {"runtimes": ["python"], "values": {"A": "one", "B": "two"}}
    assert function.body["metadata"] == {"name": "hello"}
    assert "status" not in function.body


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{FUNCTION}  replcas: 2", r"app\.yaml: .*spec.*replcas.*replicas"),
        (
            f"{FUNCTION}  env: [{{name: PORT, value: 8080}}]",
            r"spec\.env\[0\]\.value.*(quote|\"8080\")",
        ),
        (f"{FUNCTION}---\nkind: Deployment", r"app\.yaml, object 2: kind is 'Deployment'"),
        (f"{SECRET}data: {{A: plain text!}}", r"data\.A: .* stringData"),
        (f"{SECRET}stringData: {{PORT: 8080}}", r"stringData\.PORT: .* quotes"),
        (f"{SECRET}stringdata: {{}}", "stringdata: unknown field"),
        ("# nothing", "no object"),
        ("just words", "kind is missing"),
    ],
)
def test_a_mistake_names_the_file_the_field_and_the_fix(read, text, message):
    with pytest.raises(InvalidRequest, match=message):
        read(text)
