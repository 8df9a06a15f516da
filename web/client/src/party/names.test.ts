import "../testing/browser";
import assert from "node:assert/strict";
import { test } from "node:test";
import { parseNames, problemWith } from "./names";

test("a list of names is read however it was typed or pasted", () => {
  for (const text of [
    "ada\nBo Li\n\nélise\n",
    "\ufeffAda\r\nBo\tLi\r\nÉlise",
    "Ada, Bo Li; Élise\n",
    "Ada\tBo Li\tÉlise",
    "1. Ada,\n2) Bo\u00a0Li,\n• \u200eÉlise",
  ])
    assert.deepEqual(parseNames(text), ["Ada", "Bo Li", "Élise"], text);
  assert.deepEqual(parseNames("Li, Bo\nKing, Ada"), ["Li, Bo", "King, Ada"]);
});

test("a list that the server would refuse says why", () => {
  assert.equal(problemWith(["Ada"], 24), "");
  assert.match(problemWith(["Ada", "Wolfeschlegel"], 10), /Wolfeschlegel/);
  assert.match(problemWith(Array(65).fill("Ada"), 24), /64/);
});
