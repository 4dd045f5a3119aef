"""A spec and a case for tensors that a caller hands over, with no file behind either."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from opcheck.api.pair import Pair
from opcheck.cases.case import Case, InputInfo, OutputConstraint
from opcheck.formats.model import validate
from opcheck.spec.function_ref import FunctionRef
from opcheck.spec.spec import Spec
from opcheck.spec.tolerance import Rule
from opcheck.tensors.dtypes import FLOATS, name_of
from opcheck.tensors.ragged import Array
from opcheck.tensors.view import View


@dataclass(frozen=True)
class _LiveFunction(FunctionRef):
    live: Callable[..., Any] = field(kw_only=True)

    def __str__(self) -> str:
        return self.function

    def load(self) -> Callable[..., Any]:
        return self.live


def given_case(
    pair: Pair,
    op: str,
    name: str,
    inputs: Mapping[str, Array],
    outputs: Mapping[str, str],
    dtype: str,
    grad: tuple[str, ...],
    views: Mapping[str, View],
) -> Case:
    """`outputs` holds the dtype of each."""

    def fixed(own: str) -> str | None:
        return None if own == dtype and own in FLOATS else own

    dtypes = {key: fixed(name_of(values.dtype)) for key, values in inputs.items()}
    spec = validate(
        Spec,
        {
            "op": op,
            "reference": {"torch": pair.name} if pair.in_torch else pair.name,
            "inputs": {key: {"dtype": own} for key, own in dtypes.items()},
            "outputs": {key: {"dtype": fixed(own)} for key, own in outputs.items()},
            "dtypes": [dtype],
        },
    )
    spec._path = Path()
    spec._code[pair.name] = _LiveFunction("", pair.name, live=pair.reference)
    infos = {
        key: InputInfo(x.shape, (), dtypes[key], spec.inputs[key], x, (), False, views.get(key))
        for key, x in inputs.items()
    }
    return Case(
        spec=spec,
        name=name,
        attrs={},
        sizes={},
        input_infos=infos,
        counts={},
        constraints={key: [OutputConstraint(None, None, None)] for key in outputs},
        batch=None,
        grad=grad,
        grad_outputs=tuple(outputs),
        dtypes=(dtype,),
        rules=dict.fromkeys(FLOATS, Rule()),
        tags=(),
        raises=False,
        answer=None,
        layouts=dict(views),
    )
