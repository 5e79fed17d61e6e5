"""An action offered to the GM, by name and with the values to give it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar
from urllib.parse import urlencode


@dataclass(frozen=True, slots=True)
class Button:
    template: ClassVar[str] = "pieces/button.html"
    label: str
    action: str
    values: str = ""
    opens: bool = False
    key: str = ""
    hint: str = ""
    # "main", "danger", or "on" and "off" for one of a row of options.
    tone: str = ""


def tap(
    label: str,
    action: str,
    values: Mapping[str, object] | None = None,
    *,
    key: str = "",
    hint: str = "",
    tone: str = "",
) -> Button:
    """Runs the action at once."""
    return Button(label, action, urlencode(values or {}, doseq=True), False, key, hint, tone)


def dialog(
    label: str, action: str, values: Mapping[str, object] | None = None, *, key: str = "", tone: str = ""
) -> Button:
    """Opens the action's form, with these values filled in."""
    return replace(tap(label, action, values, key=key, tone=tone), opens=True)
