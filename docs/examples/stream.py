"""Sends JPEG files to handplay as a camera's frames, and prints the gestures in them.

pip install websockets
python stream.py "ws://127.0.0.1:8080/v1/stream?game=rps" frames/*.jpg
"""

import json
import struct
import sys
import time
from pathlib import Path

from websockets.sync.client import connect

FRAME = 1  # the first byte of a binary message
FRAMES_A_SECOND = 15

with connect(sys.argv[1]) as socket:
    for number, path in enumerate(sys.argv[2:]):
        milliseconds = 1000 * number / FRAMES_A_SECOND
        socket.send(struct.pack(">Bd", FRAME, milliseconds) + Path(path).read_bytes())
        time.sleep(1 / FRAMES_A_SECOND)
        # The server drops frames that come faster than it reads, so wait for this one's reading.
        while (event := json.loads(socket.recv()))["type"] != "reading":
            if event["type"] == "error":
                sys.exit(event["error"]["message"])
            gesture = event["gesture"]
            print(gesture["label"], "ends" if "end" in gesture else "begins")
