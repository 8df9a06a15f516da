import "../testing/browser";
import assert from "node:assert/strict";
import { test } from "node:test";
import { labelName, playerName, plural, sentence, titleCase, wordsOf } from "./words";

test("names get capitals, and keep those that were typed", () => {
  assert.equal(titleCase("ada-élise McKay"), "Ada-Élise McKay");
});

test("labels, counts and messages become words", () => {
  assert.deepEqual(["thumbs_up", "none"].map(labelName), ["Thumbs Up", "Nothing"]);
  assert.deepEqual([plural(1, "round"), plural(0, "round")], ["1 round", "0 rounds"]);
  assert.deepEqual(["the room is full", "Go!"].map(sentence), ["The room is full.", "Go!"]);
});

test("a game's text is worded from its codes, or left in the server's English if one is unknown", () => {
  const won = { code: "match.won", args: { name: "Player 2" } };
  assert.equal(wordsOf([{ code: "rps.unopposed", args: { move: "rock" } }, won]), "Rock beats no throw Player 2 wins!");
  assert.equal(wordsOf([won, { code: "nim.took" }], "As the server said"), "As the server said");
});

test("only a name that runs from right to left is isolated", () => {
  assert.deepEqual([playerName("ada"), playerName("مريم")], ["Ada", "\u2068مريم\u2069"]);
});
