"""People's projects on a cluster, through `krt --context` and the SDK."""

import base64
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric import ec

from tests.cluster.harness.cluster import run, until
from tests.cluster.harness.release import EXAMPLES, HOME, NAMESPACE
from tests.cluster.harness.workloads import reason
from warmrun import Client, Sandbox
from warmrun.store.kinds import CONFIG_MAP, SECRET
from warmrun_api import names
from warmrun_api.errors import Forbidden
from warmrun_api.resources import FUNCTION, RUN, Kind

KRT = Path(sys.executable).with_name("krt")
SIGNING = Kind("CertificateSigningRequest", "certificates.k8s.io/v1", "certificatesigningrequests")
READS_ENV = "import os\ndef handler(event): return os.environ[event]"


@pytest.fixture
def environment(cluster, release):
    yield os.environ | {"KRT_CONTEXT": cluster.context, "KRT_NAMESPACE": NAMESPACE}
    cluster.kubectl("delete", "-n", NAMESPACE, "functions,runs", "--all", "--wait=false")


@pytest.fixture
def krt(environment):
    return lambda *arguments: run(KRT, *arguments, env=environment)


def write_wheel(folder):
    """A package that no index has."""
    folder.mkdir()
    files = {
        "shout.py": "def shout(text): return text.upper()",
        "shout-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: shout\nVersion: 1.0\n",
        "shout-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n",
        "shout-1.0.dist-info/RECORD": "",
    }
    with zipfile.ZipFile(folder / "shout-1.0-py3-none-any.whl", "w") as wheel:
        for name, text in files.items():
            wheel.writestr(name, text)


def test_krt_deploys_a_folder_with_a_dependency_and_an_env_file(cluster, krt, tmp_path):
    write_wheel(tmp_path / "wheels")
    (tmp_path / "requirements.txt").write_text("--no-index\n--find-links wheels\nshout\n")
    (tmp_path / "greeting.txt").write_text("hello")
    (tmp_path / "app.py").write_text(
        "import os, pathlib, shout\n"
        "def handler(event):\n"
        "    print('called by', event)\n"
        "    greeting = pathlib.Path('greeting.txt').read_text()\n"
        "    return shout.shout(f\"{greeting} {os.environ['WHO']}\")\n"
    )
    for who in ("ada-secret", "grace-secret"):
        (tmp_path / ".env").write_text(f"WHO={who}\n")
        krt("deploy", "greet", tmp_path, "--env-file", tmp_path / ".env")
        assert json.loads(krt("invoke", "greet", '"krt"')) == f"HELLO {who.upper()}"

    assert "called by krt" in krt("logs", "greet")
    assert "greet" in krt("get")
    assert "greet" in krt("describe", "greet")
    assert "-secret" not in cluster.kubectl("get", "-n", NAMESPACE, "runs,fn,events", "-o", "json")
    krt("delete", "greet")
    assert cluster.get(FUNCTION, NAMESPACE, "greet") is None


def signed_client_certificate(cluster, user):
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name.from_rfc4514_string(f"CN={user}")
    request = x509.CertificateSigningRequestBuilder(subject).sign(key, hashes.SHA256())
    spec = {
        "request": base64.b64encode(request.public_bytes(pem.Encoding.PEM)).decode(),
        "signerName": "kubernetes.io/kube-apiserver-client",
        "usages": ["client auth"],
        "expirationSeconds": 600,
    }
    name = cluster.create(SIGNING, None, {"metadata": {"generateName": user}, "spec": spec})[
        "metadata"
    ]["name"]
    cluster.kubectl("certificate", "approve", name)
    certificate = until(lambda: cluster.get(SIGNING, None, name)["status"].get("certificate"))
    key_pem = key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption())
    return {
        "client-certificate-data": certificate,
        "client-key-data": base64.b64encode(key_pem).decode(),
    }


def user_called(cluster, name):
    """With a client certificate, as with kind. The user "as..." is an administrator in disguise."""
    if name.startswith("as"):
        return {"token": cluster.token_file.read_text(), "as": name}
    return signed_client_certificate(cluster, name)


def kubeconfig_of(cluster, user, folder):
    config = json.loads(cluster.kubectl("config", "view", "--minify", "--flatten", "-o", "json"))
    config["users"][0]["user"] = user
    (folder / "config").write_text(json.dumps(config))
    return str(folder / "config")


@pytest.mark.parametrize("user", ["certificate-caller", "as-caller"])
def test_a_caller_who_borrows_a_token_can_only_call(
    cluster, workloads, tmp_path, monkeypatch, user
):
    def bind(role, namespace=NAMESPACE):
        binding = f"{user}-{role}"
        cluster.ensure("rolebinding", binding, "-n", namespace, f"--role={role}", f"--user={user}")

    name = workloads.function()["metadata"]["name"]
    config = kubeconfig_of(cluster, user_called(cluster, user), tmp_path)
    bind(names.CALLER_ROLE)
    bind("warmrun-port-forward", HOME)
    with monkeypatch.context() as as_user:
        as_user.setenv("KUBECONFIG", config)
        client = Client(context=cluster.context, namespace=NAMESPACE)
        with pytest.raises(Forbidden, match=names.CALLER_TOKEN_ROLE):
            client.invoke(name, 1)
    bind(names.CALLER_TOKEN_ROLE)
    with monkeypatch.context() as as_user, client:
        as_user.setenv("KUBECONFIG", config)
        assert client.invoke(name, 1) == 1
        with pytest.raises(Forbidden):
            client.delete(name)


@pytest.mark.parametrize("credential", ["certificate", "as", "token", "plugin"])
def test_krt_needs_no_administrator(cluster, environment, tmp_path, credential):
    """The user has the manual's two Roles, and nothing else."""
    if credential in ("certificate", "as"):
        user, subject = user_called(cluster, credential), f"--user={credential}"
        role = f"--role={names.DEPLOYER_ROLE}"
        cluster.ensure("rolebinding", credential, "-n", NAMESPACE, role, subject)
    else:
        user = {"token": cluster.token(NAMESPACE, names.DEPLOYER_ROLE)}
        subject = f"--serviceaccount={NAMESPACE}:{names.DEPLOYER_ROLE}"
    if credential == "plugin":
        version = {"apiVersion": "client.authentication.k8s.io/v1"}
        printed = json.dumps(version | {"kind": "ExecCredential", "status": user})
        user = {
            "exec": version | {"command": "echo", "args": [printed], "interactiveMode": "Never"}
        }
    cluster.ensure("rolebinding", credential, "-n", HOME, "--role=warmrun-port-forward", subject)
    environment["KUBECONFIG"] = kubeconfig_of(cluster, user, tmp_path)
    (tmp_path / ".env").write_text("A=b")

    run(
        KRT,
        "deploy",
        credential,
        EXAMPLES / "hello.py",
        "--env-file",
        tmp_path / ".env",
        env=environment,
    )
    assert "Ada" in run(KRT, "invoke", credential, '{"name": "Ada"}', env=environment)
    assert credential in run("kubectl", "get", "functions", "-n", NAMESPACE, env=environment)
    run(KRT, "delete", credential, env=environment)


def test_krt_runs_a_task_and_exits_with_its_code(environment, tmp_path):
    (tmp_path / "task.sh").write_text('echo "got $1"\nexit 3\n')
    command = [KRT, "run", tmp_path / "task.sh", "--", "seven"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (3, "got seven\n"), done.stderr


def test_a_task_leaves_its_outputs_in_its_status(workloads):
    source = {"inline": f'echo answer=42 > "${names.OUTPUTS_VARIABLE}"'}
    task = workloads.create(RUN, spec={"runtime": "bash", "mode": {"task": {}}, "source": source})
    assert workloads.in_phase(task, "Succeeded")["status"]["outputs"] == {"answer": "42"}


def test_only_what_is_labelled_for_the_runtime_can_be_read(cluster, workloads, caller):
    def grant(runtime):
        return {names.GRANT_LABEL_PREFIX + runtime: names.GRANT_LABEL_VALUE}

    def variable(name, kind, source):
        return {"name": name, "valueFrom": {kind: {"name": source, "key": "key"}}}

    def may_read(secret):
        account = f"--as=system:serviceaccount:{NAMESPACE}:{names.RUNTIME_PREFIX}python"
        command = ["kubectl", "auth", "can-i", "-q", "-n", NAMESPACE, account, "get", secret]
        return subprocess.run(command, check=False).returncode == 0

    data = {"key": base64.b64encode(b"hidden").decode()}
    workloads.create(SECRET, "ours", grant("python"), data=data)
    workloads.create(SECRET, "theirs", grant("bash"), data=data)
    workloads.create(CONFIG_MAP, "plain", grant("python"), data={"key": "shown"})
    refused = workloads.start_run(READS_ENV, env=[variable("A", "secretKeyRef", "theirs")])
    env = [variable("A", "secretKeyRef", "ours"), variable("B", "configMapKeyRef", "plain")]
    granted = workloads.run(READS_ENV, env=env)

    assert [caller.output(granted, name) for name in "AB"] == ["hidden", "shown"]
    assert [may_read(s) for s in ("secret/ours", "secret/theirs", "secrets")] == [
        True,
        False,
        False,
    ]
    failed = workloads.in_phase(refused, "Failed")
    assert reason(failed) == "PrepareSource"
    assert names.GRANT_LABEL_PREFIX + "python" in failed["status"]["message"]

    cluster.kubectl("label", "-n", NAMESPACE, "secret/ours", f"{names.GRANT_LABEL_PREFIX}python-")
    until(lambda: not may_read("secret/ours"))
    assert not may_read("secrets")


def test_a_stream_passes_every_hop_item_by_item(cluster, workloads, caller):
    code = """
        import os, time

        def handler(path):
            yield "first"
            while not os.path.exists(path):
                time.sleep(0.02)
            yield "second"
            raise ValueError("no third")
    """
    function = workloads.function(code)
    [run] = workloads.runs_of(function)
    path = f"/tmp/{run['metadata']['uid']}"
    events = map(json.loads, caller.call(function, path, stream=True).iter_lines())
    assert next(events)["output"] == "first"
    cluster.execute(workloads.owner_of(run), "runtime", "touch", path)
    second, last = events
    assert (second["output"], last["error"]["code"]) == ("second", "HandlerError")


def test_host_calls_are_those_that_the_runtime_allows(cluster, workloads, caller):
    code = """
        def handler(event, context):
            host = context.host
            user = host.user_info()["username"]
            return [user, host.upload_file("a.txt", "up"), host.access_token("api")]
    """
    credentials = {"env": [{"name": "KRT_CREDENTIALS_DIR", "value": "/tmp"}]}
    runtime = workloads.runtime(
        credentials, hostCapabilities=["userInfo", "uploadFile", "accessToken"]
    )
    [pod] = workloads.pods_of(runtime)
    cluster.execute(pod, "runtime", "tee", "/tmp/api", stdin="sesame")

    user, url, credential = caller.output(workloads.run(code, runtime=runtime))
    assert user == f"system:serviceaccount:{NAMESPACE}:{names.CALLER_ROLE}"
    assert cluster.execute(pod, "runtime", "cat", url.removeprefix("file://")) == "up"
    assert credential == "sesame"
    assert "userInfo" in caller.call(workloads.run(code)).json()["detail"]


@pytest.mark.filterwarnings("error::warmrun.sdk.sandbox.IsolationWarning")
def test_a_sandbox_in_a_pod_of_its_own(cluster, workloads):
    runtime = workloads.runtime(capacity={"resources": {"runs": 1}})
    with (
        Client(context=cluster.context, namespace=NAMESPACE) as client,
        Sandbox.create(runtime=runtime, client=client) as sandbox,
    ):
        sandbox.run_code("x = 41")
        assert sandbox.run_code("print(x + 1)").stdout == "42\n"
