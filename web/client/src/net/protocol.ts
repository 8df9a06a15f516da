// The messages of docs/protocol.md. The server leaves out fields that are false, zero or empty.
import type { View } from "./view";

export type Opponent = "ai" | "local" | "friend" | "stranger";
export type Settings = { game?: string; level?: string; format?: string; pace?: string };
export type Join = Settings & {
  opponent?: Opponent;
  room?: string;
  token?: string;
  if_away?: boolean;
  name?: string;
  second_name?: string;
};

export type Player = { name: string; ai?: boolean; present: boolean; ready: boolean; camera: boolean; video: boolean };

export type Room = Settings & {
  name: string;
  game: string;
  opponent: Opponent;
  phase: "waiting" | "playing" | "paused" | "over";
  match: number;
  players: [Player | null, Player | null];
  spectators: number;
  video: boolean;
  link: number;
  forfeit_in?: number;
  ice_servers?: RTCIceServer[];
};

/** Landmarks run from 0 to 1 across the unmirrored frame. */
export type Hand = { side: string; landmarks: [number, number][] };
export type Cursor = { x: number; y: number; target?: string; hold: number };

export type Reading = {
  time: number;
  label: string;
  score: number;
  reason?: string;
  gesture?: string;
  hands: Hand[] | null;
  /** How many frames a second are worth sending. */
  fps?: number;
  pointing?: boolean;
  cursor?: Cursor;
};

export type Refusal = { code: string; message: string };
export type Signalled = { link: number; description?: RTCSessionDescriptionInit; candidate?: RTCIceCandidateInit };

export type Request =
  | ({ type: "join" } & Join)
  | { type: "ready" | "leave" }
  | { type: "move"; move: string; time: number; second?: boolean }
  | { type: "camera" | "video"; on: boolean }
  | { type: "signal"; data: Signalled }
  | { type: "ping"; time: number };

export type ServerEvent =
  | { type: "joined"; joined: { room: string; seat: number; token?: string } }
  | { type: "seeking" | "left" }
  | { type: "room"; room: Room }
  | { type: "view"; view: View; now?: number; veil?: boolean }
  | { type: "reading"; reading: Reading }
  | { type: "skeleton"; skeleton: { hands: Hand[] | null } }
  | { type: "signal"; data: Signalled | null }
  | { type: "pong"; time?: number }
  | { type: "error"; error: Refusal };

export const SPECTATOR = -1;

/** The first byte of a binary message. The capture time and then the JPEG follow. */
export const FRAME = 1;
export const RELAYED = 2;
export const PICTURE_HEADER = 9;
export const MAX_RELAYED_BYTES = 24 << 10;

export const inPlay = (room: Room): boolean => room.phase === "playing" || room.phase === "paused";
