"""Finding every app's actions. Stored entries name theirs, so all must be loaded before Amend."""

import importlib
import pkgutil
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from django.apps import apps
from django.utils.module_loading import module_has_submodule

# Each `Action`, by the name of its function.
ACTIONS: dict[str, Any] = {}


def load_actions() -> list[ModuleType]:
    """Import each installed app's `actions` module, or every module of its `actions` package."""
    return [module for app in apps.get_app_configs() for module in _load(app.name)]


def _load(app_name: str) -> Iterator[ModuleType]:
    if module_has_submodule(importlib.import_module(app_name), "actions"):
        actions = importlib.import_module(f"{app_name}.actions")
        yield actions
        for found in pkgutil.iter_modules(getattr(actions, "__path__", [])):
            yield importlib.import_module(f"{actions.__name__}.{found.name}")
