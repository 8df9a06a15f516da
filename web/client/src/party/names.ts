import { t } from "../language";
import { MAX_GUESTS, NO_GUEST, type Party } from "../net/protocol";
import { playerName, titleCase, visible } from "../ui/words";

/** Reads a typed or pasted list: a name on each line, or one line of names between commas. */
export function parseNames(text: string): string[] {
  const lines = text.trim().split(/\r\n|[\n\r\u2028]/);
  const entries = lines.length === 1 ? text.split(/[,;\t،、，]/) : lines;
  return entries
    .map((entry) => visible(entry.replace(/\s+/g, " ")).replace(/^ ?(\d+[.)]|[-*•]) |[,;] ?$/g, ""))
    .map((name) => titleCase(name.trim()))
    .filter(Boolean);
}

/** Says what the server would refuse in a list, so that it can be mended before it is sent. */
export function problemWith(names: string[], maxLength: number): string {
  const long = names.find((name) => [...name].length > maxLength);
  if (long) return t("party.too_long", { n: maxLength, name: playerName(long) });
  return names.length > MAX_GUESTS ? t("party.too_many", { n: MAX_GUESTS }) : "";
}

/** The name that goes with a guest's number, or with a place that no guest has. */
export function guestName(party: Party, number: number): string {
  const guest = party.guests[number];
  return guest ? playerName(guest.name) : t(number === NO_GUEST ? "party.bye" : "party.winner");
}

export function pairOf(party: Party, [first, second]: [number, number]): { first: string; second: string } {
  return { first: guestName(party, first), second: guestName(party, second) };
}
