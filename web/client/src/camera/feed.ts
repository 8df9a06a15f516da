import { effect } from "@preact/signals";
import { FRAME } from "../net/protocol";
import type { Socket } from "../net/socket";
import { cameraStream } from "./camera";
import { capture } from "./capture";

/** Frames a second while the moment of a move matters. */
export const FULL_RATE = 30;
/** Frames a second at other times: enough to follow a hand and read what it holds. */
export const IDLE_RATE = 15;

/** Sends the camera's frames to be recognised, whenever it is on, until the returned function is called. */
export function sendFrames(socket: Socket, rate: () => number): () => void {
  return effect(() => {
    const stream = cameraStream();
    if (!stream) return;
    return capture(stream, {
      size: 640,
      quality: 0.75,
      rate: () => (socket.clear ? rate() : 0),
      deliver: (jpeg, time) => socket.sendPicture(FRAME, jpeg, time),
    });
  });
}
