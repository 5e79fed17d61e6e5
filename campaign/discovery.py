"""Imports a package whole, so that a new model, timer, action or card needs only its own module."""

from importlib import import_module
from pkgutil import walk_packages
from types import ModuleType


def import_modules(package: str) -> list[ModuleType]:
    modules = walk_packages(import_module(package).__path__, f"{package}.")
    return [import_module(module.name) for module in modules]
