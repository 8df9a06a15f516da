// The page's words, in its user's language. A language is one file of ICU messages, in messages/.
import { computed } from "@preact/signals";
import { IntlMessageFormat } from "intl-messageformat";
import type english from "./messages/en.json";
import { route } from "./route";
import { stored } from "./stored";

declare const CATALOGUES: Record<string, Record<string, string>>;

export type MessageKey = keyof typeof english;
export type Values = Record<string, string | number>;

const catalogues = new Map(Object.entries(CATALOGUES).map(([code, all]) => [code, new Map(Object.entries(all))]));
const formats = new Map<string, IntlMessageFormat>();

/** Each language's code, and its own name for itself. */
export const languages = [...catalogues].map(([code, messages]) => [code, messages.get("language") ?? code] as const);
/** Empty follows the browser. */
export const chosenLanguage = stored("language", "");

export const language = computed(() => {
  if (route.value.url.pathname === "/studio") return "en"; // it is not translated
  const wanted = [chosenLanguage.value, ...navigator.languages.flatMap((tag) => [tag, tag.replace(/-.*/, "")])];
  return wanted.find((code) => catalogues.has(code)) ?? "en";
});

/** Formats a message whose key is made at run time, if there is one. */
export function lookUp(key: string, values?: Values): string | undefined {
  const message = catalogues.get(language.value)?.get(key) ?? catalogues.get("en")?.get(key);
  if (!message) return message;
  const id = `${language.value} ${key}`;
  const format = formats.get(id) ?? new IntlMessageFormat(message, language.value, undefined, { ignoreTag: true });
  formats.set(id, format);
  return format.format(values) as string;
}

export function t(key: MessageKey, values?: Values): string {
  return lookUp(key, values) ?? key;
}
