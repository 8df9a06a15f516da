"""Makes a network's file smaller. ONNX Runtime widens the weights again as it loads them.

pack.py NETWORK OUT
"""

import sys
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from network import load

HALF_FROM, BYTE_FROM = 64, 16000  # weights in a tensor; the few in small ones matter most


def peaks(filters: np.ndarray) -> np.ndarray:
    return abs(filters).max(tuple(range(1, filters.ndim)), keepdims=True).clip(1e-12)


def main() -> None:
    model = load(Path(sys.argv[1]))
    graph, nodes = model.graph, []
    is_quantised = any(node.op_type == "QLinearConv" for node in graph.node)  # then rounding its last layers adds little
    for tensor in list(graph.initializer):
        name, weights = tensor.name, numpy_helper.to_array(tensor)
        is_scale = is_quantised and weights.squeeze().ndim == 1  # weights are trained in 16 bits, but scales need 32
        if tensor.data_type != TensorProto.FLOAT or weights.size < HALF_FROM or is_scale:
            continue
        if weights.size >= BYTE_FROM and (weights.ndim == 4 or is_quantised):
            # Channels differ greatly in size, so each input and each output has a scale.
            inputs = np.sqrt(np.square(weights / peaks(weights)).mean((0, *range(2, weights.ndim)), keepdims=True)).clip(1e-6)
            outputs = peaks(weights / inputs) / 127
            tensor.CopyFrom(numpy_helper.from_array((weights / inputs / outputs).round().astype(np.int8), f"{name}_packed"))
            graph.initializer.extend([numpy_helper.from_array(inputs, f"{name}_inputs"), numpy_helper.from_array(outputs, f"{name}_outputs")])
            nodes.append(helper.make_node("Cast", [tensor.name], [f"{name}_steps"], to=TensorProto.FLOAT))
            nodes.append(helper.make_node("Mul", [f"{name}_inputs", f"{name}_outputs"], [f"{name}_scales"]))
            nodes.append(helper.make_node("Mul", [f"{name}_steps", f"{name}_scales"], [name]))
        else:
            tensor.CopyFrom(numpy_helper.from_array(weights.astype(np.float16), f"{name}_packed"))
            nodes.append(helper.make_node("Cast", [tensor.name], [name], to=TensorProto.FLOAT))
    nodes += graph.node
    del graph.node[:]
    graph.node.extend(nodes)
    onnx.save(model, sys.argv[2])


if __name__ == "__main__":
    main()
