"""A JSON Schema for editors, generated from the model that loads a kind of file."""

import ast
import inspect
import json
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from typing import Any, get_args

from pydantic import AliasChoices, BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from opcheck.formats.fields import Pair
from opcheck.formats.model import FileModel

_SAMPLES = {"null": None, "integer": 1, "string": "text", "array": [1]}


def json_schema(model: type[BaseModel], title: str) -> str:
    schema = model.model_json_schema(schema_generator=_Generator)
    schema.pop("description", None)
    # What a file lacks may come from those that it extends.
    if inherited := [key for key in schema["required"] if key != "op"]:
        schema |= {"required": ["op"], "if": {"required": ["extends"]}}
        schema["else"] = {"required": inherited}
    head = {"$schema": _Generator.schema_dialect, "title": title}
    return json.dumps(head | {k: v for k, v in schema.items() if k not in head}, indent=2) + "\n"


class _Generator(GenerateJsonSchema):
    """Adds what pydantic cannot see: shorthands, other names for a key, and docstrings."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def function_before_schema(self, schema: Any) -> JsonSchemaValue:
        longhand = super().function_before_schema(schema)
        shorthands = list(_shorthands(schema["function"]["function"], longhand))
        return {"anyOf": [longhand, *shorthands]} if shorthands else longhand

    def function_after_schema(self, schema: Any) -> JsonSchemaValue:
        is_pair = schema["function"]["function"] is get_args(Pair)[1].func
        return super().function_after_schema(schema) | (
            {"minItems": 2, "maxItems": 2} if is_pair else {}
        )

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        found, model = super().model_schema(schema), schema["cls"]
        properties = found["properties"]
        for name, field in model.model_fields.items():
            described = properties[field.alias or name]
            if described.get("default") is None:
                described.pop("default", None)
            if text := _docstrings(model).get(name):
                described["description"] = text
            if isinstance(field.validation_alias, AliasChoices):
                properties |= dict.fromkeys(field.validation_alias.choices, described)
        return found


def _shorthands(rewrite: Callable[[Any], Any], longhand: JsonSchemaValue) -> Iterator[Any]:
    """Asks the validator itself which kinds of value it rewrites, so that the two cannot part."""
    for kind, sample in _SAMPLES.items():
        try:
            rewritten = rewrite(sample)
        except ValueError:
            continue
        if rewritten == [sample]:
            yield longhand["items"]
        elif rewritten != sample:
            yield {"type": kind}


@cache
def _docstrings(model: type[BaseModel]) -> dict[str, str]:
    """Of its attributes. Pydantic can collect them, but only at a cost to every start-up."""
    found = {}
    for owner in (each for each in reversed(model.__mro__) if issubclass(each, FileModel)):
        definition: Any = ast.parse(inspect.getsource(owner)).body[0]
        for pair in pairwise(definition.body):
            match pair:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    found[name] = " ".join(text.split())
    return found
