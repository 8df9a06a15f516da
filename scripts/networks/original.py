"""Converts MediaPipe's two hand networks, which are the teachers and the starting point, into WORK/original.

original.py WORK HANDPLAY TFLITE-FOLDER
"""

import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper

SOURCES = {
    "palm": ("hands_solution_packed_assets.data", slice(2341291, 4326731)),  # the lite one
    "hand": ("hand_landmark_full.tflite", slice(None)),
}


def take_bytes(graph: onnx.GraphProto) -> None:
    """Change a graph that opens by transposing numbers from 0 to 1, so that it takes bytes."""
    graph.input[0].type.tensor_type.elem_type = onnx.TensorProto.UINT8
    scaled, graph.node[0].output[0] = graph.node[0].output[0], "bytes"
    graph.initializer.append(numpy_helper.from_array(np.array(1 / 255, np.float32), "byte_scale"))
    graph.node.insert(1, helper.make_node("Cast", ["bytes"], ["levels"], to=onnx.TensorProto.FLOAT))
    graph.node.insert(2, helper.make_node("Mul", ["levels", "byte_scale"], [scaled]))


def main() -> None:
    work, handplay, packages = map(Path, sys.argv[1:])
    (work / "original").mkdir(exist_ok=True)
    for name, (file, part) in SOURCES.items():
        tflite, converted = (work / "original" / (name + suffix) for suffix in (".tflite", ".onnx"))
        tflite.write_bytes((packages / file).read_bytes()[part])
        subprocess.run([handplay, "models", "import", tflite, converted], check=True)
        model = onnx.load(converted)
        take_bytes(model.graph)
        onnx.save(model, converted)


if __name__ == "__main__":
    main()
