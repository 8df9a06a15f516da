import "./testing/browser";
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadStored, stored } from "./stored";

test("a stored signal keeps its value for the next visit", () => {
  stored("level", "classic").value = "hard";
  assert.equal(stored("level", "classic").value, "hard");
});

test("a damaged value, or one of another kind, gives the default", () => {
  for (const text of ["{", "null", "7", "{}"]) {
    localStorage.setItem("handplay.v1.list", text);
    assert.deepEqual(loadStored("list", ["default"]), ["default"]);
  }
});
