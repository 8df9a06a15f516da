// The messages of docs/protocol.md. Their types are generated from the Go source, in wire.ts.
import type { Room } from "./wire";

export * from "./wire";

/** What two browsers tell each other, through the server, to set up their video. */
export type Signal = { link: number; description?: RTCSessionDescriptionInit; candidate?: RTCIceCandidateInit };

export const inPlay = (room: Room): boolean => room.phase === "playing" || room.phase === "paused";
