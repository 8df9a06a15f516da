import assert from "node:assert/strict";
import { test } from "node:test";
import { labelName, plural, sentence, titleCase } from "./words";

test("names get capitals, and keep those that were typed", () => {
  assert.equal(titleCase("ada-élise McKay"), "Ada-Élise McKay");
});

test("labels, counts and messages become words", () => {
  assert.deepEqual(["thumbs_up", "none"].map(labelName), ["Thumbs Up", "Nothing"]);
  assert.deepEqual([plural(1, "round"), plural(0, "round")], ["1 round", "0 rounds"]);
  assert.deepEqual(["the room is full", "Go!"].map(sentence), ["The room is full.", "Go!"]);
});
