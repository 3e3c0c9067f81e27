"""Arrays in, and arrays or PyTorch tensors out. PyTorch is used only if the caller has."""

import functools
import sys
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from gromlet._values import Floats


def tensor_among(*values: Any) -> Any:
    """The first of them that is a tensor, or None."""
    if (torch := sys.modules.get("torch")) is not None:
        for value in values:
            if isinstance(value, torch.Tensor):
                return value
    return None


def numbers(value: Any) -> Floats:
    if type(value) is not np.ndarray and tensor_among(value) is not None:
        if value.device.type != "cpu":
            raise ValueError(f"tensors must be on the CPU, not on {value.device}")
        value = value.detach().double().numpy()
    return np.asarray(value, dtype=float)


def matrix(value: Any, name: str) -> Floats:
    array = numbers(value)
    if array.ndim != 2:
        raise ValueError(f"{name} must be a matrix, but has the shape {array.shape}")
    return array


def masses(value: Any, count: int) -> Floats:
    """None and [] are uniform."""
    return _uniform(count).copy() if value is None or len(value) == 0 else numbers(value)


@functools.lru_cache(maxsize=256)
def _uniform(count: int) -> Floats:
    return np.full(count, 1 / max(count, 1))


def like(result: Any, *given: Any) -> Any:
    """`result` as a tensor if one was given, and else in float32 if the first array was."""
    if (tensor := tensor_among(*given)) is not None:
        dtype = tensor.dtype if tensor.is_floating_point() else None
        return sys.modules["torch"].as_tensor(result, dtype=dtype)
    return np.float32(result) if getattr(given[0], "dtype", None) == np.float32 else result


def differentiable(
    value: float, inputs: Sequence[Any], gradients: Callable[[], Sequence[Any]]
) -> Any:
    """`value` like the `inputs`. As a tensor, it has those gradients for them."""
    result = like(value, *inputs)
    if tensor_among(result) is None:
        return result
    wanted = [getattr(each, "requires_grad", False) for each in inputs]
    if any(wanted) and sys.modules["torch"].is_grad_enabled():
        for tensor, is_wanted, gradient in zip(inputs, wanted, gradients(), strict=True):
            if is_wanted:
                # This adds 0, with the right derivative.
                result = result + ((tensor - tensor.detach()) * like(gradient, tensor)).sum()
    return result
