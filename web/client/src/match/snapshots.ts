// The frames that decide rounds at a shared camera. They are only ever in this page's memory.
import type { Hand, Reading } from "../net/protocol";

/** A frame, and each player's playing hand in it, in the order of the seats. */
export type Snapshot = { picture: HTMLCanvasElement; hands: (Hand | undefined)[] };

// Enough for the frames whose readings are on their way.
const RECENT = 12;

function copy(from: HTMLCanvasElement, to = document.createElement("canvas")): HTMLCanvasElement {
  if (to.width !== from.width || to.height !== from.height)
    Object.assign(to, { width: from.width, height: from.height });
  to.getContext("2d")?.drawImage(from, 0, 0);
  return to;
}

export class Snapshots {
  private recent: { time: number; picture: HTMLCanvasElement; hands?: Hand[] }[] = [];
  /** For each pair of moves in this round, the last frame that showed it. */
  private readonly byMoves = new Map<string, Snapshot>();

  addFrame(picture: HTMLCanvasElement, time: number): void {
    const oldest = this.recent.length < RECENT ? undefined : this.recent.shift();
    this.recent.push({ time, picture: copy(picture, oldest?.picture) });
  }

  addHands(hands: Hand[], time: number): void {
    const frame = this.recent.find((each) => each.time === time);
    if (frame) frame.hands = hands;
  }

  addReading({ time, players, hands }: Reading): void {
    const frame = this.recent.find((each) => each.time === time);
    if (!frame || !players) return;
    const seats = [...players].reverse(); // the page mirrors the picture
    const moves = seats.map(({ label }) => label).join(" ");
    this.byMoves.set(moves, {
      picture: copy(frame.picture, this.byMoves.get(moves)?.picture),
      hands: seats.map(({ hand }) => (frame.hands ?? hands).find(({ id }) => id === hand)),
    });
  }

  /** Returns the frame that showed a round's moves, and forgets the others. */
  take(first: string, second: string): Snapshot | undefined {
    const snapshot = this.byMoves.get(`${first} ${second}`);
    this.byMoves.clear();
    return snapshot;
  }
}
