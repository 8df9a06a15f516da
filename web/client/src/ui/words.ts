// Turns the server's names, labels and codes into words.
import { language, lookUp, t } from "../language";
import type { Game, Refusal, Sentence } from "../net/wire";

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Capitalises each word, and leaves the capitals that were typed, as in McKay. */
export function titleCase(text: string): string {
  return text.replace(/(^|[\s-])\p{Ll}/gu, (start) => start.toUpperCase());
}

const capitalised = (text: string) => text.replace(/^\p{Ll}/u, (first) => first.toUpperCase());

/** A name as it is shown. One that runs from right to left is isolated, so that it keeps its place in a sentence. */
export function playerName(name: string | undefined, seat?: number): string {
  const number = name ? /^Player ([12])$/.exec(name)?.[1] : seat !== undefined && seat + 1;
  if (number) return t("player.numbered", { number });
  if (!name) return t("player.unnamed");
  return RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : titleCase(name);
}

/** Removes the invisible marks that pasted text can bring, and that the server would refuse. */
export function visible(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\u00ad\u200b\u2060\ufeff]/gu, "");
}

/** A label as it is written inside a sentence. */
export function labelWord(label: string): string {
  return lookUp(`label.${label}`) ?? titleCase(label.replaceAll("_", " "));
}

export const labelName = (label: string): string => capitalised(labelWord(label));

export const gameTitle = (game: Game): string => lookUp(`game.${game.name}`) ?? game.title;

/** In English only, for the studio. */
export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Makes a sentence of one of the server's messages, which start small and have no full stop. */
export function sentence(text: string): string {
  return capitalised(text).replace(/[^.!?]$/, "$&.");
}

/** Words one of a game's texts. The server's English stands in for a code that the page does not know. */
export function wordsOf(text: Sentence[] | undefined, english = ""): string {
  const sentences = text?.map(({ code, args = {} }) => {
    const labels = { move: labelWord(args.move ?? ""), before: labelWord(args.before ?? "") };
    return capitalised(lookUp(code, { ...args, ...labels, name: playerName(args.name) }) ?? "");
  });
  return sentences?.every(Boolean) ? sentences.join(" ") : english;
}

/** The server's own words say more than a code can, so they are used when they are in the page's language. */
export function refusalText({ code, message }: Refusal): string {
  return (language.value !== "en" && lookUp(`error.${code}`)) || sentence(message);
}
