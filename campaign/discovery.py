"""Imports a package whole, so that a new model, timer, action or card needs only its own module."""

from importlib import import_module
from pkgutil import iter_modules


def import_modules(package: str) -> None:
    for module in iter_modules(import_module(package).__path__):
        import_module(f"{package}.{module.name}")
