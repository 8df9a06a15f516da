// The address is the page's state: `/` is home, `/?game=NAME&...` a match, and `/r/NAME` a room.
import { signal } from "@preact/signals";
import type { Join, Opponent } from "./net/protocol";

/** Changes with every visit, so that going to the same address again starts afresh. */
export const route = signal({ url: new URL(location.href), visit: 0 });

function arrive(): void {
  route.value = { url: new URL(location.href), visit: route.peek().visit + 1 };
  scrollTo(0, 0);
}

addEventListener("popstate", arrive);

export function go(address: string): void {
  history.pushState(null, "", address);
  arrive();
}

export function roomAddress(room: string): string {
  return `/r/${encodeURIComponent(room)}`;
}

export function matchAddress(settings: Record<string, string | undefined>): string {
  const given = Object.entries(settings).flatMap(([key, value]) => (value ? [[key, value]] : []));
  return `/?${new URLSearchParams(given)}`;
}

/** The seat that an address asks for, if it asks for one. */
export function wishOf(url: URL): Join | undefined {
  const [game, level, format, pace] = ["game", "level", "format", "pace"].map(
    (key) => url.searchParams.get(key) ?? undefined,
  );
  const room = /^\/r\/([^/]+)\/?$/.exec(url.pathname)?.[1];
  if (room) return { game, format, pace, opponent: "friend", room: decodeURIComponent(room) };
  if (!game) return undefined;
  return { game, level, format, pace, opponent: (url.searchParams.get("opponent") ?? "ai") as Opponent };
}
