import "./testing/browser";
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { IntlMessageFormat } from "intl-messageformat";
import { chosenLanguage, language, t } from "./language";

const english = CATALOGUES.en;

/** The first group of every match in the files under some folders of the repository. */
function found(pattern, name, ...folders) {
  const files = folders.flatMap((folder) =>
    readdirSync(`../../${folder}`, { recursive: true }).map((file) => `../../${folder}/${file}`),
  );
  const sources = files.filter((file) => name.test(file) && !/[._]test\./.test(file));
  return sources.flatMap((file) => [...readFileSync(file, "utf8").matchAll(pattern)].map((match) => match[1]));
}

function placeholders(message) {
  const names = (parts) =>
    parts.flatMap((part) =>
      part.type === 0 || !part.value
        ? []
        : [part.value, ...Object.values(part.options ?? {}).flatMap(({ value }) => names(value))],
    );
  return [...new Set(names(new IntlMessageFormat(message).getAst()))].sort();
}

for (const [code, messages] of Object.entries(CATALOGUES)) {
  test(`${code} has every message, with the same placeholders`, () => {
    assert.deepEqual(Object.keys(messages).sort(), Object.keys(english).sort());
    for (const [key, message] of Object.entries(messages))
      assert.deepEqual(placeholders(message), placeholders(english[key]), key);
  });
}

test("every code that the server sends has a message", () => {
  const texts = found(/\bSay\("([^"]+)"/g, /\.go$/, "gameplay", "internal");
  const errors = found(/ Code = "(\w+)"/g, /error\.go$/, "internal/protocol").map((code) => `error.${code}`);
  const games = found(/^\tName: +"(\w+)",$/gm, /\.go$/, "gameplay").flatMap((name) => [
    `game.${name}`,
    `game.${name}.summary`,
  ]);
  assert.ok(texts.length > 40 && errors.length > 20 && games.length === 12);
  assert.deepEqual(
    [...texts, ...errors, ...games].filter((key) => !(key in english)),
    [],
  );
});

test("the arcade has no words outside its messages", () => {
  const folders = ["camera", "games", "match", "party", "screens", "ui"].map((name) => `web/client/src/${name}`);
  const text = /[^=]>\s*([A-Z][a-z][^<>{}=;]*)[<{]/g;
  const attribute = /\b(?:title|label|legend|alt|note|placeholder)="([^"]+)"/g;
  assert.deepEqual(
    [text, attribute].flatMap((pattern) => found(pattern, /\.tsx$/, ...folders)),
    [],
  );
});

test("the language is the browser's until one is chosen", () => {
  assert.equal(language.value, "en");
  chosenLanguage.value = "es";
  assert.equal(t("format.rounds", { n: 3 }), "3 rondas");
});
