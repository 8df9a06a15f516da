"""Rewrites WORK/hand.onnx to compute its convolutions in eight bits, as WORK/hand-int8.onnx.

    quantise.py WORK DATA

ONNX Runtime's own quantiser gives a value one scale. This network's channels differ too much to
share 256 steps, so here each has a gain, which is folded into the weights on both sides of it.
The result takes a fourth byte a pixel, and ignores it.
"""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper

from network import PREAMBLE, attributes_of
from scenes import Scenes

CROPS = 600  # on which the ranges are measured
PERCENTILE = 99.5  # of the crops fit in each range
LOWEST_GAIN = 0.5  # a channel that was never seen to fire keeps some room
LANES = 16  # ONNX Runtime's fast depthwise kernel wants a multiple of this many channels


@dataclass
class Code:
    """How a value is held in bytes. Channel c of the real value is (byte - zero) * scale * gains[c]."""

    scale: float
    zero: int
    gains: np.ndarray
    spare: int = 0  # channels of zeros that follow the real ones
    name: str = ""


def calibrate(model: onnx.ModelProto, scenes: Scenes) -> dict[str, Code]:
    """Choose a code for the output of each convolution, ReLU6 and sum, from its range on some crops."""
    nodes = [node for node in model.graph.node if node.op_type in ("Conv", "Clip", "Add")]
    probe = onnx.ModelProto()
    probe.CopyFrom(model)
    probe.graph.output.extend(helper.make_tensor_value_info(node.output[0], onnx.TensorProto.FLOAT, None) for node in nodes)
    session = onnxruntime.InferenceSession(probe.SerializeToString())
    runs = (session.run([node.output[0] for node in nodes], {"input": scenes.crop()[0][None]}) for _ in range(CROPS))
    extremes = [[(value.min((0, 2, 3)), value.max((0, 2, 3))) for value in run] for run in runs]
    codes = {}
    for node, seen in zip(nodes, zip(*extremes, strict=True), strict=True):
        lows, highs = np.moveaxis(np.array(seen), 1, 0)
        if node.op_type == "Clip":
            gains = np.percentile(highs, PERCENTILE, 0).clip(LOWEST_GAIN)
            codes[node.output[0]] = Code(1 / 255, 0, gains, -len(gains) % LANES)
        else:
            low, high = np.percentile(-lows.min(1), PERCENTILE), np.percentile(highs.max(1), PERCENTILE)
            codes[node.output[0]] = Code((low + high) / 255, round(255 * low / (low + high)), np.ones(highs.shape[1]))
    return codes


class Quantiser:
    def __init__(self, model: onnx.ModelProto, codes: dict[str, Code]) -> None:
        self.model, self.codes = model, codes
        self.constants = {t.name: numpy_helper.to_array(t) for t in model.graph.initializer}
        self.graph = helper.make_graph([], "handplay", model.graph.input, model.graph.output)
        self.graph.input[0].type.tensor_type.shape.dim[3].dim_value = 4

    def run(self) -> onnx.ModelProto:
        nodes = []
        for node in self.model.graph.node:
            if node.op_type == "Cast" and node.input[0] in self.constants:
                self.constants[node.output[0]] = self.constants[node.input[0]].astype(np.float32)
            else:
                nodes.append(node)
        # The graph opens by transposing, casting and scaling its bytes, which are a code already.
        self.graph.node.append(nodes[0])
        self.codes[nodes[PREAMBLE - 1].output[0]] = Code(1 / 255, 0, np.ones(3), 1, nodes[0].output[0])
        clipped = {node.input[0]: node.output[0] for node in nodes if node.op_type == "Clip"}  # bytes saturate
        for node in nodes[PREAMBLE:]:
            output = clipped.get(node.output[0], node.output[0])
            if node.op_type == "Conv":
                self.codes[output].name = self._convolve(node, self.codes[node.input[0]], self.codes[output])
            elif node.op_type == "Add":
                first, second, total = (self._operand(self.codes[name]) for name in [*node.input, output])
                self.codes[output].name = self._add("QLinearAdd", *first, *second, *total[1:], domain="com.microsoft")
            elif node.op_type != "Clip":
                self.graph.node.append(helper.make_node(node.op_type, [self._float(name) for name in node.input], node.output, **attributes_of(node)))
        opsets = [*self.model.opset_import, helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(self.graph, opset_imports=opsets, ir_version=self.model.ir_version)

    def _add(self, op: str, *inputs: str, **attributes: Any) -> str:
        name = f"q{len(self.graph.node)}"
        self.graph.node.append(helper.make_node(op, inputs, [name], **attributes))
        return name

    def _constant(self, values: Any, dtype: Any) -> str:
        name = f"k{len(self.graph.initializer)}"
        self.graph.initializer.append(numpy_helper.from_array(np.asarray(values, dtype), name))
        return name

    def _operand(self, code: Code) -> list[str]:
        return [code.name, self._constant(code.scale, np.float32), self._constant(code.zero, np.uint8)]

    def _float(self, name: str) -> str:
        if code := self.codes.get(name):
            return self._add("Mul", self._add("DequantizeLinear", *self._operand(code)), self._constant(code.gains[:, None, None], np.float32))
        return self._constant(self.constants[name], self.constants[name].dtype) if name in self.constants else name

    def _convolve(self, node: onnx.NodeProto, before: Code, after: Code) -> str:
        attributes = attributes_of(node)
        depthwise = attributes["group"] > 1
        filters = self.constants[node.input[1]] / after.gains[:, None, None, None]
        filters = filters * (before.gains[:, None, None, None] if depthwise else before.gains[:, None, None])
        filters = np.pad(filters, [(0, after.spare), (0, 0 if depthwise else before.spare), (0, 0), (0, 0)])
        biases = np.pad(self.constants[node.input[2]] / after.gains, (0, after.spare))
        peaks = np.maximum(abs(filters).max((1, 2, 3)), abs(biases) / before.scale / 2**23)  # a bias must fit 32 bits
        if depthwise:
            attributes["group"] = len(filters)
        else:  # without VNNI, x86 adds the products of each pair of channels in sixteen bits
            peaks = np.maximum(peaks, abs(filters[:, ::2] + filters[:, 1::2]).max((1, 2, 3)))
        scales = peaks.clip(1e-12) / 127
        return self._add(
            "QLinearConv",
            *self._operand(before),
            self._constant((filters / scales[:, None, None, None]).round(), np.int8),
            self._constant(scales, np.float32),
            self._constant(0, np.int8),
            *self._operand(after)[1:],
            self._constant((biases / scales / before.scale).round(), np.int32),
            **attributes,
        )


def main() -> None:
    work, data = map(Path, sys.argv[1:])
    model = onnx.load(work / "hand.onnx")
    codes = calibrate(model, Scenes(work, data, 0.1, np.random.default_rng(3)))
    onnx.save(Quantiser(model, codes).run(), work / "hand-int8.onnx")


if __name__ == "__main__":
    main()
