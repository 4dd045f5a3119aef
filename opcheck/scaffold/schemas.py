"""The JSON Schemas of spec and case files."""

from pydantic import BaseModel

from opcheck.cases.raw_case import CaseFile
from opcheck.formats.json_schema import json_schema
from opcheck.spec.spec import Spec

MODELS: dict[str, type[BaseModel]] = {"spec": Spec, "case": CaseFile}


def schema_text(kind: str) -> str:
    return json_schema(MODELS[kind], f"opcheck {kind} file")
