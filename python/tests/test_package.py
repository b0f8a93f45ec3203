"""What the wheel holds, and what the guide says of it."""

import ast
import importlib.metadata
import re
from pathlib import Path

import gjcheck
import gjcheck.sklearn
from gjcheck import _native

ROOT = Path(__file__).parents[2]


def test_one_wheel_serves_every_python():
    assert "Tag: cp311-abi3-" in importlib.metadata.distribution("gjcheck").read_text("WHEEL")
    assert gjcheck.__version__ == importlib.metadata.version("gjcheck")


def test_the_types_are_installed_and_cover_the_native_module():
    folder = Path(gjcheck.__file__).parent
    assert (folder / "py.typed").exists()
    stub = ast.parse((folder / "_native.pyi").read_text())
    declared = {node.name for node in stub.body if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    assert declared | {"VERSION"} == set(_native.__all__)


def test_every_public_name_has_a_docstring():
    public = [getattr(module, name) for module in (gjcheck, gjcheck.sklearn) for name in module.__all__]
    assert [item for item in public if callable(item) and (item.__doc__ or "None").startswith("None")] == []


def test_the_guide_runs(tmp_path, monkeypatch):
    code = "\n".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs/guide/python.md").read_text(), re.S))
    assert "gjcheck.analyze" in code
    monkeypatch.chdir(tmp_path)
    exec(code, {})
