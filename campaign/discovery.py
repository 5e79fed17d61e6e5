"""Imports a package whole, so that a new model, timer, action or card needs only its own module."""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType


def import_modules(package: str) -> list[ModuleType]:
    modules = iter_modules(import_module(package).__path__)
    return [import_module(f"{package}.{module.name}") for module in modules]
