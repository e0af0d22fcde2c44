"""The JSON Schema of a spec, for editors."""

from collections.abc import Mapping
from typing import Any

from pydantic.json_schema import models_json_schema

from figrepro.spec.options import Options


def schema_of(kinds: Mapping[str, type[Options]]) -> dict[str, Any]:
    references, definitions = models_json_schema([(model, "validation") for model in kinds.values()])
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "figrepro spec",
        "type": "object",
        "required": ["kind"],
        "properties": {"kind": {"enum": list(kinds)}},
        # Conditions rather than alternatives, so that an editor completes the keys of the chosen kind only.
        "allOf": [
            {
                "if": {"properties": {"kind": {"const": name}}, "required": ["kind"]},
                "then": references[model, "validation"],
            }
            for name, model in kinds.items()
        ],
        **definitions,
    }
