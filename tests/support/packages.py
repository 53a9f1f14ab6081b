"""Python packages that install with no index."""

import base64
import hashlib
import zipfile

# A build backend that lives in the project, and packs the modules beside it.
BACKEND = """
import pathlib, tomllib, zipfile

def build_wheel(folder, config_settings=None, metadata_directory=None):
    project = tomllib.loads(pathlib.Path("pyproject.toml").read_text())["project"]
    name = project["name"]
    needs = "".join(f"Requires-Dist: {each}\\n" for each in project.get("dependencies", []))
    with zipfile.ZipFile(f"{folder}/{name}-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name}.py", pathlib.Path(f"{name}.py").read_text())
        info = f"{name}-1.dist-info"
        metadata = f"Metadata-Version: 2.1\\nName: {name}\\nVersion: 1\\n{needs}"
        wheel.writestr(f"{info}/METADATA", metadata)
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr(f"{info}/RECORD", "")
    return f"{name}-1-py3-none-any.whl"
"""


def project(*dependencies, name="app", more=""):
    return (
        f'[project]\nname = "{name}"\nversion = "1"\ndependencies = {list(dependencies)}\n{more}\n'
    )


def package(folder, code, *dependencies, name="greeting", more=""):
    """The files of a project with one module."""
    build = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
    return {
        f"{folder}/pyproject.toml": project(*dependencies, name=name, more=more) + build,
        f"{folder}/backend.py": BACKEND,
        f"{folder}/{name}.py": code,
    }


def build_wheel(folder, version, code=None, name="greeting"):
    folder.mkdir(exist_ok=True)
    info, file = f"{name}-{version}.dist-info", folder / f"{name}-{version}-py3-none-any.whl"
    code = code or f"VERSION = {version}\ndef main(): print(VERSION)"
    digest = base64.urlsafe_b64encode(hashlib.sha256(code.encode()).digest()).decode().rstrip("=")
    files = {
        f"{name}.py": code,
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/entry_points.txt": f"[console_scripts]\n{name} = {name}:main\n",
        f"{info}/RECORD": f"{name}.py,sha256={digest},{len(code)}\n",
    }
    with zipfile.ZipFile(file, "w") as wheel:
        for path, text in files.items():
            wheel.writestr(path, text)
    return file


def only_index(folder, monkeypatch):
    """Makes versions 1 and 2 of `greeting` all that uv can find."""
    for version in (1, 2):
        build_wheel(folder / "wheels", version)
    config = folder / "uv.toml"
    config.write_text(f'no-index = true\nfind-links = ["{folder / "wheels"}"]')
    monkeypatch.setenv("UV_CONFIG_FILE", str(config))
    monkeypatch.setenv("UV_COMPILE_BYTECODE", "false")  # It starts an interpreter for each core.
    return folder / "wheels"
