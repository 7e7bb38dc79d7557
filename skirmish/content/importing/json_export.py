"""Checking another program's JSON against a model of it."""

from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from skirmish.content.problems import BadFile, Problem

T = TypeVar("T", bound=BaseModel)


def parsed(model: type[T], text: str, path: Path, advice: str) -> T:
    """Raises BadFile with the first fault, and then the advice."""
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        counted_from_1 = [key + 1 if isinstance(key, int) else key for key in first["loc"]]
        place = ", ".join(str(key) for key in counted_from_1)
        raise BadFile(path, Problem(place, f"{first['msg']}. {advice}")) from None
