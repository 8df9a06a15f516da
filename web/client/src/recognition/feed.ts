// Gives a socket what the server needs of a camera: observations that are made here, or the frames themselves.
import { capture, toJPEG } from "../camera/capture";
import type { Socket } from "../net/socket";
import { FRAME, type Hand, OBSERVED } from "../net/wire";
import type { Perceiver } from "./perceiver";

/** Frames a second while the moment of a move matters. */
export const FULL_RATE = 30;
/** Frames a second at other times: enough to follow a hand and read what it holds. */
export const IDLE_RATE = 15;

type Options = {
  perceiver: Perceiver;
  /** Where the next frame is to be perceived. With no answer it is skipped. */
  where(): "browser" | "server" | undefined;
  rate(): number;
  /** Called with each frame that is used. */
  onFrame?(picture: HTMLCanvasElement, time: number): void;
  /** Called with the hands that the browser found in one. */
  onHands(hands: Hand[], time: number): void;
};

/** Feeds the socket until the returned function is called. */
export function feed(
  stream: MediaStream,
  socket: Socket,
  { perceiver, where, rate, onFrame, onHands }: Options,
): () => void {
  let stopped = false;
  const stop = capture(stream, {
    size: 640,
    rate: () => (socket.clear && (where() === "server" || (where() === "browser" && perceiver.idle)) ? rate() : 0),
    deliver: async (context, time) => {
      onFrame?.(context.canvas, time);
      if (where() === "server") return socket.sendBinary(FRAME, toJPEG(context, 0.75), time);
      const { data: pixels, width, height } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
      const answer = await perceiver.observe({ pixels, width, height, time, fullRate: rate() > IDLE_RATE });
      if (!answer || stopped) return;
      socket.sendBinary(OBSERVED, answer.observation, time);
      onHands(answer.hands, time);
    },
  });
  return () => {
    stopped = true;
    stop();
  };
}
