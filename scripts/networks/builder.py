"""Writes a new network as an ONNX graph."""

from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

HIDDEN_RATE = 0.12  # what the size of a new layer's weights counts as in training. They must change more than trained ones


class Builder:
    """Each method adds to the graph, and returns the name of the result. The input is a square of RGB bytes."""

    def __init__(self, side: int) -> None:
        self.graph = helper.make_graph([], "handplay", [helper.make_tensor_value_info("input", TensorProto.UINT8, [1, side, side, 3])], [])
        self.rates: dict[str, float] = {}
        self.rng = np.random.default_rng(0)
        planes = self.node("Cast", self.node("Transpose", "input", perm=[0, 3, 1, 2]), to=TensorProto.FLOAT)
        self.pixels = self.node("Mul", planes, self.constant(1 / 255))

    def node(self, op: str, *inputs: str, **attributes: Any) -> str:
        self.graph.node.append(helper.make_node(op, inputs, [name := f"n{len(self.graph.node)}"], **attributes))
        return name

    def constant(self, values: Any, dtype: Any = np.float32) -> str:
        self.graph.initializer.append(numpy_helper.from_array(np.asarray(values, dtype), name := f"c{len(self.graph.initializer)}"))
        return name

    def conv(self, x: str, filters: np.ndarray, biases: np.ndarray, stride: int = 1, groups: int = 1) -> str:
        pads = [filters.shape[-1] // 2] * 4
        return self.node("Conv", x, self.constant(filters), self.constant(biases), strides=[stride] * 2, group=groups, pads=pads)

    def new(self, x: str, shape: tuple[int, int, int], gain: float = 1, biases: Any = 0, rate: float = HIDDEN_RATE, stride: int = 1) -> str:
        """Add a convolution with random weights. The shape is its inputs, outputs and kernel size."""
        inputs, outputs, kernel = shape
        x = self.conv(x, self.rng.normal(0, gain / kernel / inputs**0.5, (outputs, inputs, kernel, kernel)), np.zeros(outputs) + biases, stride)
        self.rates[self.graph.node[-1].input[1]] = rate
        return x

    def model(self, outputs: dict[str, list[int]]) -> onnx.ModelProto:
        """Finish the graph, given the shape of each output."""
        self.graph.output.extend(helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name, shape in outputs.items())
        return helper.make_model(self.graph, opset_imports=[helper.make_opsetid("", 16)], ir_version=8)
