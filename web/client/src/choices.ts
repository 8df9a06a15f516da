// What the player chose on the home screen. It is kept for the next visit.
import type { Opponent } from "./net/protocol";
import { stored } from "./stored";

export const choices = {
  name: stored("name", ""),
  secondName: stored("second-name", ""),
  game: stored("game", "rps"),
  opponent: stored<Opponent>("opponent", "ai"),
  level: stored("level", "classic"),
  /** By game and opponent; a missing one is the game's default. */
  formats: stored<Record<string, string>>("formats", {}),
  /** Empty leaves it to the page: the beat with a camera, and no hurry with buttons. */
  pace: stored("pace", ""),
  camera: stored("use-camera", true),
  /** The games whose camera check has been passed or skipped. */
  checked: stored<string[]>("checked", []),
};
