"""Prints what LiteRT makes of a fixed picture, for the test that the converted networks agree with it.

    python litert.py .build/tflite > models/testdata/litert.json
"""

import json
import sys
from pathlib import Path

import numpy as np
from ai_edge_litert.interpreter import Interpreter

KEPT = 64  # values of each output, evenly spaced


def outputs(model: bytes) -> list[list[float]]:
    interpreter = Interpreter(model_content=model)
    interpreter.allocate_tensors()
    port = interpreter.get_input_details()[0]
    y, x, channel = np.indices(port["shape"][1:])
    picture = ((x * (channel + 1) + y * y // 64) % 256 / 255).astype(np.float32)
    interpreter.set_tensor(port["index"], picture[np.newaxis])
    interpreter.invoke()
    flat = [interpreter.get_tensor(o["index"]).ravel() for o in interpreter.get_output_details()]
    return [[round(float(v), 5) for v in values[:: max(len(values) // KEPT, 1)]] for values in flat]


def main(folder: Path) -> None:
    networks = {
        "palm": (folder / "hands_solution_packed_assets.data").read_bytes()[2341291:4326731],
        "hand": (folder / "hand_landmark_full.tflite").read_bytes(),
    }
    print(json.dumps({name: outputs(model) for name, model in networks.items()}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
