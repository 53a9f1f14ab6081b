"""`.proto` files, their Python stubs by grpcio-tools, and their page."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from grpc_tools import protoc

from codegen.model import Spec
from codegen.naming import snake
from codegen.rendering import API, REFERENCE, Output, render, stamped

# Where protoc believes the files to be, which decides how the stubs import each other.
IMPORT_PATH = "warmrun_api/grpc"


def emit(spec: Spec) -> Iterator[Output]:
    protos = [
        render(
            "package.proto.j2",
            f"generated/proto/{IMPORT_PATH}/{snake(name)}.proto",
            name=name,
            package=package,
            import_path=IMPORT_PATH,
        )
        for name, package in spec.grpc.items()
    ]
    yield from protos
    yield stamped(f"{API}/grpc/__init__.py", '"""Protobuf messages and gRPC stubs."""\n')
    yield from _stubs(protos)
    yield render("docs/grpc.md.j2", f"{REFERENCE}/grpc.md", spec=spec, import_path=IMPORT_PATH)


def _stubs(protos: list[Output]) -> Iterator[Output]:
    plugins = Path(sys.executable).parent
    with tempfile.TemporaryDirectory() as folder:
        package = Path(folder, IMPORT_PATH)
        package.mkdir(parents=True)
        for proto in protos:
            (package / Path(proto.path).name).write_text(proto.text, encoding="utf-8")
        arguments = [
            f"--proto_path={folder}",
            *(f"--{out}_out={folder}" for out in ("python", "grpc_python")),
            *(f"--plugin={plugins}/protoc-gen-{out}" for out in ("mypy", "mypy_grpc")),
            *(f"--{out}_out=quiet:{folder}" for out in ("mypy", "mypy_grpc")),
            *map(str, sorted(package.iterdir())),
        ]
        if protoc.main(["protoc", *arguments]):
            raise SystemExit("protoc refused the generated .proto files")
        for stub in sorted(package.glob("*.py*")):
            yield Output(f"{API}/grpc/{stub.name}", stub.read_text(encoding="utf-8"))
