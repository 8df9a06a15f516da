// What the browser remembers. Storage can be forbidden, full or written by another version, and none
// of that may stop a game.
import { effect, type Signal, signal } from "@preact/signals";

const PREFIX = "handplay.v1.";

type Place = "localStorage" | "sessionStorage";

export function loadStored<T>(key: string, fallback: T, place: Place = "localStorage"): T {
  try {
    const value: unknown = JSON.parse(window[place].getItem(PREFIX + key) ?? "null");
    const sameKind =
      value !== null && typeof value === typeof fallback && Array.isArray(value) === Array.isArray(fallback);
    return sameKind ? (value as T) : fallback;
  } catch {
    return fallback;
  }
}

export function saveStored(key: string, value: unknown, place: Place = "localStorage"): void {
  try {
    window[place].setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // The value still holds until the page is closed.
  }
}

/** A signal that keeps its value between visits. */
export function stored<T>(key: string, fallback: T): Signal<T> {
  const value = signal(loadStored(key, fallback));
  effect(() => saveStored(key, value.value));
  return value;
}
