"""Settings as JSON. A setting that the file leaves out keeps its default."""

import json
from dataclasses import asdict, is_dataclass
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from goanalysis.model.errors import InputError
from goanalysis.model.settings import Settings

MAX_BYTES = 2**22


def write_settings(settings: Settings) -> str:
    return json.dumps(asdict(settings), indent=2) + "\n"


def read_settings(text: str | bytes) -> Settings:
    try:
        stored = json.loads(text[:MAX_BYTES])
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"The settings are not valid JSON ({error}). Save them again from the dashboard."
        ) from error
    return _checked(stored, Settings, "settings")


def _checked(value: Any, kind: Any, name: str) -> Any:
    if is_dataclass(kind) and isinstance(value, dict):
        fields = get_type_hints(kind)
        if unknown := sorted(set(value) - set(fields)):
            raise InputError(f"{name} has no entry {unknown[0]!r}. It has {', '.join(fields)}.")
        values = {key: _checked(item, fields[key], f"{name}.{key}") for key, item in value.items()}
        return kind(**values)  # type: ignore[operator]
    for option in get_args(kind) if get_origin(kind) in (Union, UnionType) else [kind]:
        if get_origin(option) is tuple and isinstance(value, list):
            return tuple(_checked(item, get_args(option)[0], name) for item in value)
        if type(value) is option or (get_origin(option) is Literal and value in get_args(option)):
            return value
    raise InputError(f"{name} cannot be {json.dumps(value)[:60]}.")
