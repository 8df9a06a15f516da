// What the page and its worker say to each other. Each command gets one report, besides those of progress.
import type { Hand, Senses } from "../net/wire";

/** The pixels are RGBA, and the time is in milliseconds. */
export type Frame = { pixels: Uint8ClampedArray; width: number; height: number; time: number; fullRate: boolean };
export type Observed = { observation: Uint8Array; hands: Hand[] };

export type Command = { type: "start"; senses: Senses; players: number; gpu: boolean } | ({ type: "observe" } & Frame);

export type Report =
  | { type: "progress"; share: number }
  | { type: "started"; took: number }
  | ({ type: "observed"; took: number } & Observed)
  | { type: "failed"; error: string };
