"""Imports run one way."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
# What each layer may import from the project, besides itself and `rules`.
BELOW = {
    "rules": (),
    "campaign.models": ("campaign.discovery",),
    "campaign.play": ("campaign.discovery", "campaign.models"),
    "campaign.screens": ("campaign.discovery", "campaign.models", "campaign.play"),
    "campaign.actions": ("campaign.discovery", "campaign.models", "campaign.play"),
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", BELOW)
def test_a_layer_imports_only_what_is_below_it(layer):
    files = list((ROOT / layer.replace(".", "/")).rglob("*.py"))
    allowed = (layer, *BELOW[layer])

    upward = [
        (file.name, name)
        for file in files
        for name in imports(file)
        if name.startswith("campaign") and not name.startswith(allowed)
    ]

    assert files
    assert upward == []


def test_the_rules_are_a_library_that_needs_no_django():
    script = """
import importlib, pkgutil, sys
for package in ("rules.adventuring", "rules.simple", "rules.exchange"):
    for module in pkgutil.iter_modules(importlib.import_module(package).__path__):
        importlib.import_module(f"{package}.{module.name}")
print("django" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)

    assert done.stdout.strip() == "False", done.stderr
