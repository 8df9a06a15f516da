// The address is the page's state: `/` is home, `/?game=NAME&...` a match, `/r/NAME` a room, and
// `/p/NAME` a party.
import { signal } from "@preact/signals";
import type { Join, Opponent } from "./net/protocol";

/** Changes with every visit, so that going to the same address again starts afresh. */
export const route = signal({ url: new URL(location.href), visit: 0 });

function arrive(): void {
  route.value = { url: new URL(location.href), visit: route.peek().visit + 1 };
  scrollTo(0, 0);
}

export const here = (): string => location.pathname + location.search;

/** Where the player has asked to go from a guarded screen, until they confirm or stay. */
export const leavingFor = signal<string | undefined>(undefined);

// A page cannot refuse Back. So a guarded screen adds a second history entry for its own address,
// and Back only takes that away.
const SPARE = "spare entry";
let guarded: string | undefined;
let onSpare = history.state === SPARE;

function addSpare(address: string): void {
  if (!onSpare) history.pushState(SPARE, "", address);
  onSpare = true;
}

/** Makes Back and `go` ask first, through `leavingFor`, until the returned function is called. */
export function guard(): () => void {
  guarded = here();
  addSpare(guarded);
  return () => {
    guarded = undefined;
    leavingFor.value = undefined;
  };
}

addEventListener("popstate", () => {
  const leftSpare = onSpare;
  onSpare = history.state === SPARE;
  if (guarded) {
    addSpare(guarded);
    leavingFor.value = "/";
  } else if (leftSpare && !onSpare) history.back();
  else arrive();
});

export function go(address: string, confirmed = false): void {
  if (guarded && !confirmed) {
    leavingFor.value = address;
    return;
  }
  history[onSpare ? "replaceState" : "pushState"](null, "", address);
  onSpare = false;
  arrive();
}

export function roomAddress(room: string, party = false): string {
  return `/${party ? "p" : "r"}/${encodeURIComponent(room)}`;
}

export function matchAddress(settings: Record<string, string | undefined>): string {
  const given = Object.entries(settings).flatMap(([key, value]) => (value ? [[key, value]] : []));
  return `/?${new URLSearchParams(given)}`;
}

function roomOf(url: URL): string {
  try {
    return decodeURIComponent(/^\/[rp]\/([^/]+)\/?$/.exec(url.pathname)?.[1] ?? "");
  } catch {
    return ""; // the link was cut inside a character
  }
}

/** The seat that an address asks for, if it asks for one. */
export function joinOf(url: URL): Join | undefined {
  const [game, level, format, pace] = ["game", "level", "format", "pace"].map(
    (key) => url.searchParams.get(key) ?? undefined,
  );
  const room = roomOf(url);
  if (room) return { game, format, pace, opponent: "friend", room };
  if (!game || url.pathname !== "/") return undefined;
  return { game, level, format, pace, opponent: (url.searchParams.get("opponent") ?? "ai") as Opponent };
}
