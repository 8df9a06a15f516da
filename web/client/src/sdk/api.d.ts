/** A gesture that held steady, a blink or a slap. Times are in milliseconds, on the clock of performance.now(). */
export type Gesture = {
  label: string;
  start: number;
  /** Only once it has ended. */
  end?: number;
  /** Of two players, 0 for the one on the left of the unmirrored picture. */
  player?: number;
};

/** What one frame shows. */
export type Reading = {
  time: number;
  /** "none" comes with a reason. */
  label: string;
  score: number;
  reason?: string;
  /** Each has 21 joints, as x and y from 0 to 1 across the unmirrored picture. */
  hands: { id: number; label?: string; side: string; landmarks: [number, number][] }[];
};

export type WatchOptions = {
  /** Limits the labels to those of a game, such as "rps". By default any gesture is read. */
  game?: string;
  /** With "browser", the default, no picture leaves the device. */
  where?: "browser" | "server";
  /** The address of handplay. By default it is the one that this module was loaded from. */
  server?: string;
  /** The name of a model that the server has. By default it is the one in use. */
  model?: string;
  players?: 1 | 2;
  /** A picture to read in place of the camera's. It is left running by stop. */
  stream?: MediaStream;
  /** Called once as each gesture begins. */
  onGesture?(gesture: Gesture): void;
  onGestureEnd?(gesture: Gesture): void;
  onReading?(reading: Reading): void;
  /** Called with the share of the networks that has been downloaded, from 0 to 1. */
  onProgress?(share: number): void;
  /** Called with what goes wrong after watch has resolved. By default it is reported as uncaught. */
  onError?(error: Error): void;
};

export type Watcher = {
  /** The picture, to show in a video element. */
  stream: MediaStream;
  stop(): void;
};

/** Opens the camera, and resolves once gestures are being read. A lost connection comes back by itself. */
export function watch(options?: WatchOptions): Promise<Watcher>;
