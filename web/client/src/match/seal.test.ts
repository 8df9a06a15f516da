import { createHash } from "node:crypto";
import assert from "node:assert/strict";
import { test } from "node:test";
import { verify } from "./seal";

const commitment = createHash("sha256").update("rock:abc").digest("hex");

test("only the move that was committed to is fair", () => {
  assert.equal(verify(commitment, { opponent: "rock", seal: { move: "rock", nonce: "abc" } }), "fair");
  assert.equal(verify(commitment, { opponent: "paper", seal: { move: "rock", nonce: "abc" } }), "broken");
  assert.equal(verify(commitment, { opponent: "paper", seal: { move: "paper", nonce: "abc" } }), "broken");
  assert.equal(verify(commitment, { opponent: "rock" }), "broken");
  assert.equal(verify(undefined, { opponent: "rock" }), undefined);
});
