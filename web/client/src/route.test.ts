import "./testing/browser";
import assert from "node:assert/strict";
import { test } from "node:test";
import { joinOf, matchAddress, roomAddress } from "./route";

const at = (address) => joinOf(new URL(address, location.origin));

test("a match's address gives back its settings", () => {
  const join = at(matchAddress({ game: "rps", level: "hard", format: "best-of:3", pace: "" }));
  assert.deepEqual(join, { game: "rps", level: "hard", format: "best-of:3", pace: undefined, opponent: "ai" });
});

test("a room's address gives back its name, whatever is in it", () => {
  for (const name of ["den", "a b", "é/?#%"]) assert.equal(at(roomAddress(name)).room, name);
});

test("home, an unknown page and a link that was cut short ask for no seat", () => {
  for (const address of ["/", "/other?game=rps", "/r/", "/r/%C3"]) assert.equal(at(address), undefined);
});
