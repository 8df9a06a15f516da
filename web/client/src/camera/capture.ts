// Turns a camera's stream into frames, each with the time at which it was captured.

export type Capture = {
  /** The longer side of a frame, in pixels. */
  size: number;
  /** Frames a second wanted at this moment. At 0 nothing is captured. */
  rate(): number;
  /** Takes a frame, which is soon drawn over. `time` is on the clock of performance.now(). */
  deliver(frame: CanvasRenderingContext2D, time: number): void;
};

// Cameras do not keep exact time, so a frame that is this many milliseconds early is still taken.
const EARLY = 8;
const POLL = 1000 / 30;
const SILENCE = 500;

/** Captures until the returned function is called. A frame that comes during encoding is dropped. */
export function capture(stream: MediaStream, want: Capture): () => void {
  const video = document.createElement("video");
  Object.assign(video, { srcObject: stream, muted: true, playsInline: true });
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
  let stopped = false;
  let last = Number.NEGATIVE_INFINITY;

  function take(time: number): void {
    const rate = want.rate();
    if (!context || !video.videoWidth || rate <= 0 || time - last < 1000 / rate - EARLY) return;
    last = time;
    const scale = Math.min(1, want.size / Math.max(video.videoWidth, video.videoHeight));
    const [width, height] = [Math.round(video.videoWidth * scale), Math.round(video.videoHeight * scale)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.drawImage(video, 0, 0, width, height);
    want.deliver(context, time);
  }

  // WebKit may not call back for a video that is not on the page, so it is polled while no call comes.
  let calledAt = Number.NEGATIVE_INFINITY;
  const poll = setInterval(() => performance.now() - calledAt > SILENCE && take(performance.now()), POLL);
  function next(): void {
    video.requestVideoFrameCallback?.((now, frame) => {
      if (stopped) return;
      calledAt = performance.now();
      next();
      take(frame.captureTime ?? now);
    });
  }

  video.play().catch(() => undefined); // refused only when stopped before it began
  next();
  return () => {
    stopped = true;
    clearInterval(poll);
    video.srcObject = null;
  };
}

/** Encodes a frame, with a quality from 0 to 1. */
export function toJPEG({ canvas }: CanvasRenderingContext2D, quality: number): Uint8Array<ArrayBuffer> {
  // toBlob waits for the page to be idle, which can take seconds during an animation.
  const url = canvas.toDataURL("image/jpeg", quality);
  const text = atob(url.slice(url.indexOf(",") + 1));
  const jpeg = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) jpeg[i] = text.charCodeAt(i);
  return jpeg;
}
