"""Input that can be read once the user has made a choice."""

from collections.abc import Mapping
from typing import Any

from goanalysis.model.errors import InputError


class Question(InputError):
    """Load again with the field `option` of `Reading` set to one of the keys of `choices`."""

    def __init__(self, message: str, option: str, choices: Mapping[Any, str]) -> None:
        super().__init__(message)
        self.option = option
        self.choices = choices
