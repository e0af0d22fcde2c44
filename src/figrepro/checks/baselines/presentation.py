"""How a Scene looks, as named settings that can be stored and compared."""

from typing import Any, TypeAlias

import numpy as np

from figrepro.scene.text import Markup, escaped, from_spec

# Thing, then setting, then value: `{"x axis": {"label": "Steps"}}`.
Settings: TypeAlias = dict[str, dict[str, Any]]
# A fingerprint of where a mark lies, for changes that move it but no number, such as stacking.
SHAPE = "shape"


def as_json(value: Any) -> Any:
    """The form that a value has after being stored, so that a fresh Scene compares with a stored one."""
    if isinstance(value, dict):
        return {str(key): as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    if isinstance(value, str) and not isinstance(value, Markup) and isinstance(from_spec(value), Markup):
        return escaped(value)  # Or it would be stored like the math that it is not.
    return value.item() if isinstance(value, np.generic) else value
